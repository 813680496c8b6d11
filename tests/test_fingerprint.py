"""One fingerprint for one cause."""

import pytest

from flaketriage.extract.failure import Failure, Frame
from flaketriage.fingerprint import to_finding
from flaketriage.model import testids
from tests.logs import causes, raising, step


def fingerprint(text):
    (cause,) = causes(text)
    return cause.fingerprint


def test_one_helper_is_one_cause_for_all_its_tests():
    assert fingerprint(raising("KeyError: 'a'", "test_one")) == fingerprint(raising("KeyError: 'a'", "test_two[x]"))
    assert fingerprint(raising("KeyError: 'a'")) != fingerprint(raising("KeyError: 'a'", function="load"))


def test_an_assertion_belongs_to_its_test_and_expression():
    def asserting(test, expression, values):
        return fingerprint(
            step(f"____ {test} ____\ntests/test_a.py:4: in {test}\n    {expression}\nE   assert {values}")
        )

    first = asserting("test_a", "assert x == y", "1 == 2")
    assert first == asserting("test_a", "assert x == y", "'p' == 'q'")
    assert first not in (asserting("test_b", "assert x == y", "1 == 2"), asserting("test_a", "assert z", "1 == 2"))


def test_a_trimmed_stack_splits_no_cause_that_has_its_own_words():
    def wrapped(error, message, function):
        shown = f"Caused by: {error}: {message}"
        return to_finding(Failure(message, shown, error=error, frame=Frame("A.java", function)), "cause").fingerprint

    own = ("java.lang.IllegalStateException", "the journal is already closed")
    general = ("java.lang.IndexOutOfBoundsException", "Index 1 out of bounds for length 1")
    assert wrapped(*own, "post") == wrapped(*own, "testPosts")
    assert wrapped(*general, "post") != wrapped(*general, "load")


def test_a_kill_is_one_cause_whichever_test_it_hits():
    def killed(test):
        return fingerprint(step(f"tests/a.py::{test} ", status=137))

    assert killed("test_one") == killed("test_two")


def test_a_service_that_is_down_is_one_cause_for_every_package():
    def down(package, host):
        return fingerprint(step(f"ERROR: 503 Server Error for url: https://{host}/{package}/"))

    assert down("six", "a.example") == down("rich", "a.example") != down("six", "b.example")


@pytest.mark.parametrize(
    ("logged", "in_xml"),
    [
        ("tests/test_a.py::TestCart::test_adds[a.b]", "tests.test_a.TestCart.test_adds[a.b]"),
        ("cart › adds prices", "cart adds prices"),
        ("test/a.test.ts > cart > adds", "cart > adds"),
        ("CartTest.adds", "com.example.CartTest.adds()"),
        ("Cart adds", "[It] Cart adds"),
    ],
)
def test_spellings_of_one_test_share_a_key(logged, in_xml):
    assert testids.key(logged) == testids.key(in_xml)
