<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="0" tests="6" time="0.077" timestamp="2026-12-25T13:05:38.604728+00:00" hostname="runner"><testcase classname="tests.test_subtests" name="test_even" time="0.031"><failure message="assert (3 % 2) == 0">subtests = &lt;_pytest.subtests.Subtests object at 0x7f3ff4113770&gt;

    def test_even(subtests):
        for n in (2, 3):
            with subtests.test(msg="parity check", n=n):
&gt;               assert n % 2 == 0
E               assert (3 % 2) == 0

tests/test_subtests.py:7: AssertionError</failure><failure message="contains 1 failed subtest">contains 1 failed subtest</failure></testcase><testcase classname="tests.test_subtests.SizeTest" name="test_small" time="0.004"><failure message="AssertionError: 20 not less than 10">self = &lt;test_subtests.SizeTest testMethod=test_small&gt;

    def test_small(self):
        for size in (1, 20):
            with self.subTest(size=size):
&gt;               self.assertLess(size, 10)
E               AssertionError: 20 not less than 10

tests/test_subtests.py:14: AssertionError</failure></testcase></testsuite></testsuites>