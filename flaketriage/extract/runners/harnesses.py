"""`meson test`, Automake's `make check` and lit, which run each test as a program and judge it by how it ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.runners import programs, tallies
from flaketriage.extract.stacks import exits
from flaketriage.patterns import pattern

_AUTOMAKE_SUMMARY = "Testsuite summary for "
_AUTOMAKE_LOG = ".. contents:: :depth: 2"  # opens test-suite.log
_MESON_LIST = "Summary of Failures:"
_MESON_END = "Full log written to "
TRIGGERS = (
    *("s   exit status ", "s   killed by signal ", "s   (exit status ", " UNEXPECTEDPASS ", _MESON_LIST, _MESON_END),
    *(_AUTOMAKE_SUMMARY, _AUTOMAKE_LOG, "' FAILED *"),
)

_MESON = pattern(
    r"\s*+\d++/\d++ (?P<test>\S.*?\S) ++(?P<outcome>FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) ++[\d.]++s"
    r"(?:   \(?(?P<said>(?:exit status|killed by signal) (?P<number>\d++)(?:.* (?P<signal>SIG[A-Z]++))?))?"
)
_MESON_COUNT = pattern(r"(?:Fail|Unexpected Pass|Timeout): ++(\d{1,9})\s*+$")
_MESON_COUNTS = 8  # lines
_MESON_RULE = "―" * 20
_AUTOMAKE = pattern(r"(?P<outcome>X?FAIL|X?PASS|SKIP|ERROR): (?P<test>\S++)$")
_AUTOMAKE_FAILED = ("FAIL", "XPASS", "ERROR")
_AUTOMAKE_ENDED = pattern(r"[A-Z]++ \S++ \((exit status: (\d++))\)$")
_LIT = pattern(r"\*{20} TEST '(.*)' FAILED \*{20}$")
_LIT_OWN_WORDS = pattern(r"# (?!\|)|Exit Code: |Command Output |--$|RUN: at line |\+ ")
_LIT_DIFF = pattern(r"# \| (?:[!+-]|\*{3})")
_LOOK_BACK = 5000  # lines in which Automake's verdicts are looked for


class _Memory:
    def __init__(self) -> None:
        self.automake_backlog = Backlog(_LOOK_BACK)
        self.read_of_meson: set[str] = set()  # the tests whose verdicts have been read


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test's verdict and output, or Automake's summary or log."""
    text = hit.text[: search.LONGEST_MATCHED]
    memory = cursor.step.memory(_Memory)
    if verdict := _MESON.match(text):
        memory.read_of_meson.add(verdict["test"])
        yield from (each.shifted(hit.number) for each in _of_meson(verdict, _meson_output(cursor)))
    elif text == _MESON_LIST:
        lines = cursor.section(lambda line: line and not _MESON.match(line[: search.LONGEST_MATCHED]))
        for index, listed in search.matches(_MESON, lines):
            if listed["test"] not in memory.read_of_meson:
                yield from (each.shifted(hit.number + 1 + index) for each in _of_meson(listed, []))
    elif text.startswith(_MESON_END):
        counts = search.matches(_MESON_COUNT, cursor.behind(hit.number, _MESON_COUNTS))
        if count := sum(int(found[1]) for _, found in counts):
            yield tallies.of(count, hit.number, counts[0][1][0])
    elif text.startswith(_AUTOMAKE_SUMMARY):
        yield from _automake_verdicts(hit, cursor)
    elif text == _AUTOMAKE_LOG:
        lines = cursor.section(search.starting(_AUTOMAKE_SUMMARY, "make[", "make: "))
        yield from (each.shifted(hit.number + 1) for each in _in_automake_log(lines))
    elif heading := _LIT.match(text):
        lines = cursor.section(lambda line: line == "*" * 20)
        output = _of_the_last_run_line(lines)
        verdict_only = named(heading[1], 0, text, Standing.FAILED)
        yield from (each.shifted(hit.number) for each in _failures(verdict_only, output, ""))


def _of_the_last_run_line(lines: Sequence[str]) -> list[str]:
    """Blank lit's own words, the lines of a diff, and the `RUN:` lines that succeeded: it stops at one that fails."""
    start = search.last(lines, search.starting("# RUN: at line ")) or 0
    own = ["" if _LIT_OWN_WORDS.match(line) or _LIT_DIFF.match(line) else line for line in lines[start:]]
    return [""] * start + [line.removeprefix("# | ") for line in own]


def _failures(verdict: Failure, output: Sequence[str], status: str) -> Iterator[Failure]:
    """Yield what failed inside a program that ended with this exit code or signal."""
    death = None
    if exits.of_exit(status):
        death = signals.death(verdict, "test", status)
    return programs.failures(verdict, output, death)


def _of_meson(found: re.Match[str], output: Sequence[str]) -> Iterator[Failure]:
    verdict = named(found["test"], 0, found.string, Standing.FAILED)
    if found["outcome"] == "TIMEOUT":
        yield verdict._replace(message="TIMEOUT").as_time_limit()
    else:
        verdict = verdict._replace(message=found["said"] or found["outcome"])
        yield from _failures(verdict, output, found["signal"] or found["number"] or "")


def _meson_output(cursor: Cursor) -> list[str]:
    """Claim what `--print-errorlogs` shows, with Meson's own lines left blank."""
    opening = search.first(cursor.peek(3), search.holding(" ✀ "))
    if opening is None:
        return []
    cursor.claim(opening + 1)
    lines = cursor.section(search.starting(_MESON_RULE))
    return [""] * (opening + 1) + ["" if line in ("stdout:", "stderr:") else line for line in lines]


def _automake_verdicts(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Any script can print such lines, so they are only read once the summary shows whose they are."""
    lines = cursor.step.memory(_Memory).automake_backlog.take(cursor, hit.number)
    for index, verdict in search.matches(_AUTOMAKE, lines):
        if verdict["outcome"] in _AUTOMAKE_FAILED:
            yield named(verdict["test"], hit.number - len(lines) + index, verdict[0])


def _in_automake_log(lines: Sequence[str]) -> Iterator[Failure]:
    """Each test that did not pass has an underlined heading, its output, and a line that says how it ended."""
    headings = {at: found for at, found in search.matches(_AUTOMAKE, lines) if "===" in search.text_at(lines, at + 1)}
    for start, stop in pairwise([*headings, len(lines)]):
        if headings[start]["outcome"] not in _AUTOMAKE_FAILED:
            continue
        verdict, status = named(headings[start]["test"], 0, lines[start], Standing.FAILED), ""
        for at, ended in search.matches(_AUTOMAKE_ENDED, lines, start, stop)[-1:]:
            verdict, status, stop = verdict._replace(message=ended[1]), ended[2], at
        yield from (each.shifted(start) for each in _failures(verdict, ["", *lines[start + 2 : stop]], status))
