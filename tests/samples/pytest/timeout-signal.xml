<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="2" time="1.092" timestamp="2026-12-25T13:05:28.220542+00:00" hostname="runner"><testcase classname="tests.test_slow" name="test_quick" time="0.001" /><testcase classname="tests.test_slow" name="test_restock" time="1.003"><failure message="Failed: Timeout (&gt;1.0s) from pytest-timeout.">def test_restock():
&gt;       wait_for_stock()

tests/test_slow.py:13: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

    def wait_for_stock():
&gt;       time.sleep(30)
E       Failed: Timeout (&gt;1.0s) from pytest-timeout.

tests/test_slow.py:5: Failed</failure></testcase></testsuite></testsuites>