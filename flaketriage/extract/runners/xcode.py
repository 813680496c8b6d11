"""What `xcodebuild` or `swift test` says of a test beside its assertions, which are rows of `formats.py`."""

import re
from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Frame, line_number, named
from flaketriage.patterns import pattern

_RESTARTING = "Restarting after unexpected exit"
TRIGGERS = ("' failed on '", _RESTARTING, ": Fatal error", ": Precondition failed", ": Assertion failed")

_VERDICT = pattern(r"Test case '(?:-\[)?(?P<scope>\w++)[ ./](?P<name>\w++)[^']*+' failed on '")
_DIED = pattern(rf"{_RESTARTING}[^;]*? in (?:-\[)?(?P<scope>\w++)[ ./](?P<name>\w++)")
_TRAP = pattern(r"(?P<file>[^:]++):(?P<line>\d++): (?P<said>(?:Fatal error|Precondition failed|Assertion failed).*)")
_STARTED = pattern(r"Test Case '(?:-\[(?:\w++\.)?)?(?P<scope>\w++)[ .](?P<name>\w++)\]?' started")
_LAST_WORDS = 30  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, which is all that a parallel run prints, or the death of the process that ran a test."""
    text = hit.text[: search.LONGEST_MATCHED]
    if verdict := _VERDICT.match(text):
        yield named(f"{verdict['scope']}.{verdict['name']}", hit.number, text)
    elif died := _DIED.search(text):
        test = f"{died['scope']}.{died['name']}"
        crash = Failure(died[0], text, hit.number, test=test, category="crash")
        before = _of_last_test(hit, cursor)
        for at, last in search.matches(_TRAP, before)[-1:]:
            crash = _trapped(last, hit.number - len(before) + at, test)._replace(excerpt=quoted([last[0], text]))
        yield crash
    elif (trap := _TRAP.match(text)) and trap["file"].endswith(".swift"):
        before = _of_last_test(hit, cursor)
        if started := _STARTED.match(search.text_at(before, 0)):
            yield _trapped(trap, hit.number, f"{started['scope']}.{started['name']}").under(started.string)


def _of_last_test(hit: Line, cursor: Cursor) -> list[str]:
    """Return the lines just above, from the last that names a test."""
    before = cursor.behind(hit.number, _LAST_WORDS)
    start = search.last(before, search.starting("Test Case '")) or 0
    return before[start:]


def _trapped(trap: re.Match[str], line: int, test: str) -> Failure:
    frame = Frame(trap["file"], line=line_number(trap["line"]))
    return Failure(trap["said"], trap[0], line, frame=frame, test=test, category="crash")
