"""What `xcodebuild` or `swift test` says of a test beside its assertions, which are rows of `formats.py`."""

import re
from collections.abc import Iterator
from itertools import islice

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Frame, line_number, named, recovered
from flaketriage.extract.runners import tallies
from flaketriage.patterns import pattern

_RESTARTING = "Restarting after unexpected exit"
TRIGGERS = (
    *("' failed on '", "' failed (", " unexpected) in "),
    *(_RESTARTING, ": Fatal error", ": Precondition failed", ": Assertion failed"),
)

_IN_PARALLEL = pattern(r"Test case '(?:-\[)?(?P<scope>\w++)[ ./](?P<name>\w++)[^']*+' failed on '")
_VERDICT = pattern(r"(?P<case>Test Case '(?:-\[(?:\w++\.)?)?(?P<scope>\w++)[ .](?P<name>.+?)\]?') failed \(")
_TALLY = pattern(r"\s*+Executed \d++ tests?, with (?:\d++ tests? skipped and )?(\d{1,9}) failures? \(")
_DIED = pattern(rf"{_RESTARTING}[^;]*? in (?:-\[)?(?P<scope>\w++)[ ./](?P<name>\w++)")
_TRAP = pattern(r"(?P<file>[^:]++):(?P<line>\d++): (?P<said>(?:Fatal error|Precondition failed|Assertion failed).*)")
_STARTED = pattern(r"Test Case '(?:-\[(?:\w++\.)?)?(?P<scope>\w++)[ .](?P<name>\w++)\]?' started")
_LAST_WORDS = 30  # lines
_LONGEST_TRY = 5000  # lines


class _Memory:
    def __init__(self) -> None:
        self.counted = 0  # failed checks, by the highest tally so far
        self.failed_for_good: set[str] = set()  # no pass in another module, or on another device, makes up for these


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, which is all that a parallel run prints; a tally; or the death of the process that ran a test."""
    text, memory = hit.text[: search.LONGEST_MATCHED], cursor.step.memory(_Memory)
    if verdict := _IN_PARALLEL.match(text):
        memory.failed_for_good.add(_test(verdict))
        yield named(_test(verdict), hit.number, text)
    elif verdict := _VERDICT.match(text):
        yield from _failed_try(hit, verdict, cursor)
    elif tally := _TALLY.match(text):
        if (count := int(tally[1])) > memory.counted:  # each suite counts those of the suites within it again
            yield tallies.of(count - memory.counted, hit.number, text)
            memory.counted = count
    elif died := _DIED.search(text):
        test = _test(died)
        memory.failed_for_good.add(test)
        crash = Failure(died[0], text, hit.number, test=test, category="crash")
        before = _of_last_test(hit, cursor)
        for at, last in search.matches(_TRAP, before)[-1:]:
            crash = _trapped(last, hit.number - len(before) + at, test)._replace(excerpt=quoted([last[0], text]))
        yield crash
    elif (trap := _TRAP.match(text)) and trap["file"].endswith(".swift"):
        before = _of_last_test(hit, cursor)
        if started := _STARTED.match(search.text_at(before, 0)):
            yield _trapped(trap, hit.number, _test(started)).under(started.string)


def _test(found: re.Match[str]) -> str:
    return f"{found['scope']}.{found['name']}"


def _failed_try(hit: Line, verdict: re.Match[str], cursor: Cursor) -> Iterator[Failure]:
    """Name the test, and say so if it passes when it is tried again."""
    test, failed_for_good = _test(verdict), cursor.step.memory(_Memory).failed_for_good
    yield named(test, hit.number, hit.text)
    if not _starts_again(verdict["case"], cursor.next_line()):
        failed_for_good.add(test)
    elif test not in failed_for_good and _next_try_is_a_last_pass(verdict["case"], cursor):
        yield recovered(test, hit.number)


def _starts_again(case: str, line: str) -> bool:
    return line.startswith(f"{case} started (Iteration ")


def _next_try_is_a_last_pass(case: str, cursor: Cursor) -> bool:
    """A retry stops at a pass. Where a test is repeated even after one, any failed try fails the run."""
    lines = islice(cursor.ahead(), 1, _LONGEST_TRY)
    verdict = next(filter(search.starting("Test Case '"), lines), "")
    return verdict.startswith(f"{case} passed (") and not _starts_again(case, next(lines, ""))


def _of_last_test(hit: Line, cursor: Cursor) -> list[str]:
    """Return the lines just above, from the last that names a test."""
    before = cursor.behind(hit.number, _LAST_WORDS)
    start = search.last(before, search.starting("Test Case '")) or 0
    return before[start:]


def _trapped(trap: re.Match[str], line: int, test: str) -> Failure:
    frame = Frame(trap["file"], line=line_number(trap["line"]))
    return Failure(trap["said"], trap[0], line, frame=frame, test=test, category="crash")
