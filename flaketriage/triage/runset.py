"""A set of runs that is quick to combine, count and search."""

from collections.abc import Iterable, Iterator
from functools import cached_property


class RunSet:
    """Some of a history's runs, known by their index in it.

    It keeps one bit for each run, so that all its work goes at the speed of C. That is what lets thousands of causes
    be judged against a hundred thousand runs.
    """

    def __init__(self, bits: int = 0) -> None:
        self._bits = bits

    @classmethod
    def from_indexes(cls, indexes: Iterable[int], size: int) -> "RunSet":
        """Build the set of these runs, in a history of `size` runs."""
        packed = bytearray(size // 8 + 1)
        for index in indexes:
            packed[index >> 3] |= 1 << (index & 7)
        return cls(int.from_bytes(packed, "little"))

    @classmethod
    def union(cls, sets: Iterable["RunSet"]) -> "RunSet":
        """Return the runs that are in any of these sets."""
        bits = 0
        for each in set(sets):
            bits |= each._bits
        return cls(bits)

    def __or__(self, other: "RunSet") -> "RunSet":
        return RunSet(self._bits | other._bits)

    def __and__(self, other: "RunSet") -> "RunSet":
        return RunSet(self._bits & other._bits)

    def __sub__(self, other: "RunSet") -> "RunSet":
        if not other._bits:  # as it mostly is, and this spares a copy
            return self
        return RunSet(self._bits & ~other._bits)

    def __contains__(self, index: int) -> bool:
        return self._digits.startswith("1", index)

    def count(self, start: int = 0, stop: int | None = None) -> int:
        """Count its runs from `start` up to, but not including, `stop`."""
        bits = self._bits
        if stop is not None and stop < bits.bit_length():
            bits &= (1 << stop) - 1
        return (bits >> start).bit_count()

    def first_after(self, index: int, stop: int | None = None) -> int | None:
        """Return its first run after `index` and before `stop`, if there is one."""
        found = self._digits.find("1", index + 1, stop)
        if found < 0:
            return None
        return found

    def after(self, index: int, stop: int | None = None) -> Iterator[int]:
        """Yield its runs after `index` and before `stop`, oldest first."""
        while (index := self._digits.find("1", index + 1, stop)) >= 0:
            yield index

    def before(self, index: int) -> Iterator[int]:
        """Yield its runs before `index`, newest first."""
        while (index := self._digits.rfind("1", 0, index)) >= 0:
            yield index

    @cached_property
    def _digits(self) -> str:
        """Spell it with one digit for each run, since an integer cannot be searched without copying it."""
        return f"{self._bits:b}"[::-1]
