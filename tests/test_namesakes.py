"""Tests with one name, and errors of one test, are neither lost nor invented."""

import pytest

from tests.logs import causes, from_xml, step

REFUSED = "connection refused"
WRONG = "assertion failed: tax == 3"


def panic(message, thread="t", line=1):
    return f"thread '{thread}' panicked at src/lib.rs:{line}:5:\n{message}\n"


def cargo(*outputs, test="t"):
    reports = "".join(f"---- {test} stdout ----\n{each}\n" for each in outputs)
    names = f"    {test}\n" * len(outputs)
    return (
        f"failures:\n\n{reports}\nfailures:\n{names}\ntest result: FAILED. 0 passed; {len(outputs)} failed; 0 ignored\n"
    )


def mocha(*errors):
    reports = "".join(f"  {n}) pays:\n     {error}\n      at a (a.js:3:7)\n\n" for n, error in enumerate(errors, 1))
    return f"  cart\n    1) pays\n\n  0 passing (4ms)\n  {len(errors)} failing\n\n{reports}"


def messages(output):
    return [each.message for each in causes(step(output))]


@pytest.mark.parametrize(
    "output",
    [
        cargo(panic(WRONG)) + cargo(panic(REFUSED)),
        cargo(panic(WRONG), panic(REFUSED), test="src/lib.rs - f (line 1)"),
        cargo(panic(WRONG, thread="<unnamed>") + panic(REFUSED, line=2)),
        cargo(panic(WRONG, thread="<unnamed>") + f"Error: {REFUSED}"),
        f"FAILED a.py::test_a - TypeError: {WRONG}\n1 failed in 0.1s\nFAILED a.py::test_a - OSError: {REFUSED}\n1 failed in 0.2s",
        mocha(f"Error: {WRONG}") + mocha(f"Error: {REFUSED}"),
        f"Failed tests:\n\n✖ a (1ms)\n  Error: {WRONG}\n✖ a (1ms)\n  Error: {REFUSED}",
        f"error: {WRONG}\n      at <anonymous> (a.js:3:1)\nerror: {REFUSED}\n      at <anonymous> (a.js:9:1)\n(fail) a [1ms]",
        f"{'-' * 78}\nFAIL: Cart.Pays\n{WRONG}\n{'-' * 78}\nFAIL: Cart.Pays\n{REFUSED}\n{'=' * 78}",
    ],
    ids=[
        "two crates",
        "doctests",
        "two panics",
        "an Err",
        "pytest twice",
        "Mocha twice",
        "node's dots",
        "Bun",
        "Robot's dots",
    ],
)
def test_a_flake_does_not_hide_its_namesake(output):
    assert messages(output) == [WRONG, REFUSED]


def test_a_thread_that_only_passes_a_panic_on_is_no_second_cause():
    joined = panic("called `Result::unwrap()` on an `Err` value: Any { .. }", line=2)
    assert messages(cargo(panic(WRONG, thread="<unnamed>") + joined)) == [WRONG]


@pytest.mark.parametrize(
    ("message", "count"),
    [("called `Result::unwrap()` on an `Err` value: Any { .. }", 2), ("Once instance has previously been poisoned", 1)],
)
def test_a_panic_that_only_follows_another_is_one_cause_if_they_share_that(message, count):
    output = "".join(cargo(panic(message, thread=test), test=test) for test in "ab")
    assert len({each.fingerprint for each in causes(step(output))}) == count


def test_a_syntax_error_is_one_cause_for_the_files_that_load_it():
    died = "/app/lib.js:1\nlet = = 1\n    ^\nSyntaxError: Unexpected token\n    at /app/{0}:1:1\nNode.js v20\n✖ {0} (9ms)\n"
    listed = "✖ {} (9ms)\n  'test failed'\n"
    files = ("a.test.js", "b.test.js")
    found = causes(step("".join([*map(died.format, files), "✖ failing tests:\n\n", *map(listed.format, files)])))
    assert [each.location.path for each in found] == ["lib.js", "lib.js"]
    assert found[0].fingerprint == found[1].fingerprint


def test_the_output_of_a_passing_rust_test_after_a_failed_one_is_no_cause():
    shown = f"successes:\n\n---- u stdout ----\n{panic(REFUSED, 'u')}\nsuccesses:\n    u\n\ntest result: ok. 1 passed"
    assert messages(cargo(panic(WRONG)) + shown) == [WRONG]


def test_a_numbered_list_in_a_message_of_mocha_names_no_tests():
    listing = "Error: invalid:\n  1) no name\n  2) no age"
    assert [each.test for each in causes(step(mocha(listing, f"Error: {REFUSED}")))] == ["pays", "pays"]


def test_a_subtest_on_a_worker_is_one_failure():
    mention = "SUBFAILED(i=1) a.py::test_a"
    found = causes(step(f"[gw0] [100%] {mention}\n{mention} - AssertionError: 1 != 0\n1 failed in 0.1s"))
    assert [each.test for each in found] == ["a.py::test_a (i=1)"]


@pytest.mark.parametrize(("frame", "count"), [("TestHook.run", 1), ("Test.run", 3)])
def test_tests_that_a_failed_hook_cancelled_share_its_cause(frame, count):
    cancelled = "".join(f"✖ {name}\n  'test did not finish before its parent and was cancelled'\n" for name in "ab")
    suite = f"✖ db (2ms)\n  Error: no database\n      at {frame} (node:internal/test_runner/test:7:2)"
    found = causes(step(f"✖ failing tests:\n\n{cancelled}{suite}"))
    assert [each.test for each in found] == ["a", "b", "db"]
    assert len({each.fingerprint for each in found}) == count


@pytest.mark.parametrize(
    "output",
    [
        "ℹ {}\n✖ a.js (9ms)\n  'test failed'\n✖ failing tests:\n\n✖ a.js (9ms)\n  'test failed'",
        "# {}\n# Subtest: a.js\nnot ok 1 - a.js\n  ---\n  exitCode: 1\n  error: 'test failed'\n  ...",
    ],
    ids=["spec", "TAP"],
)
def test_an_error_after_its_test_ended_is_the_title(output):
    late = (
        'Error: Test "a" generated asynchronous activity after the test ended. This activity created the error '
        '"TypeError: no till" and would have caused the test to fail, but instead triggered an uncaughtException event.'
    )
    assert [(each.error, each.message) for each in causes(step(output.format(late)))] == [("TypeError", "no till")]


def test_the_tap_of_ava_gives_what_was_thrown_or_asserted():
    thrown = "    details:\n      'Error thrown in test:': |-\n        TypeError {\n          message: 'no till',\n        }\n    message: Error thrown in test"
    asserted = "    assertion: t.is()\n    message: ''"
    output = "".join(f"not ok 1 - a\n  ---\n    name: AssertionError\n{each}\n  ...\n" for each in (thrown, asserted))
    assert messages(output) == ["no till", "t.is() failed"]


def test_the_generated_values_of_one_catch2_test_do_not_cover_for_another_test():
    report = f"{'-' * 79}\ngen\n{'-' * 79}\nc.cc:9: FAILED:\n  REQUIRE( i == 0 )\n\n"
    found = messages(f"{report * 2}{'=' * 79}\ntest cases: 2 | 2 failed\nassertions: 3 | 1 passed | 2 failed")
    assert found == ["REQUIRE( i == 0 )", "The log does not show 1 failed test that the runner counted"]


@pytest.mark.parametrize(
    ("output", "case"),
    [
        (
            "TypeError: no till\n      at <anonymous> (a.js:2:1)\n(fail) cart > total > adds [1ms]",
            '<testcase name="adds" classname="total &gt; cart" file="a.js" assertions="0">'
            "<failure>TypeError: no till\n      at a.js:2:1</failure></testcase>",
        ),
        (
            f"{'-' * 79}\npays\n  twice\n{'-' * 79}\nc.cc:9: FAILED:\n  CHECK( paid )\n\n{'=' * 79}\nassertions: 1 | 1 failed",
            '<testcase name="pays/twice" classname="c.global"><failure>FAILED:\n  CHECK( paid )\nat c.cc:9</failure></testcase>',
        ),
        (
            'unknown location(0): fatal error: in "pays": std::runtime_error: no till',
            '<testcase name="pays"><error>UNCAUGHT EXCEPTION:\n- line: 0\n\nEXCEPTION STACK TRACE: ---\nstd::runtime_error: no till\n---</error></testcase>',
        ),
    ],
    ids=["Bun", "Catch2", "Boost"],
)
def test_a_log_and_its_xml_give_one_fingerprint(output, case):
    (logged,), (reported,) = causes(step(output)), from_xml(f"<testsuite>{case}</testsuite>")
    assert logged.fingerprint == reported.fingerprint
