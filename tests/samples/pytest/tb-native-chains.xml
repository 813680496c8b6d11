<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="0" tests="3" time="0.043" timestamp="2026-12-25T13:09:45.764517+00:00" hostname="runner"><testcase classname="tests.test_cart" name="test_setting" time="0.000"><failure message="shop.cart.ConfigError: missing setting currency">Traceback (most recent call last):
  File "/home/runner/work/app/app/shop/cart.py", line 17, in setting
    return config[key]
           ~~~~~~^^^^^
KeyError: 'currency'

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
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
  File "/home/runner/work/app/app/tests/test_cart.py", line 35, in test_setting
    cart.setting({}, "currency")
  File "/home/runner/work/app/app/shop/cart.py", line 19, in setting
    raise ConfigError(f"missing setting {key}") from error
shop.cart.ConfigError: missing setting currency</failure></testcase><testcase classname="tests.test_cart" name="test_average" time="0.000"><failure message="IndexError: list index out of range">Traceback (most recent call last):
  File "/home/runner/work/app/app/shop/cart.py", line 24, in average
    return sum(prices) / len(prices)
           ~~~~~~~~~~~~^~~~~~~~~~~~~
ZeroDivisionError: division by zero

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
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
  File "/home/runner/work/app/app/tests/test_cart.py", line 39, in test_average
    cart.average([])
  File "/home/runner/work/app/app/shop/cart.py", line 26, in average
    return prices[0]
           ~~~~~~^^^
IndexError: list index out of range</failure></testcase><testcase classname="tests.test_cart" name="test_validate" time="0.000"><failure message="ExceptionGroup: invalid order (2 sub-exceptions)">+ Exception Group Traceback (most recent call last):
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 361, in from_call
  |     result: TResult | None = func()
  |                              ^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 250, in &lt;lambda&gt;
  |     lambda: runtest_hook(item=item, **kwds),
  |             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
  |     return self._hookexec(
  |            ^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
  |     return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
  |            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
  |     raise exception
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
  |     teardown.throw(exception)
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/logging.py", line 878, in pytest_runtest_call
  |     yield
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
  |     teardown.throw(exception)
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/capture.py", line 906, in pytest_runtest_call
  |     return (yield)
  |             ^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
  |     teardown.throw(exception)
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 64, in run_old_style_hookwrapper
  |     return result.get_result()
  |            ^^^^^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_result.py", line 103, in get_result
  |     raise exc.with_traceback(tb)
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 49, in run_old_style_hookwrapper
  |     res = yield
  |           ^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 167, in _multicall
  |     teardown.throw(exception)
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/skipping.py", line 268, in pytest_runtest_call
  |     return (yield)
  |             ^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
  |     res = hook_impl.function(*args)
  |           ^^^^^^^^^^^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/runner.py", line 184, in pytest_runtest_call
  |     item.runtest()
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 1798, in runtest
  |     self.ihook.pytest_pyfunc_call(pyfuncitem=self)
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_caller.py", line 197, in __call__
  |     return self._hookexec(
  |            ^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_manager.py", line 183, in _hookexec
  |     return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
  |            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 195, in _multicall
  |     raise exception
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/pluggy/_execution.py", line 147, in _multicall
  |     res = hook_impl.function(*args)
  |           ^^^^^^^^^^^^^^^^^^^^^^^^^
  |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/_pytest/python.py", line 187, in pytest_pyfunc_call
  |     result = testfunction(**testargs)
  |              ^^^^^^^^^^^^^^^^^^^^^^^^
  |   File "/home/runner/work/app/app/tests/test_cart.py", line 43, in test_validate
  |     cart.validate()
  |   File "/home/runner/work/app/app/shop/cart.py", line 30, in validate
  |     raise ExceptionGroup("invalid order", [ValueError("no items"), TypeError("price is not a number")])
  | ExceptionGroup: invalid order (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | ValueError: no items
    +---------------- 2 ----------------
    | TypeError: price is not a number
    +------------------------------------</failure></testcase></testsuite></testsuites>