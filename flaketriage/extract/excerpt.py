"""Choosing the few lines that a person needs to see."""

from collections.abc import Iterable, Sequence

from flaketriage.extract import search
from flaketriage.words import clipped

MOST_LINES = 40
MOST_CHARACTERS = 4000
LONGEST_MESSAGE = 1000  # characters of the line that states the failure
_WIDTH = 300  # characters of any other line
_GAP = "…"


def excerpt(lines: Sequence[str], wanted: Iterable[int], most: int = MOST_LINES) -> str:
    """Return the wanted lines in log order, with gaps marked. List them by falling importance: the last may not fit."""
    chosen: dict[int, str] = {}
    height, size = -1, -2  # the first line opens no gap
    width = LONGEST_MESSAGE
    for index in dict.fromkeys(wanted):
        if not 0 <= index < len(lines):
            continue
        shown = lines[index].rstrip()
        if len(shown) > width:
            shown = clipped(shown, width)
        gaps = 1  # a line by itself opens a gap, and one between two chosen lines closes one
        if index - 1 in chosen:
            gaps -= 1
        if index + 1 in chosen:
            gaps -= 1
        height += gaps
        size += len(shown) + 1 + 2 * gaps
        if shown:  # a blank line joins its neighbours, and is not printed
            height, width = height + 1, _WIDTH
        if height > most or size > MOST_CHARACTERS:
            break
        chosen[index] = shown
    return _joined(lines, chosen)


def _joined(lines: Sequence[str], chosen: dict[int, str]) -> str:
    margin = min([len(line) - len(line.lstrip(" ")) for line in chosen.values() if line], default=0)
    rows: list[str] = []
    for index in sorted(chosen):
        if index - 1 not in chosen and rows and rows[-1] != _GAP:
            only_carets_between = index - 2 in chosen and not lines[index - 1].strip(" ^~")
            if not only_carets_between:
                rows.append(_GAP)
        if line := chosen[index]:
            rows.append(line[margin:])
    return "\n".join(rows).removesuffix("\n" + _GAP)


def around(lines: Sequence[str], index: int, before: int = 4, after: int = 14, also: Iterable[int] = ()) -> str:
    """Return a line, with others that matter and as many of its neighbours as fit."""
    following = range(index + 1, index + after + 1)
    preceding = range(index - 1, index - before - 1, -1)
    return excerpt(lines, [index, *also, *following, *preceding])


def ending(lines: Sequence[str]) -> str:
    """Return as many of the last lines as fit."""
    return excerpt(lines, reversed(range(len(lines))))


def quoted(lines: Iterable[str]) -> str:
    """Return a few lines as they stand, each cut to the width of an excerpt."""
    return "\n".join(line[:_WIDTH] for line in lines)


def stacked(*excerpts: str) -> str:
    """Return several excerpts as one, each with an equal share of the room."""
    parts = [each for each in excerpts if each]
    if not parts:
        return ""
    height = MOST_LINES // len(parts) - 1
    size = MOST_CHARACTERS // len(parts) - len(f"\n{_GAP}\n")
    endings = ["\n".join(each.split("\n")[-height:]) for each in parts]
    return f"\n{_GAP}\n".join(clipped(each, size) for each in endings)


def headed(heading: Sequence[str], body: str) -> str:
    """Return the body under its heading, or alone if there is no room for both."""
    titles = [line.strip()[:_WIDTH] for line in heading if line.strip()]
    whole = "\n".join([*titles, body]).rstrip()
    if whole.count("\n") >= MOST_LINES or len(whole) > MOST_CHARACTERS:
        return body
    return whole


def first_text(lines: Sequence[str], start: int = 0) -> int:
    """Return the index of the first line from `start` that is not blank, or else `start`."""
    return search.first(lines, str.strip, start) or start
