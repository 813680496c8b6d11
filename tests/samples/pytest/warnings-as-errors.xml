<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="2" skipped="0" tests="2" time="0.245" timestamp="2026-12-25T13:05:36.237185+00:00" hostname="runner"><testcase classname="tests.test_background" name="test_thread" time="0.009"><failure message="pytest.PytestUnhandledThreadExceptionWarning: Exception in thread Thread-2 (drain)&#10;Enable tracemalloc to get traceback where the object was allocated.&#10;See https://docs.pytest.org/en/stable/how-to/capture-warnings.html#resource-warnings for more info.">tests/test_background.py:5: in drain
    raise LookupError("queue has no consumer")
E   LookupError: queue has no consumer

The above exception was the direct cause of the following exception:
../venv/lib/python3.12/site-packages/_pytest/runner.py:361: in from_call
    result: TResult | None = func()
                             ^^^^^^
../venv/lib/python3.12/site-packages/_pytest/runner.py:250: in &lt;lambda&gt;
    lambda: runtest_hook(item=item, **kwds),
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/pluggy/_caller.py:197: in __call__
    return self._hookexec(
../venv/lib/python3.12/site-packages/pluggy/_manager.py:183: in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/_pytest/logging.py:878: in pytest_runtest_call
    yield
../venv/lib/python3.12/site-packages/_pytest/capture.py:906: in pytest_runtest_call
    return (yield)
            ^^^^^
../venv/lib/python3.12/site-packages/pluggy/_execution.py:64: in run_old_style_hookwrapper
    return result.get_result()
           ^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/pluggy/_execution.py:49: in run_old_style_hookwrapper
    res = yield
          ^^^^^
../venv/lib/python3.12/site-packages/_pytest/skipping.py:268: in pytest_runtest_call
    return (yield)
            ^^^^^
../venv/lib/python3.12/site-packages/_pytest/threadexception.py:143: in pytest_runtest_call
    collect_thread_exception(item.config)
../venv/lib/python3.12/site-packages/_pytest/threadexception.py:66: in collect_thread_exception
    raise errors[0]
../venv/lib/python3.12/site-packages/_pytest/threadexception.py:54: in collect_thread_exception
    warnings.warn(pytest.PytestUnhandledThreadExceptionWarning(msg))
E   pytest.PytestUnhandledThreadExceptionWarning: Exception in thread Thread-2 (drain)
E   Enable tracemalloc to get traceback where the object was allocated.
E   See https://docs.pytest.org/en/stable/how-to/capture-warnings.html#resource-warnings for more info.</failure></testcase><testcase classname="tests.test_background" name="test_unraisable" time="0.001"><failure message="pytest.PytestUnraisableExceptionWarning: Exception ignored in: &lt;function Handle.__del__ at 0x7fc65a6dd940&gt;&#10;Enable tracemalloc to get traceback where the object was allocated.&#10;See https://docs.pytest.org/en/stable/how-to/capture-warnings.html#resource-warnings for more info.">tests/test_background.py:10: in __del__
    raise OSError("handle closed twice")
E   OSError: handle closed twice

The above exception was the direct cause of the following exception:
../venv/lib/python3.12/site-packages/_pytest/runner.py:361: in from_call
    result: TResult | None = func()
                             ^^^^^^
../venv/lib/python3.12/site-packages/_pytest/runner.py:250: in &lt;lambda&gt;
    lambda: runtest_hook(item=item, **kwds),
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/pluggy/_caller.py:197: in __call__
    return self._hookexec(
../venv/lib/python3.12/site-packages/pluggy/_manager.py:183: in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/_pytest/logging.py:878: in pytest_runtest_call
    yield
../venv/lib/python3.12/site-packages/_pytest/capture.py:906: in pytest_runtest_call
    return (yield)
            ^^^^^
../venv/lib/python3.12/site-packages/pluggy/_execution.py:64: in run_old_style_hookwrapper
    return result.get_result()
           ^^^^^^^^^^^^^^^^^^^
../venv/lib/python3.12/site-packages/pluggy/_execution.py:49: in run_old_style_hookwrapper
    res = yield
          ^^^^^
../venv/lib/python3.12/site-packages/_pytest/skipping.py:268: in pytest_runtest_call
    return (yield)
            ^^^^^
../venv/lib/python3.12/site-packages/_pytest/unraisableexception.py:179: in pytest_runtest_call
    collect_unraisable(item.config)
../venv/lib/python3.12/site-packages/_pytest/unraisableexception.py:75: in collect_unraisable
    raise errors[0]
../venv/lib/python3.12/site-packages/_pytest/unraisableexception.py:63: in collect_unraisable
    warnings.warn(pytest.PytestUnraisableExceptionWarning(msg))
E   pytest.PytestUnraisableExceptionWarning: Exception ignored in: &lt;function Handle.__del__ at 0x7fc65a6dd940&gt;
E   Enable tracemalloc to get traceback where the object was allocated.
E   See https://docs.pytest.org/en/stable/how-to/capture-warnings.html#resource-warnings for more info.</failure></testcase></testsuite></testsuites>