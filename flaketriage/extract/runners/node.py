"""`node --test` with the spec reporter. Its TAP is read by `tap.py`."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

TRIGGERS = ("✖ failing tests:",)

_TITLE = pattern(r"✖ (.*?)(?: \([\d.]++ms\))?$")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the closing list of failures."""
    if not hit.text.startswith(TRIGGERS):
        return
    while test := _next_title(cursor):
        first_line = cursor.position + 1
        failure = javascript.parse(cursor.section(search.is_unindented))
        yield failure._replace(message=failure.message.strip("'")).placed(first_line, test)


def _next_title(cursor: Cursor) -> str | None:
    """Claim the lines up to the next report's body."""
    cursor.section(lambda line: line.strip() and not line.startswith("test at "), limit=5)
    if title := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
        cursor.claim(1)
        return title[1]
    return None
