"""How many tests a runner says have failed, so that those whose reports are missing do not go unnoticed."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.closing_lines import CLOSING_LINES
from flaketriage.extract.failure import Failure, Standing
from flaketriage.patterns import pattern

TRIGGERS = tuple({trigger: None for row in CLOSING_LINES.values() for trigger in row.triggers})

_COUNTING = [(row, pattern(f"(?:{row.opening}){row.counts}")) for row in CLOSING_LINES.values() if row.counts]
_TALLIES = [(trigger, tally) for row, tally in _COUNTING for trigger in row.triggers]
_LONGEST_TALLY = 300  # characters


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a closing count. A pattern is compiled only once a line has one of its triggers."""
    text = hit.text[:_LONGEST_TALLY].rstrip()
    whole_line = f"{text}\n"
    for trigger, tally in _TALLIES:
        found = trigger in whole_line and tally.match(text)
        if found and (count := sum(map(int, found.groups("0")))):
            yield of(count, hit.number, text)
            return


def of(count: int, line: int, text: str) -> Failure:
    """Return a runner's remark that this many tests have failed."""
    return Failure(message=text.strip(), excerpt=text, line=line, standing=Standing.TALLY, failed_tests=count)
