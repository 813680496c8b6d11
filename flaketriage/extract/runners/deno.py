"""`deno test`."""

from collections.abc import Iterator
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import js_reports
from flaketriage.patterns import pattern

TRIGGERS = (" ERRORS \n", " ERRORS \r")

_HEADING = pattern(r"(?P<name>\S.*) => (?P<place>\S+):\d++:\d++$|(?P<file>\S++) \(uncaught error\)$")
_TALLY = search.starting("FAILED | ")
_ERROR = "error: "


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the closing reports. The list after them only names the same tests again."""
    if hit.text.strip() != "ERRORS" or not search.matches(_HEADING, cursor.peek(2)):
        return
    lines = cursor.section(_TALLY)
    lines = lines[: search.end(lines, search.starting(" FAILURES"))]
    headings = dict(search.matches(_HEADING, lines))
    for start, stop in pairwise([*headings, len(lines)]):
        heading = headings[start]
        for failure in js_reports.read(_as_v8_has_it(lines[start + 1 : stop]), hit.number + start + 2):
            if heading["file"]:
                yield failure._replace(test=heading["file"], phase="collect").under(heading[0])
            else:
                yield failure._replace(test=heading["name"].replace(" ... ", " > ")).under(heading[0])
    if any(heading["file"] for heading in headings.values()) and _TALLY(cursor.next_line()):
        cursor.claim(1)  # it also counts the tests that the uncaught error cancelled, which have no report


def _as_v8_has_it(report: list[str]) -> list[str]:
    return [line.removeprefix(_ERROR).removeprefix("(in promise) ") for line in report]
