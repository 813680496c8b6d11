"""Boost.Test, which reports a failure that was expected like any other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Frame, Standing, line_number
from flaketriage.extract.runners import formats, others
from flaketriage.patterns import pattern

TRIGGERS = formats.BOOST.triggers

_ALL_EXPECTED = "*** No errors detected"
_ENDS_RUN = pattern(r"\*\*\* (?:No errors|\d++ failure)|Running \d++ test cases?\.\.\.")
_CASE_PASSED = pattern(r"\s++Test case \"([^\"]++)\" has passed with:")  # under `--report_level=detailed`
_PART = pattern(r"- (file|line|message) *+: (.*)")
_LONGEST_RUN = 5000  # lines from a program's first failure to its end


class _Run(NamedTuple):
    """What the rest of one program's output says of its failures."""

    length: int
    has_passed: bool
    passed_tests: set[str]

    def forgives(self, test: str) -> bool:
        """Tell whether all the failed checks of this test were expected."""
        return self.has_passed or test in self.passed_tests


class _Memory:
    looked_ahead_to = 0
    run = _Run(0, has_passed=False, passed_tests=set())


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed check. It was expected if its test or its program goes on to pass."""
    heading = formats.BOOST.heading.match(unannotated(hit.text)[: search.LONGEST_MATCHED])
    if not heading:
        return
    memory = cursor.step.memory(_Memory)
    if hit.number > memory.looked_ahead_to:
        memory.run = _rest_of_run(islice(cursor.ahead(), _LONGEST_RUN))
        memory.looked_ahead_to = hit.number + memory.run.length
    standing = Standing.ALLOWED if memory.run.forgives(heading["test"]) else Standing.FAILED
    for failure in others.read(formats.BOOST, heading, []):
        yield failure.shifted(hit.number)._replace(standing=standing)


def all_in(lines: Sequence[str]) -> Iterator[Failure]:
    """Yield the failed checks in the output of one program."""
    headings = search.matches(formats.BOOST.heading, lines)
    if not headings:
        return
    first = headings[0][0]
    run = _rest_of_run(lines[first:])
    for at, heading in headings:
        if at >= first + run.length or not run.forgives(heading["test"]):
            yield from (each.shifted(at) for each in others.read(formats.BOOST, heading, []))


def read_report(lines: Sequence[str]) -> Failure | None:
    """Read a failed check or an exception as the XML holds it, with each part under its label."""
    if search.text_at(lines, 0) == "UNCAUGHT EXCEPTION:":
        return _uncaught(lines)
    if search.text_at(lines, 0) != "ASSERTION FAILURE:":
        return None
    parts = {found[1]: found[2] for _, found in reversed(search.matches(_PART, lines))}
    frame = Frame(parts.get("file", ""), line=line_number(parts.get("line")))
    return Failure(parts.get("message", ""), quoted(lines), frame=frame, assertion=True)


def _uncaught(lines: Sequence[str]) -> Failure | None:
    heading = search.first(lines, search.starting("EXCEPTION STACK TRACE:"))
    if heading is None:
        return None
    return formats.BOOST.read([search.text_at(lines, heading + 1)], "")[0]._replace(excerpt=quoted(lines))


def _rest_of_run(lines: Iterable[str]) -> _Run:
    passed_tests: set[str] = set()
    length = 0
    for length, line in enumerate(lines, 1):
        if _ENDS_RUN.match(line):
            return _Run(length, line.startswith(_ALL_EXPECTED), passed_tests)
        if passed := _CASE_PASSED.match(line[: search.LONGEST_MATCHED]):
            passed_tests.add(passed[1])
    return _Run(length, has_passed=False, passed_tests=passed_tests)
