"""Which frame is blamed and where it lies, and which ids mean one test."""

import random

import pytest

from flaketriage.extract import stacks
from flaketriage.extract.stacks import frames
from flaketriage.model import testids

# An error that a general guard raised for `pay`, which is on line 7.
GUARDED = {
    "Python": 'Traceback (most recent call last):\n  File "/app/shop/cart.py", line 7, in pay\n    check_state(open)\n  File "/app/shop/util.py", line 2, in check_state\n    raise ValueError\nValueError',
    "JVM": "java.lang.IllegalStateException\n\tat a.util.Preconditions.positive(Preconditions.java:2)\n\tat shop.Cart.pay(Cart.java:7)",
    "JavaScript": "Error: Invariant failed\n    at invariant (/app/shop/util.js:2:1)\n    at Cart.pay (/app/shop/cart.js:7:1)",
    "Go": "panic: no row\n\ngoroutine 1 [running]:\na.b/shop.must(...)\n\t/app/shop/util.go:2\na.b/shop.pay()\n\t/app/shop/cart.go:7 +0x1",
    ".NET": "System.ArgumentNullException : no value\n   at Shop.Check.NotNull(Object o) in /app/shop/Check.cs:line 2\n   at Shop.Cart.pay() in /app/shop/Cart.cs:line 7",
    "Ruby": "Failure/Error: raise\n\nArgumentError:\n  no\n# ./shop/util.rb:2:in `ensure_not_nil'\n# ./shop/cart.rb:7:in `pay'",
}  # fmt: skip


@pytest.mark.parametrize("trace", GUARDED.values(), ids=GUARDED)
def test_a_guard_throws_for_its_caller(trace):
    place = frames.location(stacks.diagnose(trace.split("\n")).frame)
    assert (place.path.lower().partition(".")[0], place.line, place.function) == ("shop/cart", 7, "pay")


def test_a_check_that_knows_its_subject_is_no_guard():
    trace = GUARDED["Python"].replace("check_state", "check_stock")
    assert stacks.diagnose(trace.split("\n")).frame.function == "check_stock"


def test_a_check_that_is_given_nothing_is_no_guard():
    trace = GUARDED["Python"].replace("check_state(open)", "check_state()")
    assert stacks.diagnose(trace.split("\n")).frame.function == "check_state"


WAITING = {
    "Python": "tests/test_a.py:3: in test_pay\n    page.click(it)\nE   playwright._impl._errors.TimeoutError: Page.click: Timeout 300ms exceeded.\nE   Call log:\nE     - waiting for locator(\"#{}\")",
    "JVM": "com.microsoft.playwright.TimeoutError: Error {{\n  message='Timeout 300ms exceeded.\n}}\nCall log:\n- waiting for locator(\"#{}\")\n\tat a.T.pays(T.java:3)",
    "Cypress": "AssertionError: Timed out retrying after 4000ms: Expected to find element: `[data-cy={}]`, but never found it.\n    at Context.eval (a.cy.js:3:1)",
}  # fmt: skip


@pytest.mark.parametrize("trace", WAITING.values(), ids=WAITING)
def test_the_element_waited_for_is_part_of_the_cause(trace):
    assert "basket" in stacks.diagnose(trace.format("basket").split("\n")).identity


@pytest.mark.parametrize(
    "checkout",
    [
        "./",
        "/home/runner/work/shop/shop/",
        "file:///Users/runner/work/shop/shop/",
        "/__w/shop/shop/",
        "/opt/actions-runner/_work/shop/shop/",
        "D:\\a\\shop\\shop\\",
        "C:\\actions-runner\\_work\\shop\\shop\\",
        "/github/workspace/",
        "/builds/acme/shop/",
        "/home/vsts/work/1/s/",
    ],
)
def test_a_path_is_given_from_the_top_of_the_checkout(checkout):
    assert frames.relative(f"{checkout}src/work/cart.py") == "src/work/cart.py"


@pytest.mark.parametrize(
    ("one", "other", "is_one_name"),
    [
        ("[webkit] › a.spec.ts › cart › pays", "a.spec.ts > cart > pays", True),
        ('cart "before each" hook for "adds"', 'cart "before each" hook for "pays"', True),
        ("//shop:cart_test Cart.Adds", "Cart.Adds", True),
        ("tests/test_a.py::TestCart::test_add[1.5]", "TestCart.test_add", True),
        ('cart "before each" hook for "adds"', 'till "before each" hook for "adds"', False),
        ("parallel/test-tls-1.2", "parallel/test-ssl-1.2", False),
        ("a.T.adds_v1.2", "a.T.pays_v1.2", False),
        ("test/cart.js", "test/till.js", False),
        ("t/cart.t", "t/till.t", False),
        ("TestAdd/case_1", "TestAdd/case_2", False),
    ],
)
def test_names(one, other, is_one_name):
    assert (testids.name(one) == testids.name(other)) == is_one_name


def test_the_index_finds_what_comparing_with_each_would():
    chance = random.Random(1)
    ids = list({"::".join(chance.choices("abc", k=chance.randint(1, 4))) for _ in range(60)})
    index = testids.Index(ids)
    for test in ids:
        assert index.spellings(test) == [each for each in ids if testids.same_place(each, test)]
