"""One block of a log: searched for triggers, and decoded only where it is asked for.

Secrets are removed as lines are decoded, since few ever are.
"""

import io
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from itertools import islice

import stringzilla

from flaketriage.extract.lines import redact, text
from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.lines.triggers import HitLines, Triggers, members

PAGE = 48  # lines decoded at a time


def _decoded(whole_lines: Sequence[bytes]) -> list[str]:
    return text.clean_lines(redact.redact_bytes(b"".join(whole_lines)[:-1]))


class Block:
    """Whole lines, numbered from `first` up to `end`."""

    def __init__(self, data: bytes, first: int, triggers: Triggers) -> None:
        self.data, hits = triggers.search(data)
        self._triggered = found = HitLines(self.data, first, hits, triggers.readers)
        self.first = first
        self.end = found.next_number + stringzilla.count(self.data, b"\n", found.next_start)
        self._pages: dict[int, list[str]] = {}
        self._known_starts = [(first, 0)]  # numbers and offsets of lines, beside those of the triggered ones

    def triggered(self) -> Iterator[tuple[int, str, tuple[int, ...]]]:
        """Yield the number and the text of each line that has a trigger, and its readers in order."""
        found, data = self._triggered, self.data
        if not found.numbers:
            return iter(())
        texts = _decoded([data[start:stop] for start, stop in zip(found.starts, found.stops, strict=True)])
        return zip(found.numbers, texts, map(members, found.tags), strict=True)

    def triggered_for(self, reader: int, start: int, stop: int) -> list[int]:
        """Return those of the lines from `start` up to `stop` that have one of a reader's triggers."""
        found = self._triggered
        among = range(bisect_left(found.numbers, start), bisect_left(found.numbers, stop))
        return [found.numbers[index] for index in among if found.tags[index] >> reader & 1]

    def offset_after(self, triggered_line: int) -> int:
        """Return where the line after this one begins."""
        return self._triggered.stops[bisect_left(self._triggered.numbers, triggered_line)]

    def find(self, matcher: Matcher, start: int, stop: int) -> Iterator[tuple[int, list[int]]]:
        """Yield those of the lines from `start` up to `stop` that match, each with the patterns that it matches."""
        start = max(start, self.first)
        data = self.data[self._offset_of(start) : self._offset_of(max(start, stop))]
        found = HitLines(data, start, matcher.scan(data), [1 << index for index in range(len(matcher))])
        return zip(found.numbers, map(list, map(members, found.tags)), strict=True)

    def raw_lines(self, start: int, stop: int) -> list[bytes]:
        """Return those of the lines from `start` up to `stop` that this block holds, with newlines and secrets."""
        start, stop = max(start, self.first), min(stop, self.end)
        if start >= stop:
            return []
        file = io.BytesIO(self.data)
        file.seek(self._offset_of(start))
        lines = list(islice(file, stop - start))
        insort(self._known_starts, (stop - 1, file.tell() - len(lines[-1])))
        return lines

    def page_of(self, number: int) -> tuple[list[str], int]:
        """Return the decoded page that holds a line, and the line's place in it."""
        index, place = divmod(number - self.first, PAGE)
        if index not in self._pages:
            start = self.first + index * PAGE
            before = min(index, 1)  # the line before can hold the label of a secret
            self._pages[index] = _decoded(self.raw_lines(start - before, start + PAGE))[before:]
        return self._pages[index], place

    def _offset_of(self, number: int) -> int:
        """Return where a line begins. It is walked to from a known one, since few of a block's lines are wanted."""
        if number >= self.end:
            return len(self.data)
        known, offset = self._known_starts[bisect_right(self._known_starts, (number, len(self.data))) - 1]
        nearest = bisect_right(self._triggered.numbers, number) - 1
        if nearest >= 0 and self._triggered.numbers[nearest] > known:
            known, offset = self._triggered.numbers[nearest], self._triggered.starts[nearest]
        if known == number:
            return offset
        file = io.BytesIO(self.data)
        file.seek(offset)
        next(islice(file, number - known - 1, None))
        return file.tell()
