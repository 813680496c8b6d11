"""Mocha's closing list of failures."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, progress
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import tallies
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

TRIGGERS = (" failing",)

_TALLY = pattern(r"\s*+(\d{1,9}) failing\s*+$")
_NUMBERED = pattern(r" {0,4}(\d{1,9})\)(?: |$)")
_LONGEST_TITLE = 14  # lines: one for each level of `describe`
_TITLE_INDENT = 5  # spaces, at least, beyond its number; the error has three
_LONGEST_MESSAGE = 300  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the numbered reports under the tally."""
    tally = _TALLY.match(hit.text)
    if not tally:
        return
    count = int(tally[1])
    yield tallies.of(count, hit.number, hit.text)
    cursor.section(str.strip, limit=5)
    while numbered := _NUMBERED.match(first := cursor.next_line()):
        cursor.claim(1)
        first_line = cursor.position
        following = None
        if int(numbered[1]) < count:
            following = int(numbered[1]) + 1
        yield _report([first, *cursor.section(_EndOfReport(following))]).shifted(first_line)


@dataclass
class _EndOfReport:
    """A message can hold anything, even a numbered list. After the stack, an unindented line is someone else's."""

    following: int | None  # the number of the next report, if there is one
    past_message: bool = False
    after_a_gap: bool = False
    length: int = 0

    def __call__(self, line: str) -> bool:
        self.length += 1
        if line.startswith("      at ") or self.length > _LONGEST_MESSAGE:
            self.past_message = True
        may_open_next, self.after_a_gap = self.past_message or self.after_a_gap, not line.strip()
        if numbered := _NUMBERED.match(line):
            return may_open_next and int(numbered[1]) == self.following
        return progress.is_tally(line) or (self.past_message and search.is_unindented(line))


def _report(lines: list[str]) -> Failure:
    last_title = _last_line_of_title(lines)
    heading, body = lines[: last_title + 1], lines[last_title + 1 :]
    words = " ".join(heading).partition(")")[2].split()
    test = " ".join(words).removesuffix(":")
    phase = javascript.hook_phase(test) or "call"
    return javascript.parse(body).placed(len(heading), test, phase).under(*heading)


def _last_line_of_title(lines: list[str]) -> int:
    """A title ends in a colon. So can the name of a suite, but then the next line is indented as a title is."""
    title_depth = search.indentation(lines[0]) + _TITLE_INDENT
    for index, line in enumerate(lines[:_LONGEST_TITLE]):
        below = "".join(lines[index + 1 : index + 2])
        if line.rstrip().endswith(":") and (not below.strip() or search.indentation(below) < title_depth):
            return index
    return 0
