"""A log gives the same findings in any dress: behind a prefix, indented, relayed, or copied from the web page."""

import codecs
import json
import random
import re

import pytest

from flaketriage.errors import UnreadableError
from flaketriage.extract.lines import text
from tests import expected
from tests.logs import causes, findings, output_of, raising, read, step


def plain(path):
    lines = text.unstamped_lines(b"".join(text.blocks([path.read_bytes()])))
    return "\n".join(line.rpartition("\r")[2] for line in lines)


LOGS = {path.name: plain(path) for path in expected.ALL if path.suffix == ".log"}
TESTS = "collected 1 item\n\n" + output_of(raising("KeyError: 'price'"))
GO = "--- FAIL: TestAdd (0.01s)\n    a_test.go:3: wrong sum\nFAIL\nFAIL\ta.b/shop\t0.01s\n"
POST = "Post job cleanup.\nCleaning up orphan processes\n"

# `{s}` is a count of seconds, and `{n}` the line's number.
PREFIXES = [
    *("2026-03-04T05:06:{s}.1234567Z ", "[2026-03-04 05:06:{s}] ", "[2026-03-04T05:06:{s}.123Z] ", "05:06:{s}  "),
    *("Wed, 04 Mar 2026 05:06:{s} GMT ", "Mar  4 05:06:{s} build-7 ci[812]: ", "2026/03/04 05:06:{s} ", "[{n:8.3f}] "),
    *("2026-03-04T05:06:{s}.123456Z 01O ", "2026-03-04T05:06:{s}.1+01:00 stdout F ", "17726{n:05}.25 ", "{n:6}\t"),
    *(
        "    ",
        "  ",
        "\t",
        "> ",
        "│ ",
        "tests  | ",
        "[pod/shop-7d9f/app] ",
        "app[web.1]: ",
        "#12 {n}.5 ",
        "[CI/test]   | ",
    ),
    *("    default: ", "(ci) ", "runner-3> ", "05:06:{s} tests-1  | [unit] ", "05:06:{s} - "),
    "test (3.12)\tUNKNOWN STEP\t2026-03-04T05:06:{s}.1234567Z ",
    "2026-03-04T05:06:{s}.1234567Z tests  | ",
]


def behind(prefix, log):
    lines = log.removesuffix("\n").split("\n")
    return "".join(f"{prefix.format(s=f'{n % 60:02}', n=n)}{line}\n" for n, line in enumerate(lines, 1))


def identities(log):
    return [(each.role, each.test, each.fingerprint) for each in findings(log) if each.role != "noise"]


@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_prefix_on_every_line_changes_no_finding(prefix):
    for name in random.Random(prefix).sample(sorted(LOGS), 12):
        assert findings(behind(prefix, LOGS[name])) == findings(LOGS[name]), name


@pytest.mark.parametrize("prefix", [each for each in PREFIXES if "STEP" not in each])
def test_a_prefix_on_one_steps_output_changes_no_cause(prefix):
    assert causes(step(behind(prefix, TESTS.strip()))) == causes(step(TESTS))


@pytest.mark.parametrize(
    "mark", ["packages/cart test: ", ". test: ", "@shop/cart:test:unit: ", "web-1  | ", "#9 1.20 "]
)
def test_a_known_relay_need_only_mark_a_few_lines(mark):
    chatter = "".join(
        f"{word} is ready\n" for word in ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    )
    assert causes(step(chatter + behind(mark, GO))) == causes(step(chatter + GO)) != []


@pytest.mark.parametrize("wrap", [str, step], ids=["bare", "in a step"])
@pytest.mark.parametrize(
    ("tests", "database"), [("tests  | ", "db     | "), ("app-1  | ", "app-2  | "), ("[0] ", "[1] ")]
)
@pytest.mark.parametrize("output", [TESTS, GO], ids=["pytest", "go"])
def test_interleaved_sources_are_read_apart(wrap, tests, database, output):
    lines = [f"{tests}{line}\n{database}LOG:  checkpoint {number}\n" for number, line in enumerate(output.split("\n"))]
    log = wrap("".join(lines))
    assert identities(log) == identities(step(output))
    assert log.split("\n")[causes(log)[0].line - 1].startswith(tests)


def test_one_source_under_varying_names_is_read_in_order():
    rng = random.Random(1)
    log = "".join(f"[{rng.choice(['main', 'pool'])}] {line}\n" for line in TESTS.split("\n"))
    assert identities(log) == identities(TESTS)


@pytest.mark.parametrize(
    "output",
    [
        "".join(f"src/a.py:{number}:1: error: no name {number}\n" for number in range(1, 9)),
        "".join(f"FAILED tests/test_a.py::test_{name} - KeyError\n" for name in "abcdef"),
        "npm ERR! code E404\nnpm ERR!\nnpm ERR! 404 Not Found - GET https://registry.example/left\n",
        "[INFO] Building\n[INFO] \n[INFO] Compiling\n[ERROR] /src/A.java:[3,1] cannot find symbol\n",
        "go: downloading a.b/c v1\ngo: downloading a.b/d v1\ngo: a.b/e@v1: invalid version: unknown revision\n",
    ],
)
def test_output_whose_lines_look_alike_is_left_alone(output):
    cause = causes(step(output))[0]
    assert set(cause.excerpt.split("\n")) <= {*map(str.rstrip, output.split("\n")), "…"}


def web_page(log, margin=""):
    """As copied from the job's page, which shows no markers and may indent what a group holds."""
    log = re.sub(
        r"(?s)(?<=\n)(?:(?!##\[).)*?(?=##\[endgroup\]\n)", lambda group: re.sub(r"(?m)^(?=.)", margin, group[0]), log
    )
    return log.replace("##[endgroup]\n", "").replace("##[group]", "").replace("##[error]", "Error: ")


ACTION = "##[group]Run acme/deploy@v2\nwith:\n  region: north\n##[endgroup]\nDeploying\n"
PAGES = {
    "tests": step(TESTS, "pytest"),
    "a step that was passed": step(TESTS, "pytest || true", status=0)
    + step("fatal: no tag", "echo 'error: x'\ngit describe"),
    "a problem matcher": step(GO.replace("    a_test", "##[error]    a_test")),
    "a crash": step("==== 3 passed in 0.10s ====", status=139),
    "an action": ACTION + "##[error]The region north does not exist\n",
    "a time limit": step("test slow has been running for over 60 seconds", status=0)
    + "##[error]The action 'T' has timed out after 5 minutes.\n",
    "an action with no inputs": "##[group]Run acme/deploy@v2\n##[endgroup]\n##[error]Input required: name\n",
    "green": ACTION + step("Error: survived\nfine", status=0),
}


@pytest.mark.parametrize("margin", ["", "  "])
@pytest.mark.parametrize("prefix", ["", "Wed, 04 Mar 2026 05:06:{s} GMT "])
@pytest.mark.parametrize("log", PAGES.values(), ids=PAGES)
def test_a_copy_from_the_web_page_changes_no_cause(log, prefix, margin):
    copy = behind(prefix, web_page(log + POST, margin))
    assert identities(copy) == identities(log + POST)
    assert read(copy).shows_pass == read(log + POST).shows_pass


@pytest.mark.parametrize(
    "opening", [b"\0", b"x\0", "сборка идёт\n".encode("cp1251") * 400, "\ue0b0 main \ue0a0\n".encode() * 400]
)
def test_stray_bytes_change_no_cause(opening):
    assert identities(opening + b"\n" + step(TESTS).encode()) == identities(step(TESTS))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_names_the_encoding(encoding):
    assert findings(step(TESTS).encode(encoding)) == findings(step(TESTS))


def test_utf_16_without_a_mark_is_refused():
    with pytest.raises(UnreadableError, match="UTF-16 without a byte-order mark"):
        findings(step(TESTS).encode("utf-16-le"))


def test_a_job_that_gh_prints_cut_short_is_no_pass_for_the_next_ones_sake():
    cut = behind("test\tRun\t2026-03-04T05:06:{s}.1234567Z ", step("working", status=0))
    green = behind("lint\tRun\t2026-03-04T05:06:{s}.1234567Z ", step("fine", status=0) + POST)
    assert not read(cut + green).shows_pass
    assert read(green + green.replace("lint", "docs")).shows_pass


def test_dockers_json_lines_change_no_finding():
    stored = "".join(json.dumps({"log": f"\x1b[31m{line}\n", "stream": "stdout"}) + "\n" for line in TESTS.split("\n"))
    assert findings(stored) == findings(TESTS)


@pytest.mark.parametrize("mark", ["???", "?", *(codecs.BOM_UTF8.decode(page) for page in ("cp437", "cp850", "cp1252"))])
def test_a_byte_order_mark_that_a_console_has_garbled_hides_no_step(mark):
    stamped = behind("test\tRun tests\t2026-03-04T05:06:{s}.1234567Z ", step(TESTS))
    garbled = stamped.replace("\t2026", f"\t{mark}2026", 1)
    assert findings(garbled) == findings(stamped)
    assert findings(garbled)[0].command


def test_a_long_indented_report_at_the_end_of_a_step_is_no_prefix():
    def report(name, error, frames):
        stack = "".join(f"      at step{number} (/app/cart.js:{number + 1}:5)\n" for number in range(frames))
        return f"test at cart.test.js:3:1\n✖ {name} (1.2ms)\n  {error}\n{stack}"

    reports = [report("adds", "TypeError: no price", 2), report("syncs", "Error: read ECONNRESET", 60)]
    log = step("✖ failing tests:\n\n" + "\n".join(reports).rstrip())
    assert [(each.test, each.message) for each in causes(log)] == [("adds", "no price"), ("syncs", "read ECONNRESET")]


def test_a_tools_repeated_words_are_no_prefix():
    error = "cart.go:3:1: Error return value is not checked (errcheck)"
    openings = ("level=info by=paths Skipped", "level=info by=rules Skipped", "level=debug by=rules Found")
    chatter = [f"{opening} n{count} issues" for opening in openings for count in range(14)]
    (cause,) = causes(step("\n".join([f"##[error]{error}", *chatter, "Ran the linter v2"])))
    assert cause.message == error
