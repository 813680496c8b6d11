<testsuites tests="1" errors="0" failures="1"><testsuite start="2026-12-25 13:06:16.958889" tests="1" errors="0" failures="1"><testcase name="test_always.AlwaysTest.test_sum" status="run" result="completed" time="0.001476"><system-out /><system-err /><failure type="AssertionError" message="AssertionError: 4 != 5&#10;">Traceback (most recent call last):
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/unittest/case.py", line 58, in testPartExecutor
    yield
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/unittest/case.py", line 636, in run
    self._callTestMethod(testMethod)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/unittest/case.py", line 589, in _callTestMethod
    if method() is not None:
       ^^^^^^^^
  File "/home/runner/work/app/app/suite/test_always.py", line 6, in test_sum
    self.assertEqual(2 + 2, 5)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/unittest/case.py", line 887, in assertEqual
    assertion_func(first, second, msg=msg)
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/unittest/case.py", line 880, in _baseAssertEqual
    raise self.failureException(msg)
AssertionError: 4 != 5
</failure></testcase></testsuite></testsuites>