<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="2" time="0.062" timestamp="2026-12-25T13:05:35.615429+00:00" hostname="runner"><testcase classname="tests.test_retry" name="test_second_try" time="0.001" /><testcase classname="tests.test_retry" name="test_second_try" time="0.001" /><testcase classname="tests.test_retry" name="test_never" time="0.001" /><testcase classname="tests.test_retry" name="test_never" time="0.000" /><testcase classname="tests.test_retry" name="test_never" time="0.000"><failure message="assert (2 + 2) == 5">def test_never():
&gt;       assert 2 + 2 == 5
E       assert (2 + 2) == 5

tests/test_retry.py:12: AssertionError</failure></testcase></testsuite></testsuites>