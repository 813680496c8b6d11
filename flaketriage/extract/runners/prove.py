"""A Perl test script that died. The checks that it failed are a row of `formats.py`."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.patterns import pattern

TRIGGERS = ("# Looks like your test exited with ", "# Tests were run but no plan was declared")

_DIED = pattern(r"(?P<said>[^#\s].*) at (?P<file>\S++) line (?P<line>\d++)(?:, <\S*+ \w++ \d++)?\.$")
_LAST_WORDS = 10  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the words that a script died with, above Test::More's notice."""
    if not hit.text.startswith(TRIGGERS):
        return
    before = cursor.behind(hit.number, _LAST_WORDS)
    for at, died in search.matches(_DIED, before)[-1:]:
        frame = Frame(died["file"], line=line_number(died["line"]))
        failure = Failure(died["said"], ending([*before[at:], hit.text]), at, frame=frame)
        yield failure.placed(hit.number - len(before), phase="step")
