<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="5" skipped="0" tests="5" time="0.118" timestamp="2026-12-26T07:37:42.734098+00:00" hostname="runner"><testcase classname="tests.test_twice" name="test_fares" time="0.044"><failure message="assert 6 == 5">subtests = &lt;_pytest.subtests.Subtests object at 0x7fe1a756b050&gt;

    def test_fares(subtests):
        with subtests.test("child"):
&gt;           assert RATES["child"] == 5
E           assert 6 == 5

tests/test_twice.py:8: AssertionError</failure><failure message="KeyError: 'bicycle'">subtests = &lt;_pytest.subtests.Subtests object at 0x7fe1a756b050&gt;

    def test_fares(subtests):
        with subtests.test("child"):
            assert RATES["child"] == 5
        with subtests.test("bicycle"):
&gt;           assert RATES["bicycle"] == 2
                   ^^^^^^^^^^^^^^^^
E           KeyError: 'bicycle'

tests/test_twice.py:10: KeyError</failure><failure message="contains 2 failed subtests">contains 2 failed subtests</failure></testcase><testcase classname="tests.test_twice" name="test_and_itself" time="0.004"><failure message="assert 6 == 5">subtests = &lt;_pytest.subtests.Subtests object at 0x7fe1a756a410&gt;

    def test_and_itself(subtests):
        with subtests.test("child"):
&gt;           assert RATES["child"] == 5
E           assert 6 == 5

tests/test_twice.py:15: AssertionError</failure><failure message="OSError: no printer">subtests = &lt;_pytest.subtests.Subtests object at 0x7fe1a756a410&gt;

    def test_and_itself(subtests):
        with subtests.test("child"):
            assert RATES["child"] == 5
&gt;       raise OSError("no printer")
E       OSError: no printer

tests/test_twice.py:16: OSError</failure></testcase></testsuite></testsuites>