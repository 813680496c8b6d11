"""What `xcodebuild` says of a test beside its assertions, which are rows of `formats.py`."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Frame, line_number, named
from flaketriage.patterns import pattern

_RESTARTING = "Restarting after unexpected exit"
TRIGGERS = ("' failed on '", _RESTARTING)

_VERDICT = pattern(r"Test case '(?:-\[)?(?P<scope>\w++)[ ./](?P<name>\w++)[^']*+' failed on '")
_DIED = pattern(rf"{_RESTARTING}[^;]*? in (?:-\[)?(?P<scope>\w++)[ ./](?P<name>\w++)")
_TRAP = pattern(r"(?P<file>[^:]++):(?P<line>\d++): (?P<said>(?:Fatal error|Precondition failed|Assertion failed).*)")
_LAST_WORDS = 30  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, which is all that a parallel run prints, or the death of the process that ran a test."""
    text = hit.text[: search.LONGEST_MATCHED]
    if verdict := _VERDICT.match(text):
        yield named(f"{verdict['scope']}.{verdict['name']}", hit.number, text)
    elif died := _DIED.search(text):
        crash = Failure(died[0], text, hit.number, test=f"{died['scope']}.{died['name']}", category="crash")
        before = cursor.behind(hit.number, _LAST_WORDS)
        since = search.last(before, search.starting("Test Case '")) or 0
        for at, trap in search.matches(_TRAP, before, since)[-1:]:
            frame = Frame(trap["file"], line=line_number(trap["line"]))
            shown, line = quoted([trap[0], text]), hit.number - len(before) + at
            crash = crash._replace(message=trap["said"], excerpt=shown, line=line, frame=frame)
        yield crash
