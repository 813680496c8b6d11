"""Python's doctest."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import python_doctest
from flaketriage.patterns import pattern

TRIGGERS = ("Failed example:",)

_WHERE = pattern(r'File "[^"]*+", line [\d?]++, in (\S++)')


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed example."""
    where = _WHERE.match(cursor.line(hit.number - 1))
    if where and hit.text == "Failed example:":
        lines = [hit.text, *cursor.section(lambda line: line.startswith("*" * 20), limit=300)]
        if failure := python_doctest.parse(lines):
            yield failure.placed(hit.number, where[1])
