"""Runners whose reports need no more than a heading that names the test, and an end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.failure import Failure
from flaketriage.patterns import pattern


class Format(NamedTuple):
    """How one runner lays out a report."""

    triggers: tuple[str, ...]
    heading: re.Pattern[str]  # its group `test` is the id
    ends: re.Pattern[str]
    has_two_lines: bool = False  # in its heading, which then starts with its trigger


FORMATS = {
    "minitest": Format(
        ("#test_",),
        pattern(r"(?P<test>[\w:]++#test_[^\[]*?)(?: \[[^\]]++\])?:\s*+$"),
        pattern(
            r"\s*+(?:\d++\) )?(?:Failure|Error|Skipped):$|\d++ (?:runs|tests), |(?:bin/)?(?:rails )?test |Finished in"
        ),
    ),
    "PHPUnit": Format(
        ("Test::", "Tests::", "_test::", "_tests::test", "TestCase::"),
        pattern(r"\d++\) (?P<test>[\w\\]++::\w++(?: with data set (?:#\d++|\"[^\"]*+\"))?)"),
        pattern(r"\d++\) |--$|FAILURES!|ERRORS!|OK, but|There (?:was|were) \d"),
    ),
    "Pest and Laravel": Format(
        ("FAILED  ",),
        pattern(r"\s*+FAILED  (?P<test>[\w\\]++ > .*?)(?:  ++[\w\\]*+)?\s*+$"),
        pattern(r"\s*+(?:─{20}|Tests: {2})|The following (?:exception|errors) occurred"),
    ),
    "ExUnit": Format(
        (") test ", ") doctest "),
        pattern(r"\s++\d++\) (?P<test>(?:doc)?test .* \([\w.]++\))\s*+$"),
        pattern(r"\S|\s++\d++\) "),
    ),
    "ScalaTest": Format(
        ("*** FAILED ***",),
        pattern(r"(?:\[info\] )?\s*+- (?P<test>.*) \*\*\* FAILED \*\*\*"),
        pattern(r"(?!(?:\[info\] )?  ++[^\s-])"),
    ),
    "Karma": Format(
        (" FAILED\n", " FAILED\r"),
        pattern(r"(?:[A-Za-z]++ )++[\d.]++ \([^)]*+\) (?P<test>.*) FAILED\s*+$"),
        pattern(r"\S"),
    ),
    "Ant": Format(
        ("Testcase: ",),
        pattern(r"Testcase: (?P<test>[^\s:]++)(?::| took .*\n)\s++(?:FAILED|Caused an ERROR)"),
        pattern(r"Testcase: |Test \S++ FAILED|Testsuite: |\s*+$"),
        has_two_lines=True,
    ),
    "JUnit's console launcher": Format(
        ("MethodSource [className",),
        pattern(r"\s++MethodSource \[className = '(?P<test>[^']++', methodName = '[^']++)'"),
        pattern(r"(?! {4}|$)"),
    ),
    "Test::More": Format(
        ("#   Failed test",),
        pattern(r"\s*+#   Failed test '(?P<test>.*)'"),
        pattern(r"(?!\s*+#)|\s*+# (?:  Failed test|Looks like)"),
    ),
}
TRIGGERS = (*(trigger for each in FORMATS.values() for trigger in each.triggers), "There was ", "There were ")

_PHPUNIT_LIST = pattern(r"There (?:was|were) \d++ (?:risky|skipped|incomplete|PHPUnit (?:test runner )?deprec|warning)")
_LONGEST_REPORT = 300


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a report in one of the `FORMATS`."""
    text = unannotated(hit.text)[: search.LONGEST_MATCHED]
    if _PHPUNIT_LIST.match(text):  # laid out like failures
        cursor.section(search.starting("--", "FAILURES!", "ERRORS!", "OK"))
    else:
        yield from _report(hit, text, cursor)


def _report(hit: Line, text: str, cursor: Cursor) -> Iterator[Failure]:
    for each in FORMATS.values():
        if heading := _heading(each, text, cursor):
            if "Skipped:" in cursor.line(hit.number - 1):
                return
            test = _test(heading["test"])
            lines = cursor.section(each.ends.match, limit=_LONGEST_REPORT)
            lines = [line.removeprefix("[info] ") for line in lines]  # as sbt relays them
            first_line = min(hit.number + 1, cursor.position)  # the heading, if it is all that there is
            for failure in stacks.diagnose_all(lines, test):
                yield failure.placed(first_line, test).under(hit.text)
            return


def _heading(layout: Format, text: str, cursor: Cursor) -> re.Match[str] | None:
    if layout.has_two_lines and text.startswith(layout.triggers):
        text = f"{text}\n{cursor.next_line()}"[: search.LONGEST_MATCHED]
    return layout.heading.match(text)


def _test(title: str) -> str:
    return title.replace("', methodName = '", ".").strip()
