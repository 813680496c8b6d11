"""A real bug must not pass for network trouble, by a value that it prints or by an error beside it."""

import pytest

from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import categories
from tests.logs import causes, sample, step

RULE = "-" * 79


def of_sample(name, test):
    found = causes(sample(f"several/{name}.log"))
    return [each for each in found if each.test == test]


def go_test(*said):
    reports = "".join(f"    cart_test.go:{line}: {text}\n" for line, text in enumerate(said, 4))
    return f"--- FAIL: TestCart (0.00s)\n{reports}FAIL"


def catch2(source, values):
    return f"{RULE}\npays\n{RULE}\ncart.cpp:9: FAILED:\n  {source}\nwith expansion:\n  {values}\n\n{'=' * 79}"


@pytest.mark.parametrize(
    "output",
    [
        catch2('REQUIRE( reply() == "ok" )', '"connection refused" == "ok"'),
        catch2('REQUIRE_THROWS_WITH( pay(), "timed out" )', '"no rate" equals: "timed out"'),
        'cart.cpp(6): error: in "pays": check reply() == "ok" has failed [connection refused != ok]',
        'pays: Test Failed at cart.jl:5\n  Expression: reply() == "ok"\n   Evaluated: "connection refused" == "ok"',
        "t/cart.t ..\n#   Failed test 'pays'\n#          got: 'Connection refused'\n#     expected: 'ok'",
        'Cart.swift:9: error: -[Shop.Cart testPays] : XCTAssertEqual failed: ("read timed out") is not equal to ("ok")',
        f"Pays      | FAIL |\nConnection refused != ok\n{RULE}",
        f"Pays      | FAIL |\n'request timed out' does not contain 'done'\n{RULE}",
        "  ✘ [fail]: pays\n  ─\n\n  pays\n\n  cart.js:2\n\n   2: t.true(saw('connect ETIMEDOUT 10.0…\n\n  ─\nend",
        go_test('err = "connection refused", want "bad input"'),
        go_test("unexpected error: got connection refused, want bad input"),
        go_test('the page says "the upload timed out"'),
    ],
)
def test_a_value_or_the_source_of_an_assertion_is_no_symptom(output):
    assert [each.category for each in causes(step(output))] == ["assertion"]


@pytest.mark.parametrize(
    ("message", "category"),
    [
        ('Received unexpected error: Get "http://shop.test": dial tcp: connection refused', "network"),
        ("Load() = dial tcp: connection refused, want nil", "network"),
        ('got error "dial tcp: connection refused", want no error', "network"),
        ("Timed out after 1.001s. Expected <string>: connection refused to equal <string>: ok", "timeout"),
        ("timeout waiting for orders: got 2, want 3", "timeout"),
    ],
)
def test_an_assertion_can_still_report_real_trouble(message, category):
    assert categories.of(Failure(message, assertion=True)) == category


@pytest.mark.parametrize("test", ["TestBugFirst", "TestBugLast", "TestOneStatement"])
def test_a_network_error_does_not_stand_alone_for_a_go_test_that_says_more(test):
    found = {each.category: each.message for each in of_sample("go", test)}
    assert found == {"assertion": "duplicate order 7", "network": "read failed: connection reset by peer"}


@pytest.mark.parametrize("other", ["duplicate order 7", "missing order 7", "nothing was saved"])
def test_nor_does_one_that_testify_reports(other):
    block = "\n        \tError Trace:\tcart_test.go:5\n        \tError:      \tReceived unexpected error:\n        \t"
    output = go_test(other, f"{block}connection refused")
    assert [each.category for each in causes(step(output))] == ["assertion", "network"]


def test_an_error_that_a_go_test_tried_again_is_not_blamed_for_the_next():
    assert [each.message for each in of_sample("go", "TestRetried")] == ["total is 4"]


def test_a_go_test_that_tells_of_its_progress_has_no_second_cause():
    assert [each.category for each in of_sample("go", "TestChatty")] == ["network"]


@pytest.mark.parametrize("runner", ["jest", "node", "deno"])
@pytest.mark.parametrize(
    ("test", "messages"),
    [
        ("many", ["read ECONNRESET", "name is required"]),
        ("string last", ["read ECONNRESET", "name is required"]),
        ("strings first", ["name is required", "rate is required", "read ECONNRESET"]),
        ("plain errors", ["read ECONNRESET", "name is required"]),
        ("two lines", ["name is required", "read ECONNRESET"]),
    ],
)
def test_each_member_of_an_aggregate_error_is_a_cause(runner, test, messages):
    assert [each.message for each in of_sample(runner, test)] == messages


@pytest.mark.parametrize("runner", ["jest", "deno"])
def test_so_is_a_member_of_a_member(runner):
    assert [each.message for each in of_sample(runner, "nested")] == ["read ECONNRESET", "name is required"]


def test_soft_assertions_with_one_matcher_are_two_causes_however_often_they_are_tried():
    first, second = of_sample("playwright", "cart.spec.js › checks every field")
    assert first.fingerprint != second.fingerprint


def test_only_the_command_that_failed_explains_a_test_of_lit():
    stars = "*" * 20
    expected_error = "# RUN: at line 1\nnot ./client\n# .---command stdout---\n# | error: connection refused\n# `---\n"
    failed = "# RUN: at line 2\n./check\n# .---command stderr---\n# | error: wrong sum\n# `---\n"
    log = f"{stars} TEST 'Shop :: sum.t' FAILED {stars}\nExit Code: 1\n\n{expected_error}{failed}\n{stars}"
    (cause,) = causes(step(log))
    assert (cause.category, cause.message) == ("error", "error: wrong sum")
