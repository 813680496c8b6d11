"""One block of a log: searched for triggers, and decoded only where it is asked for.

Secrets are removed as lines are decoded, since few ever are.
"""

import io
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from flaketriage.extract.lines import redact, text
from flaketriage.extract.lines.matcher import Matcher
from flaketriage.patterns import escaped

PAGE = 48  # lines decoded at a time

# One string that ends in a run of one character makes hyperscan take six times as long to compile them all.
_ENDS_IN_A_RUN = re.compile(r"(.)\1{2,}$")

# A line's number, its first and last offset, and the tags of what matched on it.
Found = tuple[int, int, int, list[int]]


class Triggers:
    """The strings that each reader looks for, in one matcher. One that begins with a newline opens a line."""

    def __init__(self, by_reader: Sequence[Sequence[str]]) -> None:
        self._readers = [reader for reader, strings in enumerate(by_reader) for _ in strings]
        strings = [_ENDS_IN_A_RUN.sub(r"\1\1", each) for strings in by_reader for each in strings]
        self._at_start = [(each[1:].encode(), index) for index, each in enumerate(strings) if each.startswith("\n")]
        self._matcher = Matcher(list(map(escaped, [*strings, redact.KEY_START])))

    def search(self, data: bytes) -> tuple[bytes, list[tuple[int, int]]]:
        """Return the data without private keys, which span lines, and the end offset and reader of each trigger."""
        key = len(self._readers)
        hits = self._matcher.scan(data)
        if key in map(itemgetter(1), hits):
            data = redact.redact_bytes(data)
            hits = self._matcher.scan(data)
        hits[:0] = [(1, index) for opening, index in self._at_start if data.startswith(opening)]
        return data, [(end, self._readers[index]) for end, index in hits if index != key]


def _lines_at(data: bytes, number: int, hits: list[tuple[int, int]]) -> tuple[list[Found], int]:
    """Return the lines that these (offset, tag) pairs fall on, and the number of the line after the data."""
    found: list[Found] = []
    start, end = 0, -1
    for offset, tag in hits:
        if offset > end + 1:
            previous = start
            start = data.rfind(b"\n", 0, offset - 1) + 1
            end = data.find(b"\n", offset - 1)
            number += text.count_lines(data[previous:start])
            found.append((number, start, end, [tag]))
        elif tag not in found[-1][3]:
            found[-1][3].append(tag)
    return found, number + text.count_lines(data[start:])


def _decoded(whole_lines: Sequence[bytes]) -> list[str]:
    return text.clean_lines(redact.redact_bytes(b"".join(whole_lines)[:-1]))


class Block:
    """Whole lines, numbered from `first` up to `end`."""

    def __init__(self, data: bytes, first: int, triggers: Triggers) -> None:
        self.data, hits = triggers.search(data)
        self.first = first
        self._triggered, self.end = _lines_at(self.data, first, hits)
        self._pages: dict[int, list[str]] = {}

    def triggered(self) -> Iterator[tuple[Found, str]]:
        """Yield each line that has a trigger, with its text."""
        if not self._triggered:
            return iter(())
        texts = _decoded([self.data[start : end + 1] for _, start, end, _ in self._triggered])
        return zip(self._triggered, texts, strict=True)

    def triggered_for(self, reader: int, start: int, stop: int) -> list[int]:
        """Return those of the lines from `start` up to `stop` that have one of a reader's triggers."""
        among = self._triggered[bisect_left(self._triggered, (start,)) : bisect_left(self._triggered, (stop,))]
        return [number for number, _, _, readers in among if reader in readers]

    def offset_after(self, triggered_line: int) -> int:
        """Return where the line after this one begins."""
        return self._triggered[bisect_left(self._triggered, (triggered_line,))][2] + 1

    def find(self, matcher: Matcher, start: int, stop: int) -> Iterator[tuple[int, list[int]]]:
        """Yield those of the lines from `start` up to `stop` that match, each with the patterns that it matches."""
        data = self.data
        if start > self.first or stop < self.end:
            data = b"".join(self.raw_lines(start, stop))
        found, _ = _lines_at(data, max(start, self.first), matcher.scan(data))
        return ((number, patterns) for number, _, _, patterns in found)

    def raw_lines(self, start: int, stop: int) -> list[bytes]:
        """Return those of the lines from `start` up to `stop` that this block holds, with newlines and secrets."""
        if stop <= self.first or start >= self.end:
            return []
        return self._raw_lines[max(0, start - self.first) : stop - self.first]

    def page_of(self, number: int) -> tuple[list[str], int]:
        """Return the decoded page that holds a line, and the line's place in it."""
        index, place = divmod(number - self.first, PAGE)
        if index not in self._pages:
            start = index * PAGE
            before = min(start, 1)  # the line before can hold the label of a secret
            self._pages[index] = _decoded(self._raw_lines[start - before : start + PAGE])[before:]
        return self._pages[index], place

    @cached_property
    def _raw_lines(self) -> list[bytes]:
        return io.BytesIO(self.data).readlines()  # in half the time of `split`
