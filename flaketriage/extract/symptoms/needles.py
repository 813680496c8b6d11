"""Plain text that a line must hold for a pattern to match it.

There are hundreds of patterns, and one line has the needles of few. The others are neither run nor compiled.
"""

import re

from flaketriage.patterns import pattern

# A run of plain characters, none of them optional; a bracket or a bar; or anything else.
_PLAIN = r"(?:(?:[^\\\[(){|^$.*+?]|\\[^A-Za-z\d])(?![*?{]))++"
_TOKEN = pattern(rf"({_PLAIN})|([(|)])|\[(?:\\.|[^\]])+\]|\{{[\d,]++\}}|\\?.", re.DOTALL)


def of(source: str) -> str:
    """Return the longest plain text outside any group of a pattern. It is empty if the pattern needs none."""
    longest, depth = "", 0
    for plain, sign in _TOKEN.findall(source):
        if sign == "(":
            depth += 1
        elif sign == ")":
            depth -= 1
        elif sign and not depth:
            return ""
        elif not depth and len(plain) > len(longest):
            longest = max(longest, _unescaped(plain), key=len)
    return longest


def _unescaped(plain: str) -> str:
    return "\\".join(part.replace("\\", "") for part in plain.split("\\\\"))
