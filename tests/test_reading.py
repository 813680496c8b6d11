"""What the recorded samples do not show: child processes, hangs, namesakes, and formats that could not be recorded."""

import pytest

from tests.logs import SAMPLES, SEGFAULT, ZOMBIE, causes, findings, raising, recorded, step

LOCKED = raising("sqlite3.OperationalError: database is locked")
TRACEBACK = "Traceback (most recent call last):\n  File \"tool.py\", line 3, in main\n    run()\nKeyError: 'x'"


def summary(found):
    return [(each.role, each.phase, each.category, each.error) for each in found if each.role != "noise"]


def test_a_zombie_is_the_cause_and_the_reset_in_teardown_is_related():
    assert summary(findings(ZOMBIE)) == [
        ("cause", "call", "race", "psutil.ZombieProcess"),
        ("related", "teardown", "race", "ConnectionResetError"),
    ]


def test_a_crash_after_a_green_summary_belongs_to_no_test():
    (crash,) = causes(SEGFAULT)
    assert (crash.error, crash.phase, crash.test) == ("SIGSEGV", "exit", None)


def test_a_child_traceback_replaces_the_assertion_on_its_exit_code():
    (cause,) = causes(recorded("child"))
    assert cause.error == "EOFError"
    assert "assert not server.exitcode" in cause.excerpt


def test_a_child_traceback_printed_straight_to_the_log_does_too():
    child = f"Process SpawnProcess-1:\n{TRACEBACK}\n"
    failed = raising("AssertionError: assert not 1\nE    +  where 1 = <SpawnProcess name='SpawnProcess-1'>.exitcode")
    (cause,) = causes(
        failed.replace("==== FAILURES", child + "==== FAILURES").replace("commit()", "assert not p.exitcode")
    )
    assert (cause.error, cause.test) == ("KeyError", "tests/test_a.py::test_save")


def test_a_repeated_warning_is_one_finding():
    (warning,) = [each for each in findings(recorded("double-submit")) if "matching task" in each.message]
    assert (warning.role, warning.count) == ("noise", 6)


@pytest.mark.parametrize(
    ("last_lines", "test"),
    [
        ("tests/test_a.py::test_one PASSED\ntests/test_a.py::test_two[a b] ", "tests/test_a.py::test_two[a b]"),
        (
            "tests/a.py::test_one \ntests/a.py::test_two \n[gw1] [ 50%] PASSED tests/a.py::test_two ",
            "tests/a.py::test_one",
        ),
        ("=== RUN   TestOne\n--- PASS: TestOne (0.00s)\n=== RUN   TestTwo", "TestTwo"),
        ("test slow has been running for over 60 seconds", "slow"),
        ("tests/test_a.py::test_one PASSED", None),
    ],
)
def test_a_hang_names_the_test_in_flight(last_lines, test):
    (hang,) = causes(step(last_lines, status=0) + "##[error]The operation was canceled.\n", "cancelled")
    assert (hang.test, hang.category) == (test, "timeout")


def test_a_dump_torn_by_another_worker_still_names_its_signal():
    dump = (
        "Fatal Python error: \n[gw0] [ 5%] PASSED tests/a.py::test_one Segmentation fault\n\n"
        'Current thread 0x01 (most recent call first):\n  File "/src/tests/test_b.py", line 2 in test_two\n'
    )
    (crash,) = causes(step(dump, status=139))
    assert (crash.error, crash.test) == ("SIGSEGV", "tests/test_b.py::test_two")


def test_a_whole_pytest_run_in_captured_output_is_not_ours():
    inner = "---- Captured stdout call ----\n==== test session starts ====\n==== FAILURES ====\n"
    inner += "_" * 40 + " test_inner " + "_" * 40 + "\nE   ValueError: inner\n==== 1 failed in 0.01s ====\n"
    assert len(causes(LOCKED.replace("==== 1 failed in 0.10s", inner + "==== 1 failed in 0.10s"))) == 1


def test_namesakes_in_two_files_are_two_failures():
    report = "____ test_save ____\ntests/test_{0}.py:4: in test_save\n    assert {0}\nE   assert 0\n"
    listed = "==== short test summary info ====\nFAILED tests/test_a.py::test_save\nFAILED tests/test_b.py::test_save"
    found = causes(step("==== FAILURES ====\n" + report.format("a") + report.format("b") + listed))
    assert [each.test for each in found] == ["tests/test_a.py::test_save", "tests/test_b.py::test_save"]
    assert found[0].fingerprint != found[1].fingerprint


ASSERT_CMD = (
    "test locks ... FAILED\n\nfailures:\n\n---- locks stdout ----\n\nthread 'locks' panicked at tests/cli.rs:9:5:\n"
    "Unexpected failure.\ncode={}\nstderr=``````\n{}\n```\n```\n\n\nfailures:\n    locks\n"
)
# These tools have no recording in tests/samples, so the text is written in their format.
WRITTEN = {
    "dotnet test": (
        "  Failed Shop.CartTests.Totals [12 ms]\n  Error Message:\n   System.InvalidOperationException : cart is closed\n"
        "  Stack Trace:\n     at Shop.Cart.Total() in /src/Cart.cs:line 9\n   at Shop.CartTests.Totals() in /src/T.cs:line 4\n"
        "  Passed Shop.CartTests.Empty [1 ms]",
        "Shop.CartTests.Totals",
        "cart is closed",
    ),
    "dotnet's testing platform": (
        "failed Totals (12ms)\n  Assert.AreEqual failed. Expected:<3>. Actual:<4>.\n    at Shop.T.Totals() in /src/T.cs:line 4",
        "Totals",
        "Assert.AreEqual failed. Expected:<3>. Actual:<4>.",
    ),
    "Ginkgo 1": (
        "• Failure [0.001 seconds]\nCart\n/src/cart_test.go:9\n  adds [It]\n  /src/cart_test.go:10\n\n  Expected\n      <int>: 4\n"
        + "-" * 30,
        "Cart adds",
        "Expected <int>: 4",
    ),
    "ScalaTest": ("[info] - adds *** FAILED ***\n[info]   4 did not equal 3 (Cart.scala:7)\n[info] - next", "adds", "4 did not equal 3 (Cart.scala:7)"),
    "Pest": ("   FAILED  Tests\\Feature\\CartTest > it adds prices   QueryException   \n  no such table: carts\n\n  Tests:    1 failed (1 assertions)", "Tests\\Feature\\CartTest > it adds prices", "no such table: carts"),
    "Mocha, with a colon after a suite's name": ("  1 failing\n\n  1) cart:\n       totals:\n         adds:\n     TypeError: no total\n      at total (src/a.js:1:2)", "cart: totals: adds", "no total"),
    "assert_cmd": (ASSERT_CMD.format(2, "error: no lock file"), "locks", "error: no lock file"),
    "assert_cmd, on a crash": (ASSERT_CMD.format(-1073741819, "Resolved 7 packages"), "locks", "The command died of SIGSEGV"),
    "assert_cmd, on silence": (ASSERT_CMD.format(3, ""), "locks", "The command exited with status 3"),
    "tape": ("not ok 6 adds\n  ---\n    operator: equal\n    expected: 3\n    actual:   4\n    stack: |-\n      Error: should be equal\n          at Test.<anonymous> (/src/a.js:5:7)\n  ...", "adds", "should be equal"),
    "quicktest": ("--- FAIL: TestAdd (0.00s)\n    a_test.go:3: \n        error:\n          got non-nil error\n        got:\n          e`no row`", "TestAdd", "got non-nil error: no row"),
    "dotnet's dead host": (
        "The active test run was aborted. Reason: Test host process crashed : Unhandled exception. System.IO.IOException: pipe is gone\n"
        "   at Shop.Cart.Save() in /src/Cart.cs:line 9\n\nThe test running when the crash occurred: \nShop.CartTests.Totals\n",
        "Shop.CartTests.Totals",
        "pipe is gone",
    ),
    "pytest 3, with no room for underscores": (f"==== FAILURES ====\n test_a[{'x' * 80}]\nE   OSError: no\n==== 1 failed in 1s ====", f"test_a[{'x' * 80}]", "no"),
    "a long pytest header without its banner": (f"_ test_a[{'x' * 80}] _\nE   OSError: no", f"test_a[{'x' * 80}]", "no"),
    "Ant": ("    [junit] Testcase: adds took 0.1 sec\n    [junit] \tFAILED\n    [junit] java.lang.AssertionError: four\n    [junit] \tat a.T.adds(T.java:3)", "adds", "four"),
    "JUnit's console launcher": ("    MethodSource [className = 'a.b.T', methodName = 'adds', methodParameterTypes = '']\n    => java.lang.IllegalStateException: closed", "a.b.T.adds", "closed"),
    "jest-light-runner": ("FAIL test/a.test.js\ncart > adds\n    TypeError: no total\n      at total (src/a.js:1:2)", "cart > adds", "no total"),
    "pytest under BuildKit": ("#9 1.20 ==== FAILURES ====\n#9 1.20 ____ test_a ____\n#9 1.20 E   OSError: no\n#9 1.21 ==== 1 failed in 1s ====", "test_a", "no"),
    "pre-commit": ("mypy......Failed\n- hook id: mypy\n- exit code: 1\n\na.py:1: error: no such name\n\nblack......Passed", None, "a.py:1: error: no such name"),
}  # fmt: skip


@pytest.mark.parametrize(("output", "test", "message"), WRITTEN.values(), ids=WRITTEN)
def test_formats_that_were_not_recorded(output, test, message):
    assert [(each.test, each.message) for each in causes(step(output))] == [(test, message)]


def test_a_task_that_did_not_compile_is_a_cause_beside_a_failed_test():
    compiler = "##[error]src/cart.ts(3,33): error TS7016: no declaration file\nerror Command failed with exit code 2."
    tests = "  1 failing\n\n  1) adds:\n     TypeError: no total\n      at total (src/a.js:1:2)"
    passing = "  ✓ subtracts\n" * 200
    found = causes(step(f"{passing}{compiler}\n{passing}{tests}"))
    assert sorted(each.category for each in found) == ["build", "error"]


def test_gradle_retries_count_only_where_the_pass_is_shown():
    failed = "CartTest > adds() FAILED\n    java.lang.AssertionError at CartTest.java:5\n\n"
    assert [each.role for each in findings(step(failed + "CartTest > adds() PASSED", status=0))] == ["retried"]
    assert [each.role for each in findings(step(failed))] == ["cause"]


def test_a_race_report_belongs_to_the_test_that_go_then_fails():
    race = "WARNING: DATA RACE\nWrite at 0x01 by goroutine 8:\n  a.b/shop.Add()\n      /src/a.go:3 +0x1\n==================\n"
    found = causes(step(race + "--- FAIL: TestAdd (0.01s)\n    testing.go:1: race detected during execution of test"))
    assert [(each.test, each.category) for each in found] == [("TestAdd", "race")]


@pytest.mark.parametrize("heading", ["", "[WARNING] Flakes: \n[WARNING] a.b.T.adds(a.b.T)\n"], ids=["quiet", "2.22"])
def test_surefire_flakes(heading):
    failed = (
        "[ERROR] adds(a.b.T)  Time elapsed: 0.1 s  <<< ERROR!\njava.io.IOException: once\n\tat a.b.T.adds(T.java:3)\n\n"
    )
    assert summary(findings(f"{failed}{heading}[ERROR]   Run 1: T.adds:3 IO once\n")) == [
        ("retried", "call", "error", "java.io.IOException")
    ]


LISTS = {
    "2.10": ("Results :\n\nFailed tests:   adds(a.b.T): wrong sum\n\nTests in error: \n  pays[0](a.b.T)\n", [("a.b.T.adds", "wrong sum"), ("a.b.T.pays[0]", "")]),
    "2.18": ("Results :\n\nTests in error: \n  T>Base.adds:17->sum:3 » IO closed\n  a.b.Setup: no container\n", [("T.adds", "IO closed"), ("a.b.Setup", "no container")]),
    "3": ("[ERROR] Failures: \n[ERROR]   T.adds:17 wrong sum\n[ERROR] Errors: \n[ERROR]   T.pays » IO closed\n[ERROR] ", [("T.adds", "wrong sum"), ("T.pays", "IO closed")]),
}  # fmt: skip


@pytest.mark.parametrize(("listed", "tests"), LISTS.values(), ids=LISTS)
def test_surefire_that_only_lists_its_failures(listed, tests):
    assert [(each.test, each.message) for each in causes(step(f"{listed}Tests run: 2"))] == tests


@pytest.mark.parametrize(
    ("sample", "tally", "raised"),
    [
        ("pytest/quiet", "1 failed, 1 passed", "3 failed, 1 passed"),
        ("python/unittest", "FAILED (failures=", "FAILED (failures=1"),
        ("jest/failures", "Tests:       ", "Tests:       1"),
        ("vitest/failures", "Tests  5", "Tests  15"),
        ("cargo/test", " passed; ", " passed; 1"),
        ("gradle/failures", "completed, ", "completed, 1"),
        ("maven/failures", "Errors: 1, Skipped: 0\n", "Errors: 9, Skipped: 0\n"),
        ("node/mocha", "4 failing", "5 failing"),
        ("phpunit/failures", "Failures: ", "Failures: 1"),
        ("ruby/minitest", " assertions, ", " assertions, 1"),
        ("ruby/rspec", " examples, ", " examples, 1"),
    ],
)
def test_failures_that_a_tally_counts_and_the_log_lacks_are_unexplained(sample, tally, raised):
    text = (SAMPLES / f"{sample}.log").read_text(encoding="utf-8")
    *read, unread = sorted(causes(text.replace(tally, raised)), key=lambda each: each.category == "unknown")
    assert [each.fingerprint for each in read] == [each.fingerprint for each in causes(text)]
    assert (unread.category, unread.test) == ("unknown", None)


FLAKE = "[ERROR] {0}.adds -- Time elapsed: 0.1 s <<< ERROR!\njava.io.IOException: once\n\tat {0}.adds(T.java:3)\n\n"
FLAKES = "[WARNING] Flakes: \n[WARNING] a.b.T.adds\n[INFO] Tests run: 1\n"


@pytest.mark.parametrize(
    ("output", "other"),
    [
        (FLAKE.format("a.b.T") + FLAKE.format("a.c.T") + FLAKES, "a.c.T.adds"),
        (FLAKE.format("a.b.T") + FLAKES + FLAKE.format("a.b.T"), "a.b.T.adds"),
    ],
    ids=["a namesake", "a later run"],
)
def test_a_pass_excuses_only_the_earlier_failures_of_that_very_test(output, other):
    assert [each.test for each in causes(step(output))] == [other]


def test_a_crash_in_the_garbage_collector_is_one_cause_wherever_it_comes():
    dump = 'Fatal Python error: Aborted\n\nCurrent thread 0x01 (most recent call first):\n  Garbage-collecting\n  File "test_a.py", line 2 in {}'
    assert len({causes(step(dump.format(test), status=134))[0].fingerprint for test in ("test_a", "test_b")}) == 1


@pytest.mark.parametrize(
    ("line", "signal"),
    [
        ("make: *** [Makefile:4: check] Error 139", "SIGSEGV"),
        ("npm error signal SIGKILL", "SIGKILL"),
        (" ELIFECYCLE  Command failed with exit code 134.", "SIGABRT"),
        ('error Command failed with signal "SIGSEGV".', "SIGSEGV"),
        ('ERROR: process "/bin/sh -c make" did not complete successfully: exit code: 137', "SIGKILL"),
        ("  process didn't exit successfully: `a.exe` (exit code: 0xc0000005, STATUS_ACCESS_VIOLATION)", "SIGSEGV"),
        ("FAIL: //shop:cart_test (Segmentation fault) (see /logs/test.log)", "SIGSEGV"),
    ],
)
def test_an_inner_exit_status_beats_the_steps(line, signal):
    assert [(each.category, each.error) for each in causes(step(line))] == [("crash", signal)]


def test_a_failed_go_test_does_not_hide_an_exit_in_a_later_one():
    output = "--- FAIL: TestAdd (0.01s)\n    a_test.go:3: wrong sum\ncannot open shop.db\nFAIL\ta.b/shop\t0.1s\nFAIL"
    assert [each.message for each in causes(step(output))] == ["wrong sum", "cannot open shop.db"]


CARGO = "test a ... FAILED\n\ntest result: FAILED. 0 passed; 1 failed\n     Running tests/i.rs (i)\n\nrunning 1 test\n"
CARGO += "error: test failed, to rerun pass `--test i`\n\nCaused by:\n  process didn't exit successfully: `i` ({})\n"
CARGO += "   Doc-tests a\n\ntest result: ok. 0 passed; 0 failed"
JEST = "FAIL a.test.js\n  ● adds\n\n    no row\n\n"
BESIDE_A_FAILED_TEST = {
    "a Go parent's own check": ("--- FAIL: TestA (0s)\n    --- FAIL: TestA/s (0s)\n        a_test.go:6: no row\n    a_test.go:8: total = 3, want 4\nFAIL", "total = 3, want 4"),
    "a Rust program that exits": (CARGO.format("exit status: 1"), "exit status: 1"),
    "a Rust program that is killed": (CARGO.format("signal: 9, SIGKILL: kill"), "signal: 9, SIGKILL: kill"),
    "a Bazel target that did not build": ("//a:y    FAILED in 1.0s\n//a:z    FAILED TO BUILD", "//a:z FAILED TO BUILD"),
    "Jest 30's coverage": (JEST + 'Jest: Coverage for lines (25%) does not meet "global" threshold (90%)', "Jest: Coverage for lines"),
}  # fmt: skip


@pytest.mark.parametrize(("output", "message"), BESIDE_A_FAILED_TEST.values(), ids=BESIDE_A_FAILED_TEST)
def test_a_failed_test_hides_no_other_failure(output, message):
    first, second = causes(step(output))
    assert first.test
    assert second.message.startswith(message)


@pytest.mark.parametrize("test", ["a.py::test_a[a[0] - b]", "a.py::test_a[[]", "my tests/test_a.py::test_a"])
def test_awkward_ids_in_the_short_summary(test):
    assert [(each.test, each.message) for each in causes(step(f"FAILED {test} - OSError: no"))] == [(test, "no")]


def test_a_long_chain_in_running_output_is_one_traceback():
    frames = '  File "tool.py", line 9, in load\n    load()\n' * 40
    handling = "During handling of the above exception, another exception occurred:"
    chain = f"{TRACEBACK}\n\n{handling}\n\nTraceback (most recent call last):\n{frames}OSError: bad config"
    assert [each.error for each in findings(step(chain, status=0) + "Post job cleanup.\n")] == ["OSError"]


GROUP = """  + Exception Group Traceback (most recent call last):
  | ExceptionGroup: in a TaskGroup (3 sub-exceptions)
  +-+---------------- 1 ----------------
    | KeyError: 'price'
    +---------------- 2 ----------------
    | ConnectionResetError: reset
    +---------------- 3 ----------------
    | KeyError: 'price'
    +------------------------------------"""


def test_each_distinct_member_of_a_group_is_a_cause():
    found = causes(step(f"==== FAILURES ====\n____ test_a ____\n{GROUP}\n==== 1 failed in 1s ===="))
    assert [each.error for each in found] == ["KeyError", "ConnectionResetError"]


FORK = "[ERROR] The forked VM terminated without properly saying goodbye.\n[ERROR] Process Exit Code: 1"
WRAPPED = {
    "Jest's cause": "FAIL a.test.js\n  ● go\n\n    TypeError: fetch failed\n\n      at get (a.js:3:4)\n\n    Cause:\n        {}",
    "testify": "--- FAIL: TestA (0s)\n    a_test.go:9: \n        \tError Trace:\ta_test.go:9\n        \tError:  \tReceived unexpected error:\n        \t  \t{}",
    "a fork that never started": "[INFO]  T E S T S\n{}\nError: Could not create the Java Virtual Machine.\n[INFO] \n" + FORK,
    "Bazel": "=" * 20 + " Test output for //a:y:\n{}\n" + "=" * 80 + "\n//a:y    FAILED in 1.0s",
}  # fmt: skip


@pytest.mark.parametrize("output", WRAPPED.values(), ids=WRAPPED)
def test_two_reasons_in_one_wrapper_are_two_causes(output):
    reasons = ("cannot open shop.db", "unknown option")
    found = [each for reason in reasons for each in causes(step(output.format(reason)))]
    assert [each.message.rpartition(": ")[2] for each in found] == list(reasons)
    assert found[0].fingerprint != found[1].fingerprint


RSPEC_RETRY = "RSpec::Retry: 2nd try ./a_spec.rb:3\nRSpec::Retry: 2nd try ./a_spec.rb:9\n"
RETRIES = {
    "Cypress": ("    (Attempt 1 of 3) pays\n    ✓ pays (80ms)", ["pays"]),
    "a script that waits": ("  (Attempt 1 of 5) connecting\n  3 passing (1s)", []),
    "rspec-retry": (RSPEC_RETRY + "2 examples, 0 failures", ["./a_spec.rb:3", "./a_spec.rb:9"]),
    "rspec-retry, in vain": (RSPEC_RETRY + "Failed examples:\n\nrspec ./a_spec.rb:3 # adds", ["./a_spec.rb:9"]),
    "Dart": ("00:01 +0: pays [E]\n  Expected: <1>\n00:01 +0: Retry: pays\n00:02 +1: All tests passed!", ["pays"]),
    "Surefire's list alone": ("[WARNING] Flakes: \n[WARNING] a.T.pays\n[ERROR]   Run 1: T.pays:9 no\n[INFO]   Run 2: PASS", ["a.T.pays"]),
}  # fmt: skip


@pytest.mark.parametrize(("output", "tests"), RETRIES.values(), ids=RETRIES)
def test_retries_that_were_not_recorded(output, tests):
    assert [each.test for each in findings(step(output, status=0), "success") if each.role == "retried"] == tests


def test_a_crash_outside_the_tests_is_known_by_its_program():
    def fingerprint(command):
        return causes(step(f"ci.sh: line 3:  12 Segmentation fault      (core dumped) {command}"))[0].fingerprint

    assert fingerprint("./bin/shop --fast") == fingerprint("MODE=ci /opt/shop") != fingerprint("node build.js")
