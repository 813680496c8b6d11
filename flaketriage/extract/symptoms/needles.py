"""Plain text that a line must hold for a pattern to match it.

There are hundreds of patterns, and one line has the needles of few. The others are neither run nor compiled.
"""

import re

# A class, an escape that stands for no one character, a quantifier, or one character with or without its backslash.
_TOKEN = re.compile(r"\[(?:\\.|[^\]])+\]|\\[A-Za-z\d]|[*+?{](?:[\d,]++\})?\+?|\\?.", re.DOTALL)
_NO_CHARACTER = re.compile(r"\[.|\\[A-Za-z\d]|[*+?{()|^$.]", re.DOTALL)


def of(pattern: str) -> str:
    """Return the longest plain text outside any group of a pattern. It is empty if the pattern needs none."""
    runs, depth = [""], 0
    for token in _TOKEN.findall(pattern):
        if token == "|" and not depth:
            return ""
        if token[0] in "*?{":  # the character before it is optional
            runs[-1] = runs[-1][:-1]
        if token == "(":
            depth += 1
        if token == ")":
            depth -= 1
        if depth or _NO_CHARACTER.match(token):
            runs.append("")
        else:
            runs[-1] += token[-1]
    return max(runs, key=len)
