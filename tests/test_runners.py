"""Runners that could not be recorded, on text written in their formats; and what one cause looks like across runners."""

import pytest

import flaketriage
from tests.logs import SAMPLES, causes, from_xml, output_of, sample, step

CAUGHT = (
    "══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK ╞════\nThe following TestFailure was thrown running a test:\n"
    'Expected: one\n  Actual: _TextFinder:<Found 0 widgets with text "{}": []>\n\n'
    "When the exception was thrown, this was the stack:\n#4      main.<anonymous closure> (file:///app/test/a_test.dart:20:5)\n════\n"
)
SEE_ABOVE = "Test failed. See exception logs above."
WIDGET_ON_ACTIONS = f"##[group]❌ /app/test/a_test.dart: pays (failed)\n{CAUGHT}{SEE_ABOVE}\n##[endgroup]\n##[error]0 tests passed, 1 failed."
WIDGET = f"00:01 +0: pays\n{CAUGHT}00:01 +0 -1: pays [E]\n  {SEE_ABOVE}\n00:01 +0 -1: Some tests failed."
NOT_FOUND = 'Expected: one Actual: _TextFinder:<Found 0 widgets with text "Total": []>'
UNEQUAL = 'XCTAssertEqual failed: ("4") is not equal to ("3")'

# The output, and its one cause: test, category, message, and file.
WRITTEN = {
    "Flutter": (WIDGET.format("Total"), "pays", "assertion", NOT_FOUND, "test/a_test.dart"),
    "Flutter on Actions": (WIDGET_ON_ACTIONS.format("Total"), "pays", "assertion", NOT_FOUND, "test/a_test.dart"),
    "Flutter, a widget over several lines": ("##[group]❌ pays (failed)\n══╡ EXCEPTION CAUGHT BY WIDGETS LIBRARY ╞══\nThe following _TypeError was thrown building Till(dirty, dependencies:\n[Theme], state:\n_TillState#39f36):\nthe till has no key\n##[endgroup]", "pays", "error", "the till has no key", None),
    "Dart on Actions": ("##[group]❌ is empty (failed)\nopening\nno till\ndart:core  List.first\npackage:app/cart.dart 3:22  Cart.first\n##[endgroup]", "is empty", "error", "no till", "lib/cart.dart"),
    "Dart, loading": ('##[group]❌ loading /app/test/b.dart (failed)\nFailed to load "b": no main\n  ^^^\n.\n##[endgroup]', "test/b.dart", "error", 'Failed to load "b": no main', None),
    "XCTest": (f"/app/T.swift:13: error: -[Shop.CartTests testTotal] : {UNEQUAL}\nTest case 'CartTests.testTotal()' failed on 'My Mac' (0.1 seconds)\n** TEST FAILED **", "CartTests.testTotal", "assertion", UNEQUAL, "T.swift"),
    "XCTest on Linux": (f"/app/T.swift:13: error: CartTests.testTotal : {UNEQUAL}", "CartTests.testTotal", "assertion", UNEQUAL, "T.swift"),
    "XCTest in parallel": ("Test case 'CartTests.testTotal()' failed on 'Clone 1' (0.1 seconds)", "CartTests.testTotal", "error", "", None),
    "XCTest, a trap": ("Shop/Cart.swift:4: Fatal error: no till\n\nRestarting after unexpected exit, crash, or test timeout in CartTests.testPay(); summary follows", "CartTests.testPay", "crash", "Fatal error: no till", "Shop/Cart.swift"),
    "xcbeautify on Actions": (f"CartTests\n##[error]    testTotal, {UNEQUAL}", "testTotal", "assertion", UNEQUAL, None),
    "xcpretty": ("CartSpec\n    ✗ adds_prices, expected to equal <3>, got <4>", "adds_prices", "assertion", "expected to equal <3>, got <4>", None),
    "Swift Testing": ('✘ Test "adds prices" recorded an issue with 1 argument n → 2 at T.swift:4:9: Expectation failed: 4 == 3', "adds prices", "assertion", "Expectation failed: 4 == 3", "T.swift"),
    "Spock": ("CartSpec > adds FAILED\n    Condition not satisfied:\n\n    total == 3\n    |\n    4\n        at CartSpec.adds(CartSpec.groovy:12)", "CartSpec.adds", "assertion", "Condition not satisfied: total == 3", "CartSpec.groovy"),
    "Kotest": ("T > adds() FAILED\n    java.lang.AssertionError: four\n        at io.kotest.ShouldKt.shouldBe(should.kt:4)\n        at T.adds(T.kt:4)", "T.adds", "assertion", "four", "T.kt"),
    "MUnit": ("==> X T.adds up  0.05s munit.FailException: T.scala:5\n5:    assertEquals(total, 3)\nvalues are not the same\n    at T.adds(T.scala:5)", "T.adds up", "assertion", "values are not the same", "T.scala"),
    "JUnit under sbt": ("[error] Test T.loads failed: java.lang.IllegalStateException: no rate, took 0.01 sec\n[error]     at Cart.load(Cart.scala:3)\n[error] Failed tests:\n[error] \tT\n[error] (Test / test) sbt.TestsFailedException: Tests unsuccessful\n[error] Total time: 5 s", "T.loads", "error", "no rate", "Cart.scala"),
    "dotnet's testing platform": ("failed Totals (1ms)\n  from /app/T.dll (net9.0|x64)\n  Assert.IsTrue failed.\n    at T.Totals() in /app/T.cs:12", "Totals", "assertion", "Assert.IsTrue failed.", "T.cs"),
    "xUnit.net": ("Starting\n    Shop.T.Totals [FAIL]\n      Assert.Equal() Failure\n      Expected: 3", "Shop.T.Totals", "assertion", "Assert.Equal() Failure", None),
    "Cypress": ("Running\n  1 failing\n\n  1) loads:\n     CypressError: `cy.visit()` failed:\n\nThe error was:\n\n  > Error: connect ECONNREFUSED\n\n      at visit (http://localhost/__cypress/runner/a.js:1:2)\n      at eval (webpack://app/./e2e/a.cy.js:9:7)", "loads", "network", "`cy.visit()` failed: Error: connect ECONNREFUSED", "e2e/a.cy.js"),
    "Pest": ("Run\n   FAILED  T > it loads    QueryException   \n  no such table\n\n  at vendor/db/Link.php:8\n\n  11  shop/Cart.php:9", "T > it loads", "error", "no such table", "shop/Cart.php"),
    "PHPUnit, with a cause": ("1) CartTest::testPay\nRuntimeException: not paid\n\n/app/Till.php:3\n\nCaused by\nPDOException: no table\n\n/app/Db.php:9", "CartTest::testPay", "error", "no table", "Db.php"),
    "minitest, a diff": ("Failure:\nT#test_a [t.rb:3]:\n--- expected\n+++ actual\n@@ -1 +1 @@\n-net\n+gross", "T#test_a", "assertion", "Expected: net Actual: gross", "t.rb"),
    "minitest-reporters": ("Started\n FAIL T#test_a (0.52s)\n        no total\n        t.rb:5:in `test_a'\n", "T#test_a", "assertion", "no total", "t.rb"),
    "Behat": ("Feature: Cart\n  Scenario: Paying # a.feature:2\n    Then no error shows # Steps::a()\n      no till\n\n--- Failed scenarios:\n\n    a.feature:2", "Paying", "error", "no till", None),
    "Cucumber": ("Feature: Cart\n  Scenario: Paying # a.feature:2\n    Then it is paid # a.rb:1\n      no till (RuntimeError)\n\nFailing Scenarios:\ncucumber a.feature:2 # Scenario: Paying", "Paying", "error", "no till (RuntimeError)", None),
}  # fmt: skip


@pytest.mark.parametrize("row", WRITTEN.values(), ids=WRITTEN)
def test_written_formats(row):
    found = [
        (each.test, each.category, each.message, each.location and each.location.path) for each in causes(step(row[0]))
    ]
    assert found == [row[1:]]


def fingerprints(text):
    return {each.fingerprint for each in causes(text)}


def test_two_widgets_that_were_not_found_are_two_causes():
    assert fingerprints(step(WIDGET.format("Total"))) == fingerprints(step(WIDGET_ON_ACTIONS.format("Total")))
    assert fingerprints(step(WIDGET.format("Total"))) != fingerprints(step(WIDGET.format("Owner")))


@pytest.mark.parametrize("runner", ["jest", "node"])
def test_each_member_of_an_aggregate_error_is_one_cause_in_any_runner(runner):
    found = fingerprints(sample(f"javascript/aggregate-{runner}.log"))
    assert len(found) == 2
    assert found == fingerprints(sample("javascript/aggregate-vitest.log"))


def test_a_refusal_from_each_address_of_a_host_is_one_cause():
    members = "".join(f"      Error: connect ECONNREFUSED {address}:80\n" for address in ("::1", "127.0.0.1"))
    report = f"✖ failing tests:\n\n✖ loads (1ms)\n  AggregateError [ECONNREFUSED]:\n    [errors]: [\n{members}    ]"
    assert [each.category for each in causes(step(report))] == ["network"]


def test_a_second_error_in_a_go_test_leaves_the_first_its_fingerprint():
    both = sample("go/two-errors.log")
    first_only = "".join(line for line in both.splitlines(keepends=True) if "drawer" not in line)
    assert fingerprints(first_only) < fingerprints(both)


def test_what_a_logger_says_after_a_go_error_is_no_second_cause():
    report = "--- FAIL: TestPay (0.00s)\n    a_test.go:3: got 4, want 3\n    logger.go:9: failed to flush\n    a_test.go:9: closing"
    assert [each.message for each in causes(step(report))] == ["got 4, want 3"]


def test_a_failure_that_catch2_allows_is_not_why_a_later_command_failed():
    output = output_of(sample("catch2/may-fail.log")) + "cp: cannot stat 'report.xml': No such file or directory"
    assert [(each.test, each.message[:3]) for each in causes(step(output))] == [(None, "cp:")]


def test_a_later_tally_of_catch2_does_not_forgive_a_program_that_died():
    died = output_of(sample("catch2/failures.log")).partition("=" * 79)[0]
    found = causes(step(died + output_of(sample("catch2/may-fail.log"))))
    assert "opens the till" in [each.test for each in found]


@pytest.mark.parametrize(("annotation", "roles"), [("slow", ["retried"]), ("fail", []), ("skip", [])])
def test_playwright_attaches_an_error_to_a_passed_case(annotation, roles):
    properties = f'<properties><property name="{annotation}" value=""/></properties>'
    output = "<system-out>[[ATTACHMENT|results/pays/error-context.md]]</system-out>"
    xml = f'<testsuite><testcase name="pays" classname="a.spec.js">{properties}{output}</testcase></testsuite>'
    assert [each.role for each in from_xml(xml)] == roles


@pytest.mark.parametrize("name", ["retry-passes", "retry-projects"])
def test_a_retry_in_playwrights_log_and_xml_is_one(name):
    log = SAMPLES / f"playwright/{name}.log"
    both = flaketriage.explain(log, log.with_suffix(".xml"))
    assert [each.fingerprint for each in both] == [each.fingerprint for each in flaketriage.explain(log)]


@pytest.mark.parametrize(
    "line",
    [
        "✘ Test pays() recorded a known issue at T.swift:4:9: Expectation failed: 4 == 3",
        "1) Scenario: Paying (attempt 1, retried) # a.feature:2\n   Error: no till",
        "FAIL: nothing\nCart     | FAIL |\n4 tests, 1 passed, 3 failed",
        "❌ upload (failed)",
    ],
)
def test_lines_that_only_look_like_a_failed_test(line):
    assert [each.test for each in causes(step(line))] == [None]


def test_flutters_report_is_read_though_a_console_has_garbled_its_signs():
    report = "##[group]❌ pays (failed)\nBad state: no cart\npackage:shop/cart.dart 3:5  pay\n##[endgroup]"
    (cause,) = causes(step(report.encode().decode("cp437")))
    assert (cause.test, cause.fingerprint) == ("pays", causes(step(report))[0].fingerprint)
