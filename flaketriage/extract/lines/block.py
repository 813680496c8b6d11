"""One block of a log: redacted, searched for triggers, and decoded only where it is asked for."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from flaketriage.extract.lines import redact, text
from flaketriage.extract.lines.matcher import Matcher

PAGE = 32  # lines decoded at a time

# By itself, since one pattern among the plain strings makes them all several times slower to compile.
_URL_PASSWORDS = Matcher([redact.URL_PASSWORD])

Found = tuple[
    int, int, int, list[int]
]  # a line's number, its first and last offset, and the tags of what matched on it


class Triggers:
    """The strings that each reader looks for, and the patterns that betray a secret, in one matcher."""

    def __init__(self, by_reader: Sequence[Sequence[str]] = ()) -> None:
        self._readers = [reader for reader, patterns in enumerate(by_reader) for _ in patterns]
        literals = [re.sub(r"[][(){}.*+?|^$\\]", r"\\\g<0>", each) for strings in by_reader for each in strings]
        self._matcher = Matcher([*literals, *redact.TRIGGERS])

    def search(self, data: bytes) -> tuple[bytes, list[tuple[int, int]]]:
        """The data without its secrets, and the end offset and reader of each trigger in that."""
        count = len(self._readers)
        hits = self._matcher.scan(data)
        suspect = [end for end, index in hits if index >= count]
        if b"@" in data:
            suspect = sorted([*suspect, *(end for end, _ in _URL_PASSWORDS.scan(data))])
        if suspect and (safe := _redacted(data, suspect)) is not data:
            data, hits = safe, self._matcher.scan(safe)
        return data, [(end, self._readers[index]) for end, index in hits if index < count]


def _redacted(data: bytes, suspect: list[int]) -> bytes:
    """The same object, if there was nothing to remove. Latin-1 carries any bytes there and back."""
    pieces: list[bytes] = []
    copied = end = 0
    has_key = False
    for offset in suspect:
        if offset > end:
            start, end = _line_around(data, offset)
            line = data[start:end].decode("latin-1")
            has_key |= redact.KEY_START in line
            if (safe := redact.redact(line)) != line:
                pieces += [data[copied:start], safe.encode("latin-1")]
                copied = end
    data = b"".join([*pieces, data[copied:]]) if pieces else data
    return redact.redact_keys(data.decode("latin-1")).encode("latin-1") if has_key else data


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
    def __init__(self, data: bytes, first: int, gh_columns: bool, triggers: Triggers) -> None:
        self.data, hits = triggers.search(data)
        self.first = first
        self.triggered, self.end = _lines_at(self.data, first, hits)
        self._gh_columns = gh_columns
        self._pages: dict[int, list[str]] = {}

    def find(self, matcher: Matcher, start: int, stop: int) -> Iterator[tuple[int, list[int]]]:
        """Which of the lines from `start` up to `stop` match, and which patterns."""
        start = max(start, self.first)
        data = b"\n".join([*self._raw_lines[start - self.first : stop - self.first], b""])
        return ((number, rows) for number, _, _, rows in _lines_at(data, start, matcher.scan(data))[0])

    def clean(self, start: int, end: int) -> str:
        return text.clean_line(self.data[start:end], self._gh_columns)

    def offset_after(self, triggered_line: int) -> int:
        return self.triggered[bisect_left(self.triggered, (triggered_line,))][2] + 1

    @cached_property
    def _raw_lines(self) -> list[bytes]:
        return self.data.split(b"\n")[:-1]

    def page_of(self, number: int) -> tuple[list[str], int]:
        """The decoded page that holds a line, and the line's place in it."""
        index, place = divmod(number - self.first, PAGE)
        if index not in self._pages:
            raw = b"\n".join(self._raw_lines[index * PAGE : (index + 1) * PAGE])
            self._pages[index] = text.clean_lines(raw, self._gh_columns)
        return self._pages[index], place
