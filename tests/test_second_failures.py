"""No failure hides behind another: each of a run's failures is a cause, or else is counted as an unknown one."""

import pytest

import flaketriage
from tests.logs import SAMPLES, causes, from_xml, step

RESET = "Connection reset by peer"
UNSHOWN = "The log does not show {} that the runner counted"
PERL = [
    ("loads the rates", RESET),
    ("t/rates.t:8", "got: '4'"),
    (None, "Can't locate Shop/Payments.pm"),
    ("t/short.t", "Exited with 255"),
    ("t/stock.t", "SIGSEGV"),
]
CART = [
    ("Adds The Prices Of Two Items And Charges Nothing For The Bag That ...", "4 != 3"),
    ("Checks The Receipt", "no date"),
    ("Checks The Receipt", "no total"),
]

# Every cause of a recorded run: its test, and words of its message.
RECORDED = {
    "catch2/exit": [("rounds halves", "CHECK"), (None, "ended before its tally")],
    "catch2/should-fail": [("loads the rates", RESET), (None, UNSHOWN.format("1 failed test"))],
    "cpp/doctest-should-fail": [("loads the rates", RESET), ("refuses debt", "Should have failed")],
    "cpp/meson-should-fail": [("cart - shop:adds prices", "exit status 1"), ("shop:refuses debt", "UNEXPECTEDPASS")],
    "cpp/qt-fatal": [("TillTest::refusesDebt()", "unexpectedly"), ("TillTest::closes()", "the till has no key")],
    "django/parallel-two": [("shop.tests.CartTest.test_adds_prices", "4 != 3"), ("shop.tests.RateTest.test_loads_the_rate", "no rate")],
    "javascript/ava-exit": [("ends/till.mjs", "process.exit"), ("halves › rounds halves", "expected to fail"), ("rates › loads the rates", "ECONNRESET")],
    "javascript/ava-hang": [("stock › waits for stock", "Timed out"), ("rates › loads the rates", "ECONNRESET")],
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
    f"Shop.Cart   | FAIL |\n2 tests, 0 passed, 2 failed\n{RULE}\nShop   | FAIL |\n3 tests, 0 passed, 3 failed\n{RULE}\nOutput:  NONE",
    "Test Summary Report\n---\nt/a.t (Wstat: 768 (exited 3) Tests: 4 Failed: 3)\n  Failed tests:  1-3",
]

# The output, and its one cause: test, category and message.
REASONS = {
    "Dart, a compile error": ("00:00 +0 -1: loading test/a.dart [E]\n  Failed to load \"test/a.dart\":\n  lib/cart.dart:3:3: Error: Method not found: 'pay'.", "test/a.dart", "build", "Method not found: 'pay'."),
    "minitest, another exception": ('Failure:\nT#test_a [t.rb:3]:\n[KeyError] exception expected, not\nClass: <IOError>\nMessage: <"no till">', "T#test_a", "assertion", "[KeyError] exception expected, not IOError: no till"),
    "testthat, a chain": ("Error ('test-a.R:2:2'): pays\nError in `pay()`: Not paid\nCaused by error in `open()`:\n! no till", "pays", "error", "no till"),
    "Swift, a trap": ("Test Case 'CartTests.testPay' started at 10:00\nShop/Cart.swift:4: Fatal error: no till", "CartTests.testPay", "crash", "Fatal error: no till"),
    "AVA, a killed worker": ("Running\n  ✘ test/a.js exited due to SIGSEGV", "test/a.js", "crash", "exited due to SIGSEGV"),
}  # fmt: skip


@pytest.mark.parametrize(("sample", "wanted"), RECORDED.items(), ids=RECORDED)
def test_every_failure_of_a_run_is_one_cause(sample, wanted):
    found = [each for each in flaketriage.explain(SAMPLES / f"{sample}.log") if each.role == "cause"]
    assert len(found) == len(wanted)
    for test, words in wanted:
        assert any(each.test == test and words in each.message for each in found), (test, words)


@pytest.mark.parametrize("tally", TALLIES)
def test_counted_failures_that_are_not_shown_are_an_unknown_cause(tally):
    found = causes(step(f"{ONE_REPORT}\n{tally}"))
    assert [each.message for each in found if each.category == "unknown"] == [UNSHOWN.format("2 failed tests")]


@pytest.mark.parametrize("line", ["test cases: 3 | 1 passed | 2 failed as expected", "Timeout:           30"])
def test_other_numbers_are_no_tally(line):
    assert [each.test for each in causes(step(f"{line}\n{ONE_REPORT}"))] == ["rates"]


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
