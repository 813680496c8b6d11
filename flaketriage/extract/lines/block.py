"""One block of a log: searched for triggers, and decoded only where it is asked for.

Secrets are removed as lines are decoded, since few ever are.
"""

import io
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

import stringzilla

from flaketriage.extract.lines import redact, text
from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.lines.triggers import HitLines, Triggers, members

NEIGHBOURS = 8  # lines on each side that are decoded with a single one, since they are often wanted next
_STEP_BACK = 4  # costs about as much as so many lines forward


def _decoded(whole_lines: bytes) -> list[str]:
    return text.clean_lines(redact.redact_bytes(whole_lines[:-1]))


class Block:
    """Whole lines, numbered from `first` up to `end`. Of any range that it is asked for, it gives the part it holds."""

    def __init__(self, data: bytes, first: int, triggers: Triggers) -> None:
        self.data, hits = triggers.search(data)
        self._triggered = found = HitLines(self.data, first, hits, triggers.readers)
        self.first = first
        self.end = found.next_number + stringzilla.count(self.data, b"\n", found.next_start)
        self._lines: list[str] = []  # once any is decoded, it has a place for each
        self._is_decoded = bytearray(self.end - first)
        # The lines whose offsets are known, in order.
        self._known = [first, *found.numbers, self.end]
        self._offsets = [0, *found.starts, len(self.data)]

    def triggered(self) -> Iterator[tuple[int, str, tuple[int, ...]]]:
        """Yield the number and the text of each line that has a trigger, and its readers in order."""
        found = self._triggered
        if not found.numbers:
            return iter(())
        texts = _decoded(b"".join(found.lines))
        return zip(found.numbers, texts, map(members, found.tags), strict=True)

    def triggered_for(self, reader: int, start: int, stop: int) -> list[int]:
        """Return those of the lines from `start` up to `stop` that have one of a reader's triggers."""
        found = self._triggered
        among = range(bisect_left(found.numbers, start), bisect_left(found.numbers, stop))
        return [found.numbers[index] for index in among if found.tags[index] >> reader & 1]

    def find(self, matcher: Matcher, start: int, stop: int) -> Iterator[tuple[int, list[int]]]:
        """Yield those of the lines from `start` up to `stop` that match, each with the patterns that it matches."""
        data = self.raw(start, stop)
        found = HitLines(
            data, max(start, self.first), matcher.scan(data), [1 << index for index in range(len(matcher))]
        )
        return zip(found.numbers, map(list, map(members, found.tags)), strict=True)

    def raw(self, start: int, stop: int) -> bytes:
        """Return the lines from `start` up to `stop` as they are, with newlines and secrets."""
        return self.data[self.offset_of(start) : self.offset_of(stop)]

    def lines(self, start: int, stop: int) -> list[str]:
        """Return the lines from `start` up to `stop`, decoded."""
        low, high = max(start - self.first, 0), max(stop - self.first, 0)
        missing = self._is_decoded.find(False, low, high)
        if missing >= 0:
            self._decode(missing, self._is_decoded.rfind(False, low, high) + 1)
        return self._lines[low:high]

    def line(self, number: int) -> str:
        """Return one line that it holds, decoded."""
        if not self._is_decoded[number - self.first]:
            self.lines(number - NEIGHBOURS, number + NEIGHBOURS + 1)
        return self._lines[number - self.first]

    def _decode(self, low: int, high: int) -> None:
        if not self._lines:
            self._lines = [""] * len(self._is_decoded)
        before = min(low, 1)  # the line before can hold the label of a secret
        self._lines[low:high] = _decoded(self.raw(self.first + low - before, self.first + high))[before:]
        self._is_decoded[low:high] = b"\1" * (high - low)

    def offset_of(self, number: int) -> int:
        """Return where a line begins. It is walked to from a known one, since few of a block's lines are wanted."""
        if number <= self.first:
            return 0
        if number >= self.end:
            return len(self.data)
        after = bisect_left(self._known, number)
        back, forward = self._known[after] - number, number - self._known[after - 1]
        if not back:
            return self._offsets[after]
        if back * _STEP_BACK < forward:
            offset = _lines_back(self.data, self._offsets[after], back)
        else:
            offset = _lines_on(self.data, self._offsets[after - 1], forward)
        self._known.insert(after, number)
        self._offsets.insert(after, offset)
        return offset


def _lines_back(data: bytes, offset: int, count: int) -> int:
    for _ in range(count):
        offset = data.rfind(b"\n", 0, offset - 1) + 1
    return offset


def _lines_on(data: bytes, offset: int, count: int) -> int:
    file = io.BytesIO(data)
    file.seek(offset)
    next(islice(file, count - 1, None))
    return file.tell()
