"""A reader's view of the log around a trigger: clean numbered lines, the current step, and a way to claim lines.

It uses `lines` and `ci`, and knows no test runner's report.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.markers import unannotated
from flaketriage.extract.cursor import stream
from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.extract.lines import text
from flaketriage.extract.lines.block import Block
from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.lines.triggers import Triggers

__all__ = ["MARKERS", "WATCHER", "Cursor", "Line", "unannotated"]

LOOK_BEHIND = 2 << 20  # bytes
LOOK_AHEAD = 8 << 20
LONGEST_SECTION = 20_000  # lines
_LONGEST_GROUP = 100_000  # bytes
_LONGEST_MESSAGE = 50  # lines; only the first line of a message has a time
# Lines decoded at a time. Most sections are short, so a page is only long if it follows another.
SHORTEST_PAGE = 16
LONGEST_PAGE = 128
_GROUP_END = re.compile(rb"##\[(?:(?P<closed>endgroup\]\r?\n)|group\]Run )")

# The first two readers of a cursor's triggers.
WATCHER = 0  # is also shown lines that another reader has claimed
MARKERS = 1  # no section runs past one of its lines that ends a step


class Line(NamedTuple):
    """A clean line, numbered from 1."""

    number: int
    text: str


class _PlainPage(NamedTuple):
    """A page without the marks that problem matchers put on lines."""

    first: int
    lines: list[str]
    markers: list[Line]  # its lines that may be CI's own, with their marks


class Cursor:
    """Holds a few megabytes of the log at a time, whatever its size."""

    def __init__(self, chunks: Iterable[bytes], triggers: Triggers) -> None:
        self.step = LoggedStep(start=1, output_start=1)
        self.position = 0  # the last line that a reader has claimed
        self.last_line = 0
        self._incoming = stream.blocks(chunks, triggers)
        self._held: deque[Block] = deque()
        self._unscanned: deque[Block] = deque()
        self._page = _PlainPage(0, [], [])  # the latest, since a reader asks for one short section after another

    def hits(self) -> Iterator[tuple[Line, tuple[int, ...]]]:
        """Yield each unclaimed line with a trigger on it, and the readers that it is for, in order."""
        size = 0
        while self._unscanned or self._pull():
            block = self._unscanned.popleft()
            while self._held[0] is not block and size - len(self._held[0].data) > LOOK_BEHIND:
                size -= len(self._held.popleft().data)
            size += len(block.data)
            for number, line, readers in block.triggered():
                if number > self.position:
                    self.position = number
                    yield Line(number, line), readers
                elif WATCHER in readers:
                    yield Line(number, line), (WATCHER,)
        self.position = self.last_line + 1

    def ahead(self) -> Iterator[str]:
        """Yield the rest of the step, unclaimed, without the marks that problem matchers put on lines."""
        return chain.from_iterable(self._pages_of_step(self.position + 1))

    def peek(self, count: int) -> list[str]:
        """Return the step's next lines, unclaimed."""
        return list(islice(self.ahead(), count))

    def next_line(self) -> str:
        """Return the next line, unclaimed; it is empty at the end of the step."""
        return next(self.ahead(), "")

    def claim(self, count: int) -> None:
        """Hide the next lines from every reader."""
        self.position += count

    def section(self, ends: Callable[[str], object], limit: int = LONGEST_SECTION) -> list[str]:
        """Claim and return the lines up to, and without, the first for which `ends` is true."""
        lines: list[str] = []
        for line in islice(self.ahead(), limit):
            if ends(line):
                break
            lines.append(line)
        self.claim(len(lines))
        return lines

    @property
    def earliest(self) -> int:
        """The first line of this step that is still held."""
        if self._held:
            return max(self.step.start, self._held[0].first)
        return self.step.start

    def lines(self, start: int, stop: int) -> list[str]:
        """Return the lines numbered from `start` up to `stop`; those no longer held are left out."""
        start, lines = max(start, self.earliest), []
        while start < stop and (block := self._block_of(start)):
            lines += block.lines(start, stop)
            start = block.end
        return lines

    def line(self, number: int) -> str:
        """Return one line of this step; it is empty if it is no longer held."""
        if number < self.step.start or (block := self._block_of(number)) is None:
            return ""
        return block.line(number)

    def behind(self, before: int, count: int) -> list[str]:
        """Return up to `count` lines of this step that come before a line."""
        return _unannotated(self.lines(before - count, before))

    def raw(self, start: int, stop: int) -> bytes:
        """Return held lines as they are in the log, with prefixes, newlines and secrets: none may reach a failure."""
        return b"".join([block.raw(start, stop) for block in self._held if block.end > start and block.first < stop])

    def find_behind(self, matcher: Matcher, before: int, start: int = 0) -> list[tuple[int, list[int]]]:
        """Return the lines of this step's output that the matcher finds something on, with the patterns' indexes."""
        start = max(start, self.earliest, self.step.output_start)
        blocks = [block for block in self._held if block.end > start and block.first < before]
        return [each for block in blocks for each in block.find(matcher, start, before)]

    def time_of(self, number: int) -> int | None:
        """Return the second at which CI logged a line, or the last before it that has a time."""
        for line in reversed(self.raw(number - _LONGEST_MESSAGE, number + 1).split(b"\n")):
            if (seconds := text.stamped_at(line)) is not None:
                return seconds
        return None

    def group_opened_by(self, hit: Line) -> bytes | None:
        """Return what a group holds, if it is closed. Every step has one, so it is not decoded or redacted."""
        block = self._block_of(hit.number)
        assert block
        data, start = block.data, block.offset_of(hit.number + 1)
        while not (end := _GROUP_END.search(data, start)):
            if len(data) - start > _LONGEST_GROUP or (block := self._block_of(block.end)) is None:
                return None
            data, start = data[start:] + block.data, 0
        if end["closed"]:
            return data[start : end.start()]
        return None

    def _pull(self) -> bool:
        if block := next(self._incoming, None):
            self._held.append(block)
            self._unscanned.append(block)
            self.last_line = block.end - 1
        return block is not None

    def _block_of(self, number: int) -> Block | None:
        while number > self.last_line:
            if sum(len(block.data) for block in self._unscanned) > LOOK_AHEAD or not self._pull():
                return None
        for block in reversed(self._held):
            if block.first <= number:
                return block
        return None

    def _pages_of_step(self, number: int) -> Iterator[list[str]]:
        while page := self._plain_page_of(number):
            for marked in page.markers:
                if marked.number >= number and markers.ends_step(marked.text, self.step.header is not None):
                    yield page.lines[number - page.first : marked.number - page.first]
                    return
            yield page.lines[number - page.first :]
            number = page.first + len(page.lines)

    def _plain_page_of(self, number: int) -> _PlainPage | None:
        place, length = number - self._page.first, len(self._page.lines)
        if 0 <= place < length:
            return self._page
        if (block := self._block_of(number)) is None:
            return None
        size = SHORTEST_PAGE
        if place == length:
            size = min(2 * length + SHORTEST_PAGE, LONGEST_PAGE)
        lines = block.lines(number, number + size)
        marked = [Line(each, lines[each - number]) for each in block.triggered_for(MARKERS, number, number + size)]
        self._page = _PlainPage(number, _unannotated(lines), marked)
        return self._page


def _unannotated(lines: list[str]) -> list[str]:
    if "##[" not in "".join(lines):
        return lines
    return [unannotated(line) if line[:1] == "#" else line for line in lines]
