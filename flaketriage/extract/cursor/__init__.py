"""A reader's view of the log around a trigger."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.markers import unannotated
from flaketriage.extract.cursor.step import Step
from flaketriage.extract.lines import text
from flaketriage.extract.lines.block import Block, Triggers
from flaketriage.extract.lines.matcher import Matcher

LOOK_BEHIND = 2 << 20  # bytes
LOOK_AHEAD = 8 << 20
LONGEST_SECTION = 20_000  # lines
_LONGEST_GROUP = 100_000  # bytes
_END_GROUP = b"##[endgroup]"

__all__ = ["Cursor", "Line", "unannotated"]


class Line(NamedTuple):
    number: int
    text: str


class Cursor:
    """Holds a few megabytes of the log at a time, whatever its size."""

    def __init__(self, chunks: Iterable[bytes], triggers: Triggers) -> None:
        self.step = Step(start=1, output_start=1)
        self.position = 0  # the last line that a reader has claimed
        self.last_line = 0
        self._incoming = self._read(chunks, triggers)
        self._held: deque[Block] = deque()
        self._unscanned: deque[Block] = deque()

    @staticmethod
    def _read(chunks: Iterable[bytes], triggers: Triggers) -> Iterator[Block]:
        number, gh_columns = 1, False
        for data in text.blocks(chunks):
            gh_columns = text.has_gh_columns(data) if number == 1 else gh_columns
            block = Block(data, number, gh_columns, triggers)
            number = block.end
            yield block

    def _pull(self) -> bool:
        if block := next(self._incoming, None):
            self._held.append(block)
            self._unscanned.append(block)
            self.last_line = block.end - 1
        return block is not None

    def hits(self) -> Iterator[tuple[Line, list[int]]]:
        """Each unclaimed line with a trigger on it, and the readers that it is for."""
        size = 0
        while self._unscanned or self._pull():
            block = self._unscanned.popleft()
            while self._held[0] is not block and size - len(self._held[0].data) > LOOK_BEHIND:
                size -= len(self._held.popleft().data)
            size += len(block.data)
            for number, start, end, readers in block.triggered:
                if number > self.position:
                    self.position = number
                    yield Line(number, block.clean(start, end)), readers
        self.position = self.last_line + 1

    def _block_of(self, number: int) -> Block | None:
        while number > self.last_line:
            if sum(len(block.data) for block in self._unscanned) > LOOK_AHEAD or not self._pull():
                return None
        for block in reversed(self._held):
            if block.first <= number:
                return block
        return None

    def _forward(self, number: int) -> Iterator[str]:
        return chain.from_iterable(self._pages(number))

    def _pages(self, number: int) -> Iterator[list[str]]:
        while block := self._block_of(number):
            page, place = block.page_of(number)
            number += len(page) - place
            yield page[place:]

    def ahead(self) -> Iterator[str]:
        """The rest of the step, unclaimed, without the marks that problem matchers put on lines."""
        for line in self._forward(self.position + 1):
            if line.startswith(("##[", "The command ", "Post job")):
                if markers.ends_step(line):
                    return
                line = unannotated(line)
            yield line

    def peek(self, count: int) -> list[str]:
        return list(islice(self.ahead(), count))

    def next_line(self) -> str:
        """Unclaimed; empty at the end of the step."""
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

    def lines(self, start: int, stop: int) -> list[str]:
        """The lines numbered from `start` up to `stop`; those no longer held are left out."""
        start = max(start, self.earliest)
        return list(islice(self._forward(start), max(0, stop - start)))

    @property
    def earliest(self) -> int:
        """The first line of this step that is still held."""
        return max(self.step.start, self._held[0].first if self._held else 1)

    def behind(self, before: int, count: int) -> list[str]:
        """Up to `count` lines of this step that come before a line."""
        return [unannotated(line) for line in self.lines(before - count, before)]

    def claim_group(self, hit: Line) -> bytes:
        """Claim the group that this line opens, if it is closed. Every step has one, so it is not decoded."""
        block = self._block_of(hit.number)
        assert block
        data, start = block.data, block.offset_after(hit.number)
        while (end := data.find(_END_GROUP, start)) < 0:
            block = self._block_of(block.end) if len(data) - start < _LONGEST_GROUP else None
            if block is None:
                return b""
            data, start = data[start:] + block.data, 0
        group = data[start:end]
        if b"##[group]" in group or b"##[error]Process" in group:
            return b""
        self.claim(group.count(b"\n") + 1)
        return group

    def line(self, number: int) -> str:
        return "".join(self.lines(number, number + 1))

    def find_behind(self, matcher: Matcher, before: int) -> list[tuple[int, list[int]]]:
        """The lines of this step's output that the matcher finds something on, with the patterns that matched."""
        start = max(self.earliest, self.step.output_start)
        blocks = [block for block in self._held if block.end > start and block.first < before]
        return [each for block in blocks for each in block.find(matcher, start, before)]
