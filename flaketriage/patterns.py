"""Regular expressions that are compiled when first used, and that match alike on every Python.

The parsers hold hundreds, and one log needs few: compiling all at import would double the start-up time.
"""

import re
import sys
from typing import Any, cast

# Before this version, `(?:…)*+` keeps what a failed repetition consumed. Debian 12 has 3.11.2.
MISREADS_POSSESSIVE_GROUPS = sys.version_info < (3, 11, 5)

_ATTRIBUTES = ("match", "fullmatch", "search", "findall", "finditer", "split", "sub", "subn", "groups", "groupindex")
_TOKEN = r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\)(?P<repeat>[*+?]|\{[\d,]+\})\+|."  # an escape, a class, or a group's end


class _Compiled:
    """What a `_Lazy` becomes. It has no `__getattr__`, which slows every look-up."""


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self.flags = source, flags

    def __getattr__(self, name: str) -> Any:
        source = self.pattern
        if MISREADS_POSSESSIVE_GROUPS:
            source = with_atomic_groups(source)
        compiled = re.compile(source, self.flags)
        for each in _ATTRIBUTES:
            setattr(self, each, getattr(compiled, each))
        self.__class__ = _Compiled  # type: ignore[assignment]
        return getattr(compiled, name)


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that behaves as `re.compile(source, flags)` does."""
    return cast("re.Pattern[str]", _Lazy(source, flags))


def with_atomic_groups(source: str) -> str:
    """Return the pattern with each `(…)*+` written as `(?>(…)*)`, which means the same."""
    token = _TOKEN
    if re.match(r"\(\?\w*x", source):
        token = f"#[^\n]*|{_TOKEN}"  # a verbose pattern's comments can hold brackets
    pieces: list[str] = []
    openings: list[int] = []
    for found in re.finditer(token, source, re.DOTALL):
        piece = found[0]
        if piece == "(":
            openings.append(len(pieces))
        elif found["repeat"]:
            pieces[openings.pop()] = "(?>("
            piece = f"){found['repeat']})"
        elif piece == ")":
            openings.pop()
        pieces.append(piece)
    return "".join(pieces)


_SPECIAL = pattern(r"[][(){}.*+?|^$\\]")


def escaped(string: str) -> str:
    """Return the pattern for a plain string. `re.escape` also escapes spaces, which other engines do not take."""
    return _SPECIAL.sub(r"\\\g<0>", string)
