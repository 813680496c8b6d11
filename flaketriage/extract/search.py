"""Finding a line in a list of lines. Every result is an index into that list."""

import re
from collections.abc import Callable, Sequence

LineTest = Callable[[str], object]  # true for the line that is sought

LONGEST_MATCHED = 1000  # characters of a line that a pattern is tried on, so that no long line makes one slow


def first(lines: Sequence[str], test: LineTest, start: int = 0, stop: int | None = None) -> int | None:
    """Return the first line from `start` up to `stop` that passes the test."""
    for index in _span(lines, start, stop):
        if test(lines[index]):
            return index
    return None


def last(lines: Sequence[str], test: LineTest, start: int = 0, stop: int | None = None) -> int | None:
    """Return the last line from `start` up to `stop` that passes the test."""
    for index in reversed(_span(lines, start, stop)):
        if test(lines[index]):
            return index
    return None


def end(lines: Sequence[str], ends: LineTest, start: int = 0) -> int:
    """Return where a part that begins at `start` ends: at the first line that `ends` it, or else after the last."""
    index = first(lines, ends, start)
    if index is None:
        return len(lines)
    return index


def matches(
    wanted: re.Pattern[str], lines: Sequence[str], start: int = 0, stop: int | None = None
) -> list[tuple[int, re.Match[str]]]:
    """Return each line from `start` up to `stop` that the pattern matches, with the match."""
    found = []
    for index in _span(lines, start, stop):
        if match := wanted.match(lines[index], 0, LONGEST_MATCHED):
            found.append((index, match))
    return found


def all_holding(words: str, lines: Sequence[str], start: int = 0, stop: int | None = None) -> list[int]:
    """Return each line from `start` up to `stop` that has these words in it."""
    if words not in "\n".join(lines[start:stop]):  # as is usual, and one search is far quicker than many
        return []
    return [index for index in _span(lines, start, stop) if words in lines[index]]


def holding(words: str) -> LineTest:
    """Return a test for a line that has these words in it."""
    return lambda line: words in line


def starting(*openings: str) -> LineTest:
    """Return a test for a line that starts with one of these."""
    return lambda line: line.startswith(openings)


def is_unindented(line: str) -> bool:
    """Tell whether a line has text in its first column."""
    return bool(line[:1].strip())


def indentation(line: str) -> int:
    """Return how many spaces and tabs a line starts with."""
    return len(line) - len(line.lstrip())


def text_at(lines: Sequence[str], index: int) -> str:
    """Return a line without the space around it, or nothing if the lines end before it."""
    if index < len(lines):
        return lines[index].strip()
    return ""


def _span(lines: Sequence[str], start: int, stop: int | None) -> range:
    if stop is None or stop > len(lines):
        stop = len(lines)
    return range(max(start, 0), stop)
