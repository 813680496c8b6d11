"""Finding many patterns in one pass over bytes."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property

try:
    import hyperscan
except ImportError:  # it has no wheel for Windows on Arm
    hyperscan = None  # type: ignore[assignment]


_TOKEN = rb"\\.|\[(?:\\.|[^\]])+\]|[()|]"  # an escape, a class, a bracket or a bar


def _alternatives(pattern: bytes) -> Iterator[bytes]:
    start = depth = 0
    for token in re.finditer(_TOKEN, pattern):
        if token[0] == b"(":
            depth += 1
        elif token[0] == b")":
            depth -= 1
        elif token[0] == b"|" and not depth:
            yield pattern[start : token.start()]
            start = token.end()
    yield pattern[start:]


class Matcher:
    """Finds regular expressions, which must mean the same to `re` and hyperscan."""

    def __init__(self, patterns: Sequence[str], *, ignore_case: bool = False) -> None:
        self._patterns = [pattern.encode() for pattern in patterns]
        self._ignore_case = ignore_case
        self._per_thread = threading.local()

    def __len__(self) -> int:
        return len(self._patterns)

    def scan(self, data: bytes) -> list[tuple[int, int]]:
        """Return the end offset and pattern index of each match, in order."""
        if hyperscan:
            hits = self._scan_natively(data)
        else:
            hits = self._scan_in_python(data)
        hits.sort()
        return hits

    @cached_property
    def _database(self) -> "hyperscan.Database":
        database = hyperscan.Database()
        flags = 0
        if self._ignore_case:
            flags = hyperscan.HS_FLAG_CASELESS
        # As one expression, an alternation becomes an automaton, which takes twice as long to compile.
        parts = [(part, index) for index, pattern in enumerate(self._patterns) for part in _alternatives(pattern)]
        database.compile(expressions=[part for part, _ in parts], ids=[index for _, index in parts], flags=flags)
        return database

    def _scan_natively(self, data: bytes) -> list[tuple[int, int]]:
        if not hasattr(self._per_thread, "scratch"):
            self._per_thread.scratch = hyperscan.Scratch(self._database)
        hits: list[tuple[int, int]] = []

        def record(index: int, start: int, end: int, flags: int, context: object) -> None:
            hits.append((end, index))

        self._database.scan(data, record, scratch=self._per_thread.scratch)
        return hits

    @cached_property
    def _compiled(self) -> list[re.Pattern[bytes]]:
        if self._ignore_case:
            return [re.compile(pattern, re.IGNORECASE) for pattern in self._patterns]
        return [re.compile(pattern) for pattern in self._patterns]

    def _scan_in_python(self, data: bytes) -> list[tuple[int, int]]:
        return [(hit.end(), index) for index, pattern in enumerate(self._compiled) for hit in pattern.finditer(data)]


class StringMatcher(Matcher):
    """Finds plain strings, which compile several times faster. Those `in_any_case` are numbered after the others."""

    def __init__(self, strings: Sequence[str], in_any_case: Sequence[str] = ()) -> None:
        super().__init__([*strings, *in_any_case])
        self._ignores_case = [False] * len(strings) + [True] * len(in_any_case)

    @cached_property
    def _database(self) -> "hyperscan.Database":
        database = hyperscan.Database()
        flags = [hyperscan.HS_FLAG_CASELESS if ignores else 0 for ignores in self._ignores_case]
        database.compile(expressions=self._patterns, ids=list(range(len(self))), flags=flags, literal=True)
        return database

    @cached_property
    def _compiled(self) -> list[re.Pattern[bytes]]:
        flags = [re.IGNORECASE if ignores else re.NOFLAG for ignores in self._ignores_case]
        return list(map(re.compile, map(re.escape, self._patterns), flags))
