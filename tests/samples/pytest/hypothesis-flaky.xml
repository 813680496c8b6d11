<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="1.528" timestamp="2026-12-25T13:05:54.123870+00:00" hostname="runner"><properties><property name="hypothesis-statistics-tests/test_properties.py::test_flaky" value="dGVzdHMvdGVzdF9wcm9wZXJ0aWVzLnB5Ojp0ZXN0X2ZsYWt5OgoKICAtIGR1cmluZyBnZW5lcmF0ZSBwaGFzZSAoMC4wMiBzZWNvbmRzKToKICAgIC0gVHlwaWNhbCBydW50aW1lczogfiAwLTYgbXMsIG9mIHdoaWNoIH4gMC0xIG1zIGluIGRhdGEgZ2VuZXJhdGlvbgogICAgLSA5IHBhc3NpbmcsIDEgZmFpbGluZywgYW5kIDAgaW52YWxpZCB0ZXN0IGNhc2VzCiAgICAtIEZvdW5kIDEgZGlzdGluY3QgZXJyb3IgaW4gdGhpcyBwaGFzZQoKICAtIGR1cmluZyBzaHJpbmsgcGhhc2UgKDAuMDAgc2Vjb25kcyk6CiAgICAtIFR5cGljYWwgcnVudGltZXM6IDwgMW1zLCBvZiB3aGljaCA8IDFtcyBpbiBkYXRhIGdlbmVyYXRpb24KICAgIC0gMSBwYXNzaW5nLCAwIGZhaWxpbmcsIGFuZCAwIGludmFsaWQgdGVzdCBjYXNlcwogICAgLSBUcmllZCAxIHNocmlua3Mgb2Ygd2hpY2ggMCB3ZXJlIHN1Y2Nlc3NmdWwKCiAgLSBTdG9wcGVkIGJlY2F1c2UgdGVzdCB3YXMgZmxha3k=" /></properties><testcase classname="tests.test_properties" name="test_flaky" time="0.086"><failure message="AssertionError('assert 1 &gt; 1\n +  where 1 = len([0])') [single exception in FlakyFailure]">+ Exception Group Traceback (most recent call last):
  |   File "/home/runner/work/app/app/tests/test_properties.py", line 21, in test_flaky
  |     def test_flaky(n):
  |                    ^^^
  | hypothesis.errors.FlakyFailure: Hypothesis test_flaky(n=0) produces unreliable results: Failed on the first call but did not on a subsequent one (1 sub-exception)
  | Failing test case: test_flaky(
  |     n=0,
  | )
  | Failed to reproduce exception. Expected: 
  | n = 0
  | 
  |     @given(st.integers())
  |     def test_flaky(n):
  |         calls.append(n)
  | &gt;       assert len(calls) &gt; 1
  | E       assert 1 &gt; 1
  | E        +  where 1 = len([0])
  | 
  | tests/test_properties.py:23: AssertionError
  | 
  | 
  | You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AEEA') as a decorator on your test function
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "/home/runner/work/app/app/tests/test_properties.py", line 21, in test_flaky
    |     def test_flaky(n):
    |                    ^^^^
    |   File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/site-packages/hypothesis/core.py", line 1028, in test
    |     return self.test(*args, **kwargs)
    |            ^^^^^^^^^^^^^^^^^^^^^^^^^^
    |   File "/home/runner/work/app/app/tests/test_properties.py", line 23, in test_flaky
    |     assert len(calls) &gt; 1
    | AssertionError: assert 1 &gt; 1
    |  +  where 1 = len([0])
    +------------------------------------</failure></testcase></testsuite></testsuites>