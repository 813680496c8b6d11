<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="0" tests="4" time="0.052" timestamp="2026-12-25T13:09:45.386196+00:00" hostname="runner"><testcase classname="tests.test_cart" name="test_logs_error" time="0.001" /><testcase classname="tests.test_cart" name="test_total" time="0.001"><failure message="assert 4 == 3&#10; +  where 4 = &lt;function total at 0x7fc9db2e99e0&gt;([1, 2])&#10; +    where &lt;function total at 0x7fc9db2e99e0&gt; = cart.total">Traceback (most recent call last):
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 361, in from_call
    result: TResult | None = func()
                             ^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 250, in &lt;lambda&gt;
    lambda: runtest_hook(item=item, **kwds),
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/logging.py", line 878, in pytest_runtest_call
    yield
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/capture.py", line 906, in pytest_runtest_call
    return (yield)
            ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 64, in run_old_style_hookwrapper
    return result.get_result()
           ^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_result.py", line 103, in get_result
    raise exc.with_traceback(tb)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 49, in run_old_style_hookwrapper
    res = yield
          ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/skipping.py", line 268, in pytest_runtest_call
    return (yield)
            ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 184, in pytest_runtest_call
    item.runtest()
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 1798, in runtest
    self.ihook.pytest_pyfunc_call(pyfuncitem=self)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 187, in pytest_pyfunc_call
    result = testfunction(**testargs)
             ^^^^^^^^^^^^^^^^^^^^^^^^
  File "/home/runner/work/app/app/tests/test_cart.py", line 27, in test_total
    assert cart.total([1, 2]) == 3
AssertionError: assert 4 == 3
 +  where 4 = &lt;function total at 0x7fc9db2e99e0&gt;([1, 2])
 +    where &lt;function total at 0x7fc9db2e99e0&gt; = cart.total</failure></testcase><testcase classname="tests.test_cart" name="test_quantity" time="0.000"><failure message="ValueError: bad quantity: 'two'">Traceback (most recent call last):
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 361, in from_call
    result: TResult | None = func()
                             ^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 250, in &lt;lambda&gt;
    lambda: runtest_hook(item=item, **kwds),
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/logging.py", line 878, in pytest_runtest_call
    yield
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/capture.py", line 906, in pytest_runtest_call
    return (yield)
            ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 64, in run_old_style_hookwrapper
    return result.get_result()
           ^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_result.py", line 103, in get_result
    raise exc.with_traceback(tb)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 49, in run_old_style_hookwrapper
    res = yield
          ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/skipping.py", line 268, in pytest_runtest_call
    return (yield)
            ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 184, in pytest_runtest_call
    item.runtest()
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 1798, in runtest
    self.ihook.pytest_pyfunc_call(pyfuncitem=self)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 187, in pytest_pyfunc_call
    result = testfunction(**testargs)
             ^^^^^^^^^^^^^^^^^^^^^^^^
  File "/home/runner/work/app/app/tests/test_cart.py", line 31, in test_quantity
    assert cart.parse_quantity("two") == 2
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/home/runner/work/app/app/shop/cart.py", line 11, in parse_quantity
    raise ValueError(f"bad quantity: {text!r}")
ValueError: bad quantity: 'two'</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_fields" time="0.001"><failure message="AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'paid': False} != {'paid': True}&#10;  &#10;  Full diff: (-: missing in left side, +: extra in left side)&#10;    {&#10;        'id': 7,&#10;  -     'paid': True,&#10;  ?             ^^^&#10;  +     'paid': False,&#10;  ?             ^^^^&#10;    }">Traceback (most recent call last):
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 361, in from_call
    result: TResult | None = func()
                             ^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 250, in &lt;lambda&gt;
    lambda: runtest_hook(item=item, **kwds),
            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/logging.py", line 878, in pytest_runtest_call
    yield
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/capture.py", line 906, in pytest_runtest_call
    return (yield)
            ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 64, in run_old_style_hookwrapper
    return result.get_result()
           ^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_result.py", line 103, in get_result
    raise exc.with_traceback(tb)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 49, in run_old_style_hookwrapper
    res = yield
          ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/skipping.py", line 268, in pytest_runtest_call
    return (yield)
            ^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 184, in pytest_runtest_call
    item.runtest()
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 1798, in runtest
    self.ihook.pytest_pyfunc_call(pyfuncitem=self)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 187, in pytest_pyfunc_call
    result = testfunction(**testargs)
             ^^^^^^^^^^^^^^^^^^^^^^^^
  File "/home/runner/work/app/app/tests/test_cart.py", line 56, in test_fields
    assert {"id": 7, "paid": False} == {"id": 7, "paid": True}
AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}
  
  Omitting 1 identical items, use -vv to show
  Differing items:
  {'paid': False} != {'paid': True}
  
  Full diff: (-: missing in left side, +: extra in left side)
    {
        'id': 7,
  -     'paid': True,
  ?             ^^^
  +     'paid': False,
  ?             ^^^^
    }</failure></testcase></testsuite></testsuites>