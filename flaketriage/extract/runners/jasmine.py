"""Jasmine's own reporter. Under Karma it is a row of `formats.py`."""

from collections.abc import Iterator
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, of_one_test
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_MESSAGE = "  Message:"
TRIGGERS = (f"{_MESSAGE}\n", f"{_MESSAGE}\r")

_NUMBERED = pattern(r"\d++\) (.*\S)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a spec's report, which has a message and a stack for each expectation that it failed."""
    heading = _NUMBERED.match(cursor.line(hit.number - 1))
    if hit.text != _MESSAGE or not heading:
        return
    lines = [hit.text, *cursor.section(search.is_unindented, limit=2000)]
    starts = [index + 1 for index, line in enumerate(lines) if line == _MESSAGE]
    failures = (javascript.parse(lines[start:stop]).shifted(start) for start, stop in pairwise([*starts, len(lines)]))
    for failure in of_one_test(failures):
        yield failure.placed(hit.number, heading[1]).under(heading[0])
