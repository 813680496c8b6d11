<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="3" skipped="0" tests="3" time="0.126" timestamp="2026-12-26T07:37:44.279063+00:00" hostname="runner"><testcase classname="tests.test_twice" name="test_with_a_very_long_name_ab[xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx]" time="0.001"><failure message="AssertionError: assert not 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'">note = 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'

    @pytest.mark.parametrize("note", ["x" * 43, "y" * 44, "z" * 80])
    def test_with_a_very_long_name_ab(note):
        print("a note")
&gt;       assert not note
E       AssertionError: assert not 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'

tests/test_twice.py:22: AssertionError</failure></testcase><testcase classname="tests.test_twice" name="test_with_a_very_long_name_ab[yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy]" time="0.001"><failure message="AssertionError: assert not 'yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy'">note = 'yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy'

    @pytest.mark.parametrize("note", ["x" * 43, "y" * 44, "z" * 80])
    def test_with_a_very_long_name_ab(note):
        print("a note")
&gt;       assert not note
E       AssertionError: assert not 'yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy'

tests/test_twice.py:22: AssertionError</failure></testcase><testcase classname="tests.test_twice" name="test_with_a_very_long_name_ab[zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz]" time="0.001"><failure message="AssertionError: assert not 'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz'">note = 'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz'

    @pytest.mark.parametrize("note", ["x" * 43, "y" * 44, "z" * 80])
    def test_with_a_very_long_name_ab(note):
        print("a note")
&gt;       assert not note
E       AssertionError: assert not 'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz'

tests/test_twice.py:22: AssertionError</failure></testcase></testsuite></testsuites>