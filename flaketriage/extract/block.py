"""One block of a log: redacted, searched for triggers, and decoded only where it is asked for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from flaketriage.extract import redact, text
from flaketriage.matcher import Matcher

PAGE = 64  # lines decoded at a time


class Triggers:
    """The patterns of several readers, and those that betray a secret, in one matcher."""

    def __init__(self, by_reader: Sequence[Sequence[str]] = ()) -> None:
        self._readers = [reader for reader, patterns in enumerate(by_reader) for _ in patterns]
        self._matcher = Matcher([each for patterns in (*by_reader, redact.TRIGGERS) for each in patterns])

    def search(self, data: bytes) -> tuple[bytes, list[tuple[int, int]]]:
        """The data without its secrets, and the end offset and reader of each trigger in that."""
        count = len(self._readers)
        hits = self._matcher.scan(data)
        suspect = [end for end, index in hits if index >= count]
        if suspect and (safe := _redacted(data, suspect)) != data:
            data, hits = safe, self._matcher.scan(safe)
        return data, [(end, self._readers[index]) for end, index in hits if index < count]


def _redacted(data: bytes, suspect: list[int]) -> bytes:
    pieces, done = [], 0
    for offset in suspect:
        if offset > done:
            start, end = _line_around(data, offset)
            pieces += [data[done:start], redact.redact(data[start:end].decode("latin-1")).encode("latin-1")]
            done = end
    data = b"".join([*pieces, data[done:]])
    if redact.KEY_START.encode() in data:
        data = redact.redact_keys(data.decode("latin-1")).encode("latin-1")
    return data


def _line_around(data: bytes, offset: int) -> tuple[int, int]:
    end = data.find(b"\n", offset - 1)
    return data.rfind(b"\n", 0, offset - 1) + 1, end if end >= 0 else len(data)


def _lines_at(data: bytes, number: int, hits: list[tuple[int, int]]) -> Iterator[tuple[int, bytes, list[int]]]:
    """Number, bytes and tags of each line that these (offset, tag) pairs fall on. The data begins at line `number`."""
    start, end = 0, -1
    tags: list[int] = []
    for offset, tag in hits:
        if offset > end + 1:
            if tags:
                yield number, data[start:end], tags
            previous, tags = start, []
            start, end = _line_around(data, offset)
            number += text.count_lines(data[previous:start])
        if tag not in tags:
            tags.append(tag)
    if tags:
        yield number, data[start:end], tags


class Block:
    def __init__(self, data: bytes, first: int, prefix: re.Pattern[str], triggers: Triggers) -> None:
        self.data, self._hits = triggers.search(data)
        self.first = first
        self.end = first + text.count_lines(self.data)  # the first line of the next block
        self._prefix = prefix
        self._pages: dict[int, list[str]] = {}

    def triggered(self) -> Iterator[tuple[int, bytes, list[int]]]:
        return _lines_at(self.data, self.first, self._hits)

    def find(self, matcher: Matcher, start: int, stop: int) -> Iterator[tuple[int, list[int]]]:
        """Which of the lines from `start` up to `stop` match, and which patterns."""
        start = max(start, self.first)
        data = b"\n".join([*self._raw_lines[start - self.first : stop - self.first], b""])
        return ((number, rows) for number, _, rows in _lines_at(data, start, matcher.scan(data)))

    def clean(self, raw_line: bytes) -> str:
        return text.clean_lines(raw_line, self._prefix)[0]

    @cached_property
    def _raw_lines(self) -> list[bytes]:
        return self.data.split(b"\n")[:-1]

    def page_of(self, number: int) -> tuple[list[str], int]:
        """The decoded page that holds a line, and the line's place in it."""
        index, place = divmod(number - self.first, PAGE)
        if index not in self._pages:
            raw = b"\n".join(self._raw_lines[index * PAGE : (index + 1) * PAGE])
            self._pages[index] = text.clean_lines(raw, self._prefix)
        return self._pages[index], place
