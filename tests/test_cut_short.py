"""A crash or a hang does not hide the tests that had failed before it."""

import pytest

from tests.logs import causes, step

SEGFAULT = 'Fatal Python error: Segmentation fault\n\nCurrent thread 0x1 (most recent call first):\n  File "test_a.py", line 5 in test_b'
KILLED = "bash: line 1: 13194 Segmentation fault      npm test"


def unreported(log, conclusion=""):
    return [each.message for each in causes(log, conclusion) if each.category == "unknown"]


def notice(tests):
    return [f"The log does not show {tests} that failed before the run was cut short"]


@pytest.mark.parametrize(
    ("output", "tests"),
    [
        (f"test_a.py F{SEGFAULT}", "1 test"),
        (f"test_z.py ..FE.   [ 50%]\n.F..   [ 70%]\ntest_a.py .{SEGFAULT}", "3 tests"),
        (f"..F.{SEGFAULT}", "1 test"),
        (f"test_a (t.T.test_a) ... FAIL\ntest_b (t.T.test_b) ... {SEGFAULT}", "1 test"),
        (f"test_a (t.T.test_a)\nIt adds up. ... FAIL\ntest_b (t.T.test_b) ... {SEGFAULT}", "1 test"),
        (f"test_a.py::test_a loading\nFAILED\ntest_a.py::test_b {SEGFAULT}", "1 test"),
        (
            "WARNING:root:the cache is cold\nF/tmp/a.sh: line 1:  68 Segmentation fault      python -m unittest",
            "1 test",
        ),
        (f"test_a (t.T.test_a) ... WARNING:root:hello\nFAIL\ntest_b (t.T.test_b) ... {SEGFAULT}", "1 test"),
        (f".F/app/test_a.py:5: DeprecationWarning: old\n  warn()\n.{SEGFAULT}", "1 test"),
        (f".FWARNING:root:slow\n.{SEGFAULT}", "1 test"),
        (f"test_a.py uF{SEGFAULT}", "1 test"),
        (f"# Running:\n\nF\n{KILLED}", "1 test"),
        (f"# Running:\n\nCart#test_adds = 0.00 s = F\nCart#test_pays = \n{KILLED}", "1 test"),
        (f"> mocha -R dot\n  .!.!\n{KILLED}", "2 tests"),
        (f"  cart\n    ✔ opens\n    1) adds\n{KILLED}", "1 test"),
    ],
)
def test_a_failure_that_was_only_marked_is_a_cause_beside_the_crash(output, tests):
    log = step(output, status=139)
    assert unreported(log) == notice(tests)
    assert causes(log)[0].error == "SIGSEGV"


@pytest.mark.parametrize(
    "output",
    [
        f"test_a.py {SEGFAULT}",
        f"test_a.py .sxR.{SEGFAULT}",
        f"E\nEOF\nFREE\n{SEGFAULT}",
        f"test_z.py F.\n=== 1 failed, 1 passed in 0.1s ===\ntest_a.py .{SEGFAULT}",
        f"  cart\nSteps:\n  1) pay\n    ✔ opens\n{KILLED}",
        f".ERROR:root:no till\nERROR:root:no rate\n.{SEGFAULT}",
        f"FAIL\n{SEGFAULT}",
        f"E/AndroidRuntime: no till\n{KILLED}",
        f"To do:\n  1) install\n{KILLED}",
    ],
)
def test_a_crash_after_no_such_mark_stands_alone(output):
    assert notice("1 test")[0] not in unreported(step(output, status=139))
    assert "SIGSEGV" in [each.error for each in causes(step(output, status=139))]


def test_nor_does_a_test_that_makes_its_process_exit_hide_one():
    assert unreported(step(".F.", "pytest -q", status=3))[-1:] == notice("1 test")


def test_a_job_that_reached_its_time_limit_keeps_its_earlier_failure():
    log = step("test_z.py .F.   [ 50%]\ntest_a.py .", status=0) + "##[error]The operation was canceled.\n"
    assert [each.category for each in causes(log, "timed_out")] == ["timeout", "unknown"]
    assert unreported(log, "timed_out") == notice("1 test")


@pytest.mark.parametrize(
    ("output", "found"),
    [
        ("Starting", [("timeout", None)]),
        ("test_a (t.T.test_a) ... ", [("timeout", "t.T.test_a")]),
        ("F", [("timeout", None), ("unknown", None)]),
        ('FTraceback (most recent call last):\n  File "t.py", line 5, in test_b\nKeyboardInterrupt', [("timeout", None), ("unknown", None)]),
        ("running 2 tests\ntest pays ... FAILED", [("error", "pays"), ("timeout", None)]),
    ],
)  # fmt: skip
def test_the_exit_code_of_timeout_is_a_time_limit(output, found):
    assert [(each.category, each.test) for each in causes(step(output, "./ci.sh", 124))] == found


def test_so_it_is_when_make_passes_it_on():
    log = step("timeout 60 ./serve\nmake: *** [Makefile:2: serve] Error 124", "make serve", 2)
    assert [each.category for each in causes(log)] == ["timeout"]


def test_one_target_that_ran_out_of_time_does_not_explain_another():
    log = step("make: *** [Makefile:2: serve] Error 124\nmake: *** [Makefile:4: format] Error 1", "make -k", 2)
    assert [each.category for each in causes(log)] == ["unknown"]
