<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="2.246" timestamp="2026-12-25T13:05:51.122320+00:00" hostname="runner"><properties><property name="hypothesis-statistics-tests/test_properties.py::test_several" value="dGVzdHMvdGVzdF9wcm9wZXJ0aWVzLnB5Ojp0ZXN0X3NldmVyYWw6CgogIC0gZHVyaW5nIGdlbmVyYXRlIHBoYXNlICgwLjA0IHNlY29uZHMpOgogICAgLSBUeXBpY2FsIHJ1bnRpbWVzOiB+IDAtMTcgbXMsIG9mIHdoaWNoIH4gMC0yIG1zIGluIGRhdGEgZ2VuZXJhdGlvbgogICAgLSAxIHBhc3NpbmcsIDkgZmFpbGluZywgYW5kIDAgaW52YWxpZCB0ZXN0IGNhc2VzCiAgICAtIEZvdW5kIDIgZGlzdGluY3QgZXJyb3JzIGluIHRoaXMgcGhhc2UKCiAgLSBkdXJpbmcgc2hyaW5rIHBoYXNlICgwLjA1IHNlY29uZHMpOgogICAgLSBUeXBpY2FsIHJ1bnRpbWVzOiB+IDAtMSBtcywgb2Ygd2hpY2ggPCAxbXMgaW4gZGF0YSBnZW5lcmF0aW9uCiAgICAtIDEwIHBhc3NpbmcsIDIwIGZhaWxpbmcsIGFuZCAwIGludmFsaWQgdGVzdCBjYXNlcwogICAgLSBUcmllZCAzMCBzaHJpbmtzIG9mIHdoaWNoIDE0IHdlcmUgc3VjY2Vzc2Z1bAoKICAtIFN0b3BwZWQgYmVjYXVzZSBub3RoaW5nIGxlZnQgdG8gZG8=" /></properties><testcase classname="tests.test_properties" name="test_several" time="0.208"><failure message="ExceptionGroup: Hypothesis found 2 distinct failures. (2 sub-exceptions)">+ Exception Group Traceback (most recent call last):
  |   File "/home/runner/work/app/app/tests/test_properties.py", line 14, in test_several
  |     def test_several(n):
  |                    ^^^
  | ExceptionGroup: Hypothesis found 2 distinct failures. (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "/home/runner/work/app/app/tests/test_properties.py", line 16, in test_several
    |     raise ValueError("too large")
    | ValueError: too large
    | Failing test case: test_several(
    |     n=101,
    | )
    | Explanation:
    |     This is the first line which was always and only run by failing test cases:
    |         /home/runner/work/app/app/tests/test_properties.py:16
    | 
    | You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AEFl') as a decorator on your test function
    +---------------- 2 ----------------
    | Traceback (most recent call last):
    |   File "/home/runner/work/app/app/tests/test_properties.py", line 17, in test_several
    |     assert n &gt;= 0
    | AssertionError: assert -1 &gt;= 0
    | Failing test case: test_several(
    |     n=-1,
    | )
    | 
    | You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AEH/') as a decorator on your test function
    +------------------------------------</failure></testcase></testsuite></testsuites>