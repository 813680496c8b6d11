"""No failure hides behind another: each of a run's failures is a cause, or else is counted as an unknown one."""

import pytest

import flaketriage
from tests.logs import SAMPLES, causes, fingerprints, from_xml, output_of, sample, step

RESET = "Connection reset by peer"
UNSHOWN = "The log does not show {} that the runner counted"
PERL = [
    ("loads the rates", RESET),
    ("t/rates.t:8", "got: '4'"),
    (None, "Can't locate Shop/Payments.pm"),
    ("t/short.t", "Exited with 255"),
    ("t/stock.t", "SIGSEGV"),
]
TILL = [
    ("tests::adds_prices", "left == right"),
    ("adds_prices", RESET),
    ("counts_in_a_worker", "index out of bounds"),
    ("counts_in_a_worker", "timed out"),
    ("gives_change", "the till is empty"),
]
CART = [
    ("Adds The Prices Of Two Items And Charges Nothing For The Bag That ...", "4 != 3"),
    ("Checks The Receipt", "no date"),
    ("Checks The Receipt", "no total"),
]

# Every cause of a recorded run: its test, and words of its message.
RECORDED = {
    "cargo/exit-nocapture": [("adds_prices", RESET), ("shuts_down", "exit status: 3")],
    "cargo/till": TILL,
    "cargo/till-nocapture": TILL,
    "catch2/exit": [("rounds halves", "CHECK"), (None, "ended before its tally")],
    "catch2/should-fail": [("loads the rates", RESET), (None, UNSHOWN.format("1 failed test"))],
    "cpp/doctest-should-fail": [("loads the rates", RESET), ("refuses debt", "Should have failed")],
    "cpp/meson-should-fail": [("cart - shop:adds prices", "exit status 1"), ("shop:refuses debt", "UNEXPECTEDPASS")],
    "cpp/qt-fatal": [("TillTest::refusesDebt()", "unexpectedly"), ("TillTest::closes()", "the till has no key")],
    "deno/cancelled": [("./late_test.js", "the till is closed")],
    "django/parallel-two": [("shop.tests.CartTest.test_adds_prices", "4 != 3"), ("shop.tests.RateTest.test_loads_the_rate", "no rate")],
    "javascript/ava-exit": [("ends/till.mjs", "process.exit"), ("halves › rounds halves", "expected to fail"), ("rates › loads the rates", "ECONNRESET")],
    "javascript/ava-hang": [("stock › waits for stock", "Timed out"), ("rates › loads the rates", "ECONNRESET")],
    "javascript/bun-outside": [(None, "no key"), ("loads the rates", "ECONNRESET"), ("rounds halves", "marked as failing")],
    "javascript/cucumber-hook": [("Adding prices", "strictly equal"), ("Adding prices", "the till is still open")],
    "javascript/web-test-runner-files": [("loads the rates", "ECONNRESET"), ("web/till.test.mjs", "no till"), ("web/broken.test.mjs", "Unexpected token")],
    "julia/logs": [("rates", RESET), ("rates", "1 + 1")],
    "prove/scripts": PERL,
    "prove/scripts-verbose": PERL,
    "scenarios/behave-hook": [("Loading", RESET), (None, "'till'")],
    "scenarios/robot-nested": CART,
    "scenarios/robot-teardowns": [*CART, ("Loads The Rates", RESET), ("Loads The Rates", "still locked"), ("Suites.Till", "still open")],
}  # fmt: skip

ONE_REPORT = f'unknown location(0): fatal error: in "rates": {RESET}'
RULE = "=" * 78
# Each counts three failed tests.
TALLIES = [
    "test cases: 4 | 1 passed | 2 failed | 1 failed as expected",
    "[doctest] test cases: 3 | 0 passed | 3 failed | 6 skipped",
    "Totals: 2 passed, 3 failed, 0 skipped, 0 blacklisted, 1ms",
    '*** 3 failures are detected in the test module "shop"',
    "Ok:                0\nFail:              1\nUnexpected Pass:   1\nTimeout:           1\n\nFull log written to testlog.txt",
    "# XFAIL: 4\n# FAIL:  2\n# XPASS: 1\n# ERROR: 0",
    "ERROR: LoadError: Some tests did not pass: 0 passed, 1 failed, 2 errored, 0 broken.",
    "  [ FAIL 3 | WARN 0 | SKIP 0 | PASS 0 ]\n[ FAIL 3 | WARN 0 | SKIP 0 | PASS 0 ]",
    "00:01 +4 ~1 -3: Some tests failed.",
    "4 tests passed, 3 failed.",
    "4 scenarios (1 passed, 3 failed)",
    "1 scenario passed, 2 failed, 1 error, 0 skipped",
    "1 doctest, 4 tests, 3 failures",
    "4 tests, 6 assertions, 1 failures, 2 errors, 0 pendings, 0 omissions, 0 notifications",
    "1 failures, 2 errors.",
    "[info] Tests: succeeded 1, failed 3, canceled 0, ignored 0, pending 0",
    "4 specs, 3 failures",
    "FAIL! -- 1 Passed | 3 Failed | 0 Pending | 0 Skipped",
    "FAILED | 1 passed (2 steps) | 3 failed (1 step) (9ms)",
    " 1 pass\n 3 fail",
    "# pass 1\n# fail 2\n# cancelled 1",
    "✖ a (1ms)\n▶ b\n  ✖ c (1ms)\n✖ b (1ms)\n✖ d\nℹ fail 3\nℹ cancelled 1\n\n✖ failing tests:",
    "TOTAL: 3 FAILED, 1 SUCCESS",
    "Chrome: | 1/1 test files | 3 failed\nWebkit: | 1/1 test files | 3 failed\nFinished running tests in 1s with 6 failed tests.",
    "\n".join(
        f"\t Executed 4 tests, with {count} failures (0 unexpected) in 0.1 (0.1) seconds" for count in (2, 1, 3, 3)
    ),
    f"Shop.Cart   | FAIL |\n2 tests, 0 passed, 2 failed\n{RULE}\nShop   | FAIL |\n3 tests, 0 passed, 3 failed\n{RULE}\nOutput:  NONE",
    "Test Summary Report\n---\nt/a.t (Wstat: 768 (exited 3) Tests: 4 Failed: 3)\n  Failed tests:  1-3",
]

# A recorded run in which some test fails in several ways, its tally, and a tally of one more.
SEVERAL_REPORTS = [
    ("catch2/failures", "| 4 failed |", "| 5 failed |"),
    ("javascript/cucumber-hook", "1 scenario (1 failed)", "2 scenarios (2 failed)"),
    ("several/deno", "| 6 failed", "| 7 failed"),
    ("several/jest", "6 failed", "7 failed"),
    ("scenarios/robot-plain", "3 failed", "4 failed"),
]
NAMESAKES = {
    "Jest": "FAIL a.test.js\n  ● pays\n\n    no till\n\n      at a.test.js:3:1\n\n  ● pays\n\n    no rate\n\n      at a.test.js:9:1\n\nTests: 2 failed, 2 total",
    "Bun": "error: no till\n      at /app/a.test.js:3:1\n(fail) pays [1ms]\n(fail) pays [1ms]\n\n 2 fail",
}  # fmt: skip

# The output, and its one cause: test, category and message.
REASONS = {
    "Dart, a compile error": ("00:00 +0 -1: loading test/a.dart [E]\n  Failed to load \"test/a.dart\":\n  lib/cart.dart:3:3: Error: Method not found: 'pay'.", "test/a.dart", "build", "Method not found: 'pay'."),
    "minitest, another exception": ('Failure:\nT#test_a [t.rb:3]:\n[KeyError] exception expected, not\nClass: <IOError>\nMessage: <"no till">', "T#test_a", "assertion", "[KeyError] exception expected, not IOError: no till"),
    "testthat, a chain": ("Error ('test-a.R:2:2'): pays\nError in `pay()`: Not paid\nCaused by error in `open()`:\n! no till", "pays", "error", "no till"),
    "Swift, a trap": ("Test Case 'CartTests.testPay' started at 10:00\nShop/Cart.swift:4: Fatal error: no till", "CartTests.testPay", "crash", "Fatal error: no till"),
    "AVA, a killed worker": ("Running\n  ✘ test/a.js exited due to SIGSEGV", "test/a.js", "crash", "exited due to SIGSEGV"),
}  # fmt: skip


def unshown(output):
    return [each.message for each in causes(step(output)) if each.category == "unknown"]


@pytest.mark.parametrize(("name", "wanted"), RECORDED.items(), ids=RECORDED)
def test_every_failure_of_a_run_is_one_cause(name, wanted):
    found = [each for each in flaketriage.explain(SAMPLES / f"{name}.log") if each.role == "cause"]
    assert len(found) == len(wanted)
    for test, words in wanted:
        assert any(each.test == test and words in each.message for each in found), (test, words)


@pytest.mark.parametrize("tally", TALLIES)
def test_counted_failures_that_are_not_shown_are_an_unknown_cause(tally):
    assert unshown(f"{ONE_REPORT}\n{tally}") == [UNSHOWN.format("2 failed tests")]


@pytest.mark.parametrize(
    "line", ["test cases: 3 | 1 passed | 2 failed as expected", "Timeout:           30", "# pass 1\n# fail 3"]
)
def test_other_numbers_are_no_tally(line):
    assert [each.test for each in causes(step(f"{line}\n{ONE_REPORT}"))] == ["rates"]


@pytest.mark.parametrize(("name", "tally", "raised"), SEVERAL_REPORTS)
def test_a_test_with_several_reports_does_not_count_for_one_with_none(name, tally, raised):
    output = output_of(sample(f"{name}.log"))
    assert unshown(output) == []
    assert unshown(output.replace(tally, raised)) == [UNSHOWN.format("1 failed test")]


def test_nor_does_a_report_that_jest_prints_again():
    report = f"FAIL a.test.js\n  ● pays\n\n    {RESET}\n\n      at pay (a.test.js:3:1)\n\n"
    output = f"{report}Summary of all failing tests\n{report}Tests: 2 failed, 2 total"
    assert unshown(output) == [UNSHOWN.format("1 failed test")]


@pytest.mark.parametrize("output", NAMESAKES.values(), ids=NAMESAKES)
def test_two_tests_of_one_name_are_both_read(output):
    assert [each.test for each in causes(step(output))] == ["pays", "pays"]


def test_a_test_that_skipped_itself_and_threw_does_not_end_the_list_of_node():
    reports = "﹣ waits (1ms) # no stock\n  Error: late\n\n✖ pays (1ms)\n  Error: no till"
    assert [each.test for each in causes(step(f"✖ failing tests:\n\n{reports}"))] == ["waits", "pays"]


def test_the_closing_list_of_bun_adds_only_tests_that_have_no_report():
    unhandled = f"# Unhandled error between tests\n{'-' * 31}\nerror: no till\n    at /app/a.test.js:1:1\n{'-' * 31}"
    listed = "3 tests failed:\n(fail) a.test.js\n(fail) pays [1ms]\n(fail) waits [1ms]"
    output = f"{unhandled}\nerror: no rate\n    at /app/b.test.js:1:1\n(fail) pays [1ms]\n\n{listed}"
    found = [(each.test, each.message) for each in causes(step(output))]
    assert found == [(None, "no till"), ("pays", "no rate"), ("waits", "")]


@pytest.mark.parametrize(("output", "test", "category", "message"), REASONS.values(), ids=REASONS)
def test_the_title_is_the_reason(output, test, category, message):
    assert [(each.test, each.category, each.message) for each in causes(step(output))] == [(test, category, message)]


@pytest.mark.parametrize("suite", ["Cart", "Shop.Cart"])
@pytest.mark.parametrize("name", ["Loads", "Loads The Rates"])
def test_robot_gives_one_cause_in_its_log_and_its_xml(suite, name):
    said = f"ConnectionResetError: {RESET}"
    (logged,) = causes(step(f"{RULE}\n{suite} :: About the cart\n{RULE}\n{name}    | FAIL |\n{said}\n{'-' * 78}"))
    case = f'<testcase classname="{suite}" name="{name}"><failure message="{said}" type="AssertionError"/></testcase>'
    (reported,) = from_xml(f"<testsuite>{case}</testsuite>")
    assert (logged.test, logged.fingerprint, logged.category) == (reported.test, reported.fingerprint, "network")


def test_so_do_its_plain_messages_and_those_of_a_teardown():
    def found(suffix):
        findings = flaketriage.explain(SAMPLES / f"scenarios/robot-plain.{suffix}")
        return [(each.test, each.phase, each.fingerprint) for each in findings]

    assert found("xml") == found("log")


def test_prettier_fails_beside_a_test_though_it_only_warns():
    tests = f"  ● pays\n\n    {RESET}\n\n      at a (a.test.js:3:7)\n\nTests:       1 failed, 1 total"
    prettier = "[warn] a.js\n[warn] Code style issues found in the above file. Run Prettier with --write to fix."
    assert [each.category for each in causes(step(f"{tests}\n{prettier}"))] == ["network", "build"]


def test_a_rust_test_is_one_cause_whether_or_not_its_output_is_captured():
    assert fingerprints(sample("cargo/till-nocapture.log")) == fingerprints(sample("cargo/till.log"))


@pytest.mark.parametrize(
    ("own", "found"), [("assertion failed: sent", ["assertion"]), ("timed out", ["error", "timeout"])]
)
def test_a_thread_with_no_name_counts_among_parallel_tests_unless_an_assertion_failed(own, found):
    panics = f"thread '<unnamed>' panicked at src/a.rs:1:1:\nno till\n\nthread 'pays' panicked at src/a.rs:2:1:\n{own}"
    assert [each.category for each in causes(step(f"running 2 tests\n{panics}\ntest pays ... FAILED"))] == found


FLAKE_OF_PYTEST = f"=== FAILURES ===\n___ test_loads ___\ntest_a.py:4: in test_loads\n    load()\nE   OSError: {RESET}"
TALLY_OF_PYTEST = "=== 1 failed in 0.10s ==="
FLAKE_OF_NODE = "✖ failing tests:\n\n✖ loads (1ms)\n  Error: read ECONNRESET"
LATE = 'ℹ Error: Test "pays" at a.mjs:1:1 generated asynchronous activity after the test ended. This activity created the error "TypeError: no till" and would have caused the test to fail'
HOOK_OF_RSPEC = f"An error occurred in an `after(:context)` hook.\nFailure/Error: close\n\nErrno::ECONNRESET:\n  {RESET}\n# ./a_spec.rb:4:in 'close'"
REPORT_OF_RSPEC = "Failures:\n\n  1) sums\n     Failure/Error: sum\n\n     RuntimeError:\n       no till\n     # ./a_spec.rb:9:in 'sum'"


@pytest.mark.parametrize(
    ("output", "command", "reason"),
    [
        (f"{FLAKE_OF_PYTEST}\n!!!! _pytest.outcomes.Exit: no schema !!!!\n{TALLY_OF_PYTEST}", "pytest", "no schema"),
        (f"{FLAKE_OF_PYTEST}\n{TALLY_OF_PYTEST}\ncp: cannot stat 'app': No such file or directory", "./ci.sh", "cannot stat"),
        (f"{FLAKE_OF_PYTEST}\n{TALLY_OF_PYTEST}", "pytest || true\ntest -f app", "let its tests fail"),
        ("test_a.py::test_loads FAILED  [ 50%]\ntest_a.py::test_closes ", "pytest -v", "in the middle of this test"),
        (f"{LATE}\nℹ tests 2\n\n{FLAKE_OF_NODE}", "node --test", "no till"),
        (f"{HOOK_OF_RSPEC}\nF\n\n{REPORT_OF_RSPEC}\n\nFinished in 0.1 seconds", "rspec", "no till"),
    ],
)  # fmt: skip
def test_a_first_failure_hides_none_that_comes_with_it(output, command, reason):
    messages = [each.message for each in causes(step(output, command))]
    assert len(messages) == 2
    assert len([message for message in messages if reason in message]) == 1


@pytest.mark.parametrize(
    "script", ["pytest || true\npytest --lf", "pytest > out || true\ngrep -q failed out && exit 1"]
)
def test_a_script_that_can_still_fail_on_its_tests_has_no_second_cause(script):
    assert [each.test for each in causes(step(f"{FLAKE_OF_PYTEST}\n{TALLY_OF_PYTEST}", script))] == [
        "test_a.py::test_loads"
    ]


def test_a_todo_test_of_node_is_no_failure_in_its_xml():
    case = (
        '<testcase name="pays"><skipped type="todo" message="true"/><failure message="connect ETIMEDOUT"/></testcase>'
    )
    assert from_xml(f"<testsuites>{case}</testsuites>") == []


def test_a_time_out_of_node_is_one_cause_with_or_without_a_frame():
    said = "test timed out after 20ms"
    stack = f"Error [ERR_TEST_FAILURE]: {said}\n    at async TestContext.pay (file:///app/a.mjs:6:22)"
    (reported,) = from_xml(
        f'<testsuites><testcase name="pays" classname="test"><failure message="{said}">{stack}</failure></testcase></testsuites>'
    )
    assert fingerprints(step(f"✖ failing tests:\n\n✖ pays (20ms)\n  '{said}'")) == [reported.fingerprint]


@pytest.mark.parametrize(
    ("script", "count"),
    [
        ("set +e\npytest; status=$?\ncp junit.xml out/\nexit $status", 1),
        ("pytest || { cp junit.xml out/; exit 1; }", 1),
        ("pytest || status=$?\ncp junit.xml out/\nexit $status", 2),  # the copy ends this one, whatever the tests did
    ],
)
def test_a_copy_that_cannot_fail_its_step_is_no_cause(script, count):
    output = f"{FLAKE_OF_PYTEST}\n{TALLY_OF_PYTEST}\ncp: cannot stat 'junit.xml': No such file or directory"
    assert len(causes(step(output, script))) == count


def test_each_target_that_make_goes_on_to_is_a_cause():
    targets = {
        "test": f"{FLAKE_OF_PYTEST}\n{TALLY_OF_PYTEST}",
        "build": "a.c:1:2: error: no rate",
        "docs": "Error: no index",
    }
    output = "\n".join(f"{said}\nmake: *** [Makefile:2: {name}] Error 1" for name, said in targets.items())
    assert [each.category for each in causes(step(output, "make -k", 2))] == ["network", "build", "error"]


def test_a_rust_test_that_timed_out_keeps_the_panic_of_its_worker():
    worker = "thread 'tokio-runtime-worker' panicked at src/a.rs:1:1:\nno till\ntest opens ... ok"
    own = "thread 'pays' panicked at src/a.rs:2:1:\ntimed out\ntest pays ... FAILED"
    assert [each.message for each in causes(step(f"{worker}\n\n{own}"))] == ["no till", "timed out"]
