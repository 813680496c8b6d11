"""Mocha's closing list of failures."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

TRIGGERS = (" failing",)

_TALLY = pattern(r"\s*+\d++ failing\s*+$")
_NUMBERED = pattern(r" {0,4}\d++\)(?: |$)")
_LONGEST_TITLE = 14


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if not _TALLY.match(hit.text):
        return
    cursor.section(str.strip, limit=5)
    while _NUMBERED.match(first := cursor.next_line()):
        cursor.claim(1)
        first_line = cursor.position
        yield _report([first, *cursor.section(_EndOfReport())], first_line)


class _EndOfReport:
    """A message can hold anything; after the stack, a line that is not indented is someone else's."""

    def __init__(self) -> None:
        self.past_message = False
        self.length = 0

    def __call__(self, line: str) -> bool:
        self.length += 1
        self.past_message |= line.startswith("      at ") or self.length > 300
        return bool(_NUMBERED.match(line)) or (self.past_message and bool(line[:1].strip()))


def _report(lines: list[str], first_line: int) -> Failure:
    last = next((i for i, line in enumerate(lines[:_LONGEST_TITLE]) if line.rstrip().endswith(":")), 0)
    test = " ".join(" ".join([lines[0].partition(")")[2], *lines[1 : last + 1]]).split()).removesuffix(":")
    phase = javascript.hook_phase(test) or "call"
    return javascript.parse(lines[last + 1 :]).placed(first_line + last + 1, test, phase).under(*lines[: last + 1])
