"""Patterns that are tried at every place in a text. PCRE2 makes machine code of them, many times as quick as `re`.

Each is compiled when first used.
"""

from contextlib import suppress
from functools import cached_property

import pcre2

from flaketriage.patterns import pattern


class Sweep:
    """Replaces every match of a pattern in bytes."""

    def __init__(self, source: str, by: bytes = b"") -> None:
        self._source, self._by = source, by

    def over(self, data: bytes) -> bytes:
        """Return the data with each match replaced."""
        replaced: bytes = self._compiled.subn(self._by, data)[0]
        return replaced

    @cached_property
    def _compiled(self) -> pcre2.Pattern:
        return _in_machine_code(self._source)


class Probe:
    """Tells whether a text has a match of a pattern, which must mean the same to `re` and PCRE2."""

    def __init__(self, source: str) -> None:
        self.pattern = pattern(source)

    def finds(self, text: str) -> bool:
        """Tell whether the pattern matches anywhere in the text."""
        if text.isascii():  # beyond that, the two differ on what a letter is
            return self._compiled.search(text.encode()) is not None
        return self.pattern.search(text) is not None

    @cached_property
    def _compiled(self) -> pcre2.Pattern:
        return _in_machine_code(self.pattern.pattern)


def _in_machine_code(source: str) -> pcre2.Pattern:
    compiled = pcre2.compile(source.encode(), pcre2.ASCII, jit=False)
    with suppress(pcre2.LibraryError):  # a hardened system may allow no machine code to be made
        compiled.jit_compile()
    return compiled
