"""A failure is passed over, or counts as retried, only where the runner's output shows that it failed nothing."""

import pytest

import flaketriage
from tests.logs import SAMPLES, causes, findings, from_xml, step

BOOST_CHECK = 'cart.cc(4): error: in "rounds": check 1 == 0 has failed [1 != 0]'
NODE_TODO = "✖ failing tests:\n\n✖ rounds (1ms) # TODO\n  Error: read ECONNRESET"
MAY_FAIL = '<skipped message="TEST_CASE tagged with !mayfail"/>'
CASE = "Test Case '-[Shop.CartTests testPays]'"
XCTEST_CHECK = "/app/CartTests.swift:9: error: -[Shop.CartTests testPays] : XCTAssertTrue failed"


def blamed(name):
    return {each.test for each in flaketriage.explain(SAMPLES / name) if each.role == "cause"}


def catch2_case(*parts):
    return from_xml(f'<testsuite><testcase name="pays">{"".join(parts)}</testcase></testsuite>')


def catch2_result(tag, said):
    return f"<{tag}>FAILED:\n{said}\nat cart.cc:4</{tag}>"


def xctest_tries(*outcomes):
    lines = []
    for number, outcome in enumerate(outcomes, 1):
        lines.append(f"{CASE} started (Iteration {number} of 3).")
        if outcome == "failed":
            lines.append(XCTEST_CHECK)
        lines.append(f"{CASE} {outcome} (0.1 seconds).")
    lines.append(f"\t Executed 3 tests, with {outcomes.count('failed')} failures (0 unexpected) in 0.1 (0.1) seconds")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "tests"),
    [
        ("cpp/boost-detailed.log", {"adds_prices"}),
        ("cpp/boost-two-programs.log", {"adds_prices"}),
        ("javascript/node-todo.log", {"loads the rates", "names the owner"}),
        ("javascript/node-todo-tap.log", {"loads the rates", "names the owner"}),
        (
            "catch2/may-fail-reported.xml",
            {"adds prices/of two items", "parses a quantity", "loads the rates", "opens the till"},
        ),
    ],
)
def test_a_failure_that_was_allowed_is_not_blamed(name, tests):
    assert blamed(name) == tests


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "Running 1 test case...\n\n*** No errors detected",
        '*** 1 failure is detected (1 failure is expected) in the test module "shop"',
    ],
)
def test_a_check_of_boost_counts_unless_its_own_program_passes(rest):
    assert [each.test for each in causes(step(f"Running 2 test cases...\n{BOOST_CHECK}\n{rest}"))] == ["rounds"]


@pytest.mark.parametrize("allowed", [f"{BOOST_CHECK}\n*** No errors detected", NODE_TODO])
def test_an_allowed_failure_does_not_hide_the_error_of_a_later_tool(allowed):
    (cause,) = causes(step(f"{allowed}\nthe ledger cannot be signed"))
    assert cause.message == "the ledger cannot be signed"
    assert [each.category for each in causes(step(allowed))] == ["unknown"]
    assert causes(step(allowed, status=0) + step("done", status=0)) == []


def test_nor_a_test_that_has_no_report():
    (cause,) = causes(step(f"✖ pays (1ms)\nℹ fail 1\n\n{NODE_TODO}"))
    assert cause.message == "The log does not show 1 failed test that the runner counted"


def test_under_ctest_too_only_the_tests_that_boost_fails_are_blamed():
    output = (
        f"1/1 Test #1: cart ......***Failed    0.01 sec\n{BOOST_CHECK}\n{BOOST_CHECK.replace('rounds', 'adds')}\n"
        '  Test case "rounds" has passed with:\n  Test case "adds" has failed with:'
    )
    assert [each.test for each in causes(step(output))] == ["adds"]


def test_a_name_is_not_taken_for_the_remark_of_a_todo():
    (cause,) = causes(step("✖ failing tests:\n\n✖ waits (5ms) # twice (1.2ms)\n  Error: no till"))
    assert cause.test == "waits (5ms) # twice"


def test_a_signal_counts_in_a_test_that_may_fail():
    (cause,) = catch2_case(MAY_FAIL, catch2_result("error", "SIGSEGV - Segmentation violation signal"))
    assert (cause.role, cause.category, cause.error) == ("cause", "crash", "SIGSEGV")


def test_a_message_beside_a_check_of_catch2_is_not_its_reason():
    (cause,) = catch2_case(catch2_result("failure", "  CHECK_THROWS( pay() )\nConnection refused"))
    assert (cause.category, cause.message) == ("assertion", "CHECK_THROWS( pay() )")


@pytest.mark.parametrize(
    ("output", "roles"),
    [
        (xctest_tries("failed", "passed"), ["retried"]),
        (xctest_tries("failed", "failed", "passed"), ["retried"]),
        (xctest_tries("failed", "failed", "failed"), ["cause"]),
        (xctest_tries("failed", "passed", "passed"), ["cause"]),
        (xctest_tries("failed", "skipped"), ["cause"]),
        (f"{xctest_tries('failed')}\n{xctest_tries('passed')}", ["cause"]),
        (f"{xctest_tries('failed', 'failed', 'failed')}\n{xctest_tries('failed', 'passed')}", ["cause"]),
    ],
)
def test_xctest_has_retried_a_test_only_if_its_tries_end_with_its_first_pass(output, roles):
    found = findings(step(f"{output}\nTest case 'TillTests.testOpens()' failed on 'Clone 1' (0.1 seconds)"))
    assert [(each.role, each.test) for each in found[:-1]] == [(role, "CartTests.testPays") for role in roles]


def test_a_verdict_of_xctest_is_no_second_cause_for_a_name_with_spaces():
    output = f"{XCTEST_CHECK}\n{CASE} failed (0.1 seconds).".replace("testPays", "a cart, doesn't pay")
    assert [each.test for each in causes(step(output))] == ["CartTests.a cart, doesn't pay"]


@pytest.mark.parametrize(
    ("output", "status", "wanted"),
    [
        ("error: no till\n    at /app/a.test.js:3:1\n(pass) pays (attempt 2) [1ms]", 0, [("retried", "pays")]),
        ("error: no till\n    at /app/a.test.js:3:1\n(fail) pays (attempt 2) [1ms]", 1, [("cause", "pays")]),
        ("(pass) pays (attempt 2) [1ms]", 0, []),
    ],
)
def test_bun_has_retried_a_test_only_if_it_shows_an_error_and_a_pass(output, status, wanted):
    assert [(each.role, each.test) for each in findings(step(output, status=status))] == wanted
