"""A set of runs that is quick to count and to search."""

from collections.abc import Iterable, Sequence


class RunSet:
    """Some of a history's runs, known by their index in it.

    It keeps one byte for each run, so counting and searching go at the speed of C. That is what lets thousands of
    causes be judged against a hundred thousand runs.
    """

    __slots__ = ("_flags",)

    def __init__(self, flags: bytes) -> None:
        self._flags = flags

    @classmethod
    def from_indexes(cls, indexes: Iterable[int], size: int) -> "RunSet":
        """Build the set of these runs, in a history of `size` runs."""
        flags = bytearray(size)
        for index in indexes:
            flags[index] = 1
        return cls(bytes(flags))

    @classmethod
    def union(cls, sets: Sequence["RunSet"]) -> "RunSet":
        """Return the runs that are in any of these sets, of which there is at least one."""
        if len(sets) == 1:
            return sets[0]
        joined = 0
        for each in sets:
            joined |= int.from_bytes(each._flags)
        return cls(joined.to_bytes(len(sets[0]._flags)))

    def __and__(self, other: "RunSet") -> "RunSet":
        shared = int.from_bytes(self._flags) & int.from_bytes(other._flags)
        return RunSet(shared.to_bytes(len(self._flags)))

    def __contains__(self, index: int) -> bool:
        return self._flags[index] == 1

    def count(self, start: int = 0, stop: int | None = None) -> int:
        """Count its runs from `start` up to, but not including, `stop`."""
        return self._flags.count(1, start, stop)

    def first_after(self, index: int, stop: int | None = None) -> int | None:
        """Return its first run after `index` and before `stop`, if there is one."""
        found = self._flags.find(1, index + 1, stop)
        if found < 0:
            return None
        return found

    def last_before(self, index: int) -> int | None:
        """Return its last run before `index`, if there is one."""
        found = self._flags.rfind(1, 0, index)
        if found < 0:
            return None
        return found
