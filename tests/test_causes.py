"""Which line is the cause, and which is only a wrapper, an echo or a tool's closing words."""

import subprocess
import sys

import pytest

import flaketriage
from tests.logs import causes, fingerprints, from_xml, output_of, read, sample, step

POST = "Post job cleanup.\nCleaning up orphan processes\n"
PIP_NOTICE = "##[error][notice] A new release of pip is available: 24.0 -> 25.0\n"
SET_UP = "Successfully set up CPython (3.12.1)\n"
ANT_REPORT = (
    "Testcase: shop.CartTest\nTest: loads() took 2 sec(s) FAILED: no rate\njava.lang.IllegalStateException: no rate\n"
    "\tat shop.Cart.load(Cart.java:3)\n\nTest: adds() took 7 milli sec(s)\nTests run: 2, Failures: 1"
)
ANT_FAILED = step("BUILD FAILED\n/app/build.xml:5: the suite did not pass", "ant test")
WENT_WRONG = (
    "* What went wrong:\nExecution failed for task ':app:{}'.\n> A failure occurred while executing a.Action\n   > {}\n"
    "* Try:\n> Run with --scan\n\nBUILD FAILED in 3s"
)
NO_THEME = "ERROR: /app/AndroidManifest.xml:5:9: AAPT: error: resource style/Shop not found."
BAD_STYLE = WENT_WRONG.format("checkstyleMain", "Checkstyle rule violations were found. See the report at: a.html")
UNUSED = "Cart.java:4:8: Unused import. [UnusedImports]"
HOOK = "lint....Failed\n- hook id: lint\n- exit code: 1\n- files were modified by this hook\n\n{}"

# The output, and the test and message of its one cause.
ONE_CAUSE = {
    "Ant's junitlauncher": (ANT_REPORT, "loads", "no rate"),
    "Android's resources": (WENT_WRONG.format("link", f"Android resource linking failed\n     {NO_THEME}\n"), None, NO_THEME),
    "Checkstyle": (f"[ant:checkstyle] [WARN] A.java:1: Long. [L]\n[ant:checkstyle] [ERROR] {UNUSED}\n\n{BAD_STYLE}", None, UNUSED),
    "a hook that mends only some": (HOOK.format("shop/cart.py:9:81: E501 Line too long"), None, "shop/cart.py:9:81: E501 Line too long"),
    "a hook that mends all": (HOOK.format("Fixing shop/cart.py"), None, "lint: files were modified by this hook"),
    "Wasmtime": ("Error: failed to run main module `a.wasm`\n\nCaused by:\n    0: failed to invoke command default\n    1: wasm trap: call stack exhausted", None, "wasm trap: call stack exhausted"),
    "a command in Ruby": ("Error:\nT#test_a:\nRuntimeError: rake command failed (1): rake seed\nrake aborted!\nNameError: no till\n/app/till.rb:2:in `open'\n    t.rb:5:in `test_a'", "T#test_a", "no till"),
    "a command in JavaScript": ("Run\n FAIL  a.test.js > tags\nError: Command failed: git tag v1\nfatal: tag 'v1' already exists\n ❯ a.test.js:3:4", "a.test.js > tags", "fatal: tag 'v1' already exists"),
    "Maven, with times": (
        "Scanning for projects\n" * 50
        + "812 [ERROR] Tests run: 1, Failures: 0, Errors: 1, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! - in a.shop.CartTest\n"
        "812 [ERROR] loads  Time elapsed: 0.1 s  <<< ERROR!\njava.lang.IllegalStateException: no rate\n\tat a.shop.Cart.load(Cart.java:3)\n\n"
        "901 [ERROR] Tests run: 1, Failures: 0, Errors: 1, Skipped: 0\n902 [ERROR] Failed to execute goal a:b:1:test on project shop: There are test failures.\n"
        "902 [ERROR] Please refer to /app/target/surefire-reports for the individual test results.\n902 [ERROR] -> [Help 1]\n" + "    at a.B.run (B.java:1)\n" * 30,
        "a.shop.CartTest.loads", "no rate",
    ),
    "pytest, indented by a script": (
        "Counting the tests\n  ______ ERROR collecting tests/test_a.py ______\n  tests/test_a.py:1: in <module>\n      import till\n"
        "  E   ModuleNotFoundError: No module named 'till'\n  ==== 1 error in 0.10s ====\nCounted: 0",
        "tests/test_a.py", "No module named 'till'",
    ),
}  # fmt: skip


@pytest.mark.parametrize("row", ONE_CAUSE.values(), ids=ONE_CAUSE)
def test_one_cause(row):
    assert [(each.test, each.message) for each in causes(step(row[0], "./ci"))] == [row[1:]]


@pytest.mark.parametrize(
    ("name", "closing"),
    [
        ("julia/failures.log", "ERROR: LoadError: Package Shop errored during testing"),
        ("testthat/check.log", "Error: Error: R CMD check found ERRORs\nExecution halted"),
    ],
)
def test_the_closing_words_of_a_package_tool_are_no_second_cause(name, closing):
    assert fingerprints(step(output_of(sample(name)) + closing)) == fingerprints(sample(name))


def test_django_gives_one_cause_in_parallel_or_not():
    assert fingerprints(sample("django/parallel.log")) == fingerprints(sample("django/serial.log"))


def test_surefire_2_names_the_class_as_its_xml_does():
    trace = "org.opentest4j.AssertionFailedError: no total\n\tat a.shop.CartTest.adds(CartTest.java:3)\n"
    log = (
        "[ERROR] Tests run: 1, Failures: 1, Time elapsed: 0.1 s <<< FAILURE! - in a.shop.CartTest\n"
        f"[ERROR] adds  Time elapsed: 0.1 s  <<< FAILURE!\n{trace}"
    )
    xml = f'<testsuite><testcase name="adds" classname="a.shop.CartTest"><failure>{trace}</failure></testcase></testsuite>'
    assert fingerprints(step(log)) == [each.fingerprint for each in from_xml(xml)]


def action(name, output):
    return f"##[group]Run {name}\nwith:\n  path: .\n##[endgroup]\n{output}{POST}"


def test_what_the_installer_of_python_says_fails_no_step_that_set_it_up():
    assert read(action("actions/setup-python@v5", PIP_NOTICE + SET_UP)).shows_pass


@pytest.mark.parametrize(
    "text",
    [
        action("actions/setup-python@v5", PIP_NOTICE),
        action("actions/setup-python@v5", f"{PIP_NOTICE}{SET_UP}##[error]No file matched requirements.txt\n"),
        action("acme/deploy@v1", f"##[error]no key\n{SET_UP}"),
    ],
)
def test_any_other_error_of_an_action_fails_it(text):
    assert causes(text)
    assert not read(text).shows_pass


def test_the_commands_of_an_action_are_no_prefix():
    commands = "".join(f"[command]/usr/bin/git config --local user.{key} x\n" for key in "abcdef")
    error = "Can't find 'action.yml' under '/app/setup'"
    assert [each.message for each in causes(action("acme/get@v1", f"{commands}##[error]{error}\n"))] == [error]


@pytest.mark.parametrize(
    ("command", "tests"),
    [
        ("cat reports/*.txt", [None, "loads"]),
        ("grep -l FAILED reports/*.txt | xargs cat", [None, "loads"]),
        ("ant test-optional | tail", [None]),
    ],
)
def test_a_later_step_names_the_failed_tests_only_if_it_just_prints_their_reports(command, tests):
    assert [each.test for each in causes(ANT_FAILED + step(ANT_REPORT, command, status=0) + POST)] == tests


def test_reports_that_a_green_job_prints_fail_nothing():
    assert read(step(ANT_REPORT, "cat reports/*.txt", status=0) + POST).shows_pass


def playwright(*tries, file="a.spec.js"):
    body = "\n    Retry #1 ───\n\n".join(f"    Error: {each}\n        at /app/{file}:3:4\n" for each in tries)
    return step(f"Running\n  1) {file}:1:1 › pays\n\n{body}")


def test_a_server_that_the_browser_cannot_reach_is_one_cause():
    refused = "page.goto: net::ERR_CONNECTION_REFUSED at http://{}"
    cart = fingerprints(playwright(refused.format("shop:80/cart")))
    assert cart == fingerprints(playwright(refused.format("shop:80/till"), file="b.spec.js"))
    assert cart != fingerprints(playwright(refused.format("bank:80/cart")))


def test_the_values_of_a_matcher_are_shown_and_are_neither_a_symptom_nor_a_second_cause():
    check = "expect(received).toBe(expected)\n\n    Expected: 200\n    Received: {}"
    (cause,) = causes(playwright(check.format("connect ECONNREFUSED"), check.format(404)))
    assert cause.message == "expect(received).toBe(expected) Expected: 200 Received: connect ECONNREFUSED"
    assert cause.category == "assertion"


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("/home/runner/work/the-corner-shop/the-corner-shop/src/cart.c", "src/cart.c"),
        ("D:\\a\\the-corner-shop\\the-corner-shop\\src\\cart.c", "src/cart.c"),
        ("modules/checkout/src/main/native/org/shop/checkout/cart.c", "…/cart.c"),
    ],
)
def test_a_long_path_leaves_room_in_the_title_for_the_error(path, shown):
    said = ":3:5: error: too few arguments to function 'add_to_the_cart'"
    assert [each.title for each in causes(step(path + said))] == [shown + said]


@pytest.mark.parametrize(
    ("first", "other"),
    [("def test_it(shop):\n    pass\n", "def test_it(cart):\n    pass\n"), ("import shopx\n", "import cartx\n")],
    ids=["fixture", "module"],
)
def test_one_missing_thing_is_one_cause_for_all_the_files_that_need_it(tmp_path, first, other):
    for name, source in {"a": first, "b": first, "c": other}.items():
        (tmp_path / f"test_{name}.py").write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--junitxml=report.xml"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60).stdout
    a, b, c = (each.fingerprint for each in causes(step(output, "pytest")))
    assert a == b != c
    assert [each.fingerprint for each in flaketriage.explain(tmp_path / "report.xml")] == [a, b, c]
