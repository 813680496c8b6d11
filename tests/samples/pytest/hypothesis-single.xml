<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="1.205" timestamp="2026-12-25T13:05:49.244309+00:00" hostname="runner"><properties><property name="hypothesis-statistics-tests/test_properties.py::test_single" value="dGVzdHMvdGVzdF9wcm9wZXJ0aWVzLnB5Ojp0ZXN0X3NpbmdsZToKCiAgLSBkdXJpbmcgZ2VuZXJhdGUgcGhhc2UgKDAuMDIgc2Vjb25kcyk6CiAgICAtIFR5cGljYWwgcnVudGltZXM6IH4gMC04IG1zLCBvZiB3aGljaCB+IDAtMSBtcyBpbiBkYXRhIGdlbmVyYXRpb24KICAgIC0gOSBwYXNzaW5nLCAzIGZhaWxpbmcsIGFuZCAwIGludmFsaWQgdGVzdCBjYXNlcwogICAgLSBGb3VuZCAxIGRpc3RpbmN0IGVycm9yIGluIHRoaXMgcGhhc2UKCiAgLSBkdXJpbmcgc2hyaW5rIHBoYXNlICgwLjAyIHNlY29uZHMpOgogICAgLSBUeXBpY2FsIHJ1bnRpbWVzOiA8IDFtcywgb2Ygd2hpY2ggPCAxbXMgaW4gZGF0YSBnZW5lcmF0aW9uCiAgICAtIDE1IHBhc3NpbmcsIDEzIGZhaWxpbmcsIGFuZCAwIGludmFsaWQgdGVzdCBjYXNlcwogICAgLSBUcmllZCAyOCBzaHJpbmtzIG9mIHdoaWNoIDEzIHdlcmUgc3VjY2Vzc2Z1bAoKICAtIFN0b3BwZWQgYmVjYXVzZSBub3RoaW5nIGxlZnQgdG8gZG8=" /></properties><testcase classname="tests.test_properties" name="test_single" time="0.107"><failure message="assert 100 &lt; 100&#10;Failing test case: test_single(&#10;    n=100,&#10;)&#10;&#10;You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AEFk') as a decorator on your test function">@given(st.integers())
&gt;   def test_single(n):
                   ^^^

tests/test_properties.py:9: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

n = 100

    @given(st.integers())
    def test_single(n):
&gt;       assert n &lt; 100
E       assert 100 &lt; 100
E       Failing test case: test_single(
E           n=100,
E       )
E       
E       You can reproduce this test case by temporarily adding @reproduce_failure('6.177.3', b'AEFk') as a decorator on your test function

tests/test_properties.py:10: AssertionError</failure></testcase></testsuite></testsuites>