"""One block of a log: redacted, searched for triggers, and decoded only where it is asked for."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from flaketriage.extract.lines import labels, redact, text
from flaketriage.extract.lines.matcher import Matcher

PAGE = 32  # lines decoded at a time

# The value of a label at the end of a line can be on the next.
_NEAR_THE_END = 12  # bytes
_ENDS_WITH_A_NAME = re.compile(rb"[\w\"'],?\r?$")

# A line's number, its first and last offset, and the tags of what matched on it.
Found = tuple[int, int, int, list[int]]


class Triggers:
    """The strings that each reader looks for, and those that betray a secret, in one matcher."""

    def __init__(self, by_reader: Sequence[Sequence[str]] = ()) -> None:
        self._readers = [reader for reader, strings in enumerate(by_reader) for _ in strings]
        strings = [*(each for strings in by_reader for each in strings), *redact.TRIGGERS]
        in_any_case = [f"(?i){_escaped(each)}" for each in labels.TRIGGERS_IN_ANY_CASE]
        self._matcher = Matcher([*map(_escaped, strings), *in_any_case])

    def search(self, data: bytes) -> tuple[bytes, list[tuple[int, int]]]:
        """Return the data without its secrets, and the end offset and reader of each trigger in that."""
        count = len(self._readers)
        hits = self._matcher.scan(data)
        suspect = sorted([*(end for end, index in hits if index >= count), *redact.urls_with_users(data)])
        if suspect and (safe := _redacted(data, suspect)) != data:
            data, hits = safe, self._matcher.scan(safe)
        return data, [(end, self._readers[index]) for end, index in hits if index < count]


def _escaped(string: str) -> str:
    """`re.escape` also escapes spaces and newlines, in a way that hyperscan does not take."""
    return re.sub(r"[][(){}.*+?|^$\\]", r"\\\g<0>", string)


def _redacted(data: bytes, suspect: list[int]) -> bytes:
    """Only the suspect lines are decoded, and they are redacted together."""
    spans = _suspect_lines(data, suspect)
    lines = b"\n".join([data[start:end] for start, end in spans]).decode(errors="replace")
    if redact.KEY_START in lines:
        return redact.redact(data.decode(errors="replace")).encode()
    safe = redact.redact(lines)
    if safe == lines:
        return data
    pieces: list[bytes] = []
    copied = 0
    for (start, end), line in zip(spans, safe.encode().split(b"\n"), strict=True):
        pieces += [data[copied:start], line]
        copied = end
    return b"".join([*pieces, data[copied:]])


def _suspect_lines(data: bytes, offsets: list[int]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    end = -1
    for offset in offsets:
        if offset > end:
            start, end = _line_around(data, offset)
            spans.append((start, end))
        if end - offset < _NEAR_THE_END and end + 1 < len(data) and _ENDS_WITH_A_NAME.search(data, offset - 1, end):
            start, end = _line_around(data, end + 2)
            spans.append((start, end))
    return spans


def _line_around(data: bytes, offset: int) -> tuple[int, int]:
    end = data.find(b"\n", offset - 1)
    return data.rfind(b"\n", 0, offset - 1) + 1, end if end >= 0 else len(data)


def _lines_at(data: bytes, number: int, hits: list[tuple[int, int]]) -> tuple[list[Found], int]:
    """The lines that these (offset, tag) pairs fall on, and the number of the line after the data."""
    found: list[Found] = []
    start, end = 0, -1
    for offset, tag in hits:
        if offset > end + 1:
            previous = start
            start, end = _line_around(data, offset)
            number += text.count_lines(data[previous:start])
            found.append((number, start, end, [tag]))
        elif tag not in found[-1][3]:
            found[-1][3].append(tag)
    return found, number + text.count_lines(data[start:])


class Block:
    """Whole lines, numbered from `first` up to `end`."""

    def __init__(self, data: bytes, first: int, triggers: Triggers) -> None:
        self.data, hits = triggers.search(data)
        self.first = first
        self.triggered, self.end = _lines_at(self.data, first, hits)
        self._pages: dict[int, list[str]] = {}

    def find(self, matcher: Matcher, start: int, stop: int) -> Iterator[tuple[int, list[int]]]:
        """Yield those of the lines from `start` up to `stop` that match, each with the patterns that it matches."""
        data = self.data
        if start > self.first or stop < self.end:
            data = b"\n".join([*self.raw_lines(start, stop), b""])
        found, _ = _lines_at(data, max(start, self.first), matcher.scan(data))
        return ((number, patterns) for number, _, _, patterns in found)

    def clean(self, start: int, end: int) -> str:
        """Decode the line between two offsets."""
        return text.clean_line(self.data[start:end])

    def offset_after(self, triggered_line: int) -> int:
        """Return where the line after this one begins."""
        return self.triggered[bisect_left(self.triggered, (triggered_line,))][2] + 1

    def triggered_for(self, reader: int, start: int, stop: int) -> list[int]:
        """Return those of the lines from `start` up to `stop` that have one of a reader's triggers."""
        among = self.triggered[bisect_left(self.triggered, (start,)) : bisect_left(self.triggered, (stop,))]
        return [number for number, _, _, readers in among if reader in readers]

    def raw_lines(self, start: int, stop: int) -> list[bytes]:
        """Return those of the lines from `start` up to `stop` that this block holds, undecoded."""
        if stop <= self.first or start >= self.end:
            return []
        return self._raw_lines[max(0, start - self.first) : stop - self.first]

    def page_of(self, number: int) -> tuple[list[str], int]:
        """Return the decoded page that holds a line, and the line's place in it."""
        index, place = divmod(number - self.first, PAGE)
        if index not in self._pages:
            self._pages[index] = text.clean_lines(b"\n".join(self._raw_lines[index * PAGE : (index + 1) * PAGE]))
        return self._pages[index], place

    @cached_property
    def _raw_lines(self) -> list[bytes]:
        return self.data.split(b"\n")[:-1]
