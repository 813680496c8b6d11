"""Finding the lines that readers want, without decoding any."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

import stringzilla

from flaketriage.extract.lines import redact
from flaketriage.extract.lines.matcher import StringMatcher

Bits = int  # a set of small numbers, with one bit for each
Hits = list[tuple[int, int]]  # the end offset and the index of each string or pattern that was found


class Triggers:
    """The strings that each reader looks for, in one matcher. One that begins with a newline opens a line."""

    def __init__(self, by_reader: Sequence[Sequence[str]]) -> None:
        wanted: dict[str, Bits] = defaultdict(int)
        for reader, strings in enumerate(by_reader):
            for each in strings:
                wanted[_without_closing_run(each)] |= 1 << reader
        self.readers = list(wanted.values())  # of each string, by its index
        self._at_start = [(each[1:].encode(), index) for index, each in enumerate(wanted) if each.startswith("\n")]
        self._matcher = StringMatcher([*wanted, redact.KEY_START])

    def search(self, data: bytes) -> tuple[bytes, Hits]:
        """Return the data without private keys, which span lines, and the triggers in it."""
        key = len(self.readers)
        hits = self._matcher.scan(data)
        if key in map(itemgetter(1), hits):
            data = redact.redact_bytes(data)
            hits = [(end, index) for end, index in self._matcher.scan(data) if index != key]
        for opening, index in self._at_start:
            if data.startswith(opening):
                hits.insert(0, (1, index))
        return data, hits


def _without_closing_run(trigger: str) -> str:
    """One string that ends in a run of one character makes hyperscan take six times as long to compile them all."""
    while trigger.endswith(trigger[-1] * 3):
        trigger = trigger[:-1]
    return trigger


class HitLines:
    """The lines that hits fall on. Each list has one item for each such line."""

    def __init__(self, data: bytes, number: int, hits: Hits, tags: Sequence[Bits]) -> None:
        """`number` is that of the data's first line, and `tags` says what each hit stands for, by its index."""
        self.numbers: list[int] = []
        self.starts: list[int] = []
        self.lines: list[bytes] = []  # with their newlines
        self.tags: list[Bits] = []
        stop = 0
        for offset, index in hits:
            if offset <= stop:
                self.tags[-1] |= tags[index]
                continue
            start = stop
            if skipped := stringzilla.count(data, b"\n", stop, offset - 1):  # three times as quick as `bytes.count`
                number += skipped
                start = data.rfind(b"\n", 0, offset - 1) + 1
            stop = data.find(b"\n", offset - 1) + 1
            self.numbers.append(number)
            self.starts.append(start)
            self.lines.append(data[start:stop])
            self.tags.append(tags[index])
            number += 1
        self.next_number, self.next_start = number, stop  # of the line after the last


@lru_cache(maxsize=1024)
def members(bits: Bits) -> tuple[int, ...]:
    """Return the numbers in a set, in order."""
    numbers = []
    while bits:
        lowest = bits & -bits
        numbers.append(lowest.bit_length() - 1)
        bits ^= lowest
    return tuple(numbers)
