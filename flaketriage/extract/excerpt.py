"""Choosing the few lines that a person needs to see."""

from collections.abc import Iterable, Sequence

from flaketriage.words import clipped

MOST_LINES = 40
MOST_CHARACTERS = 4000
LONGEST_MESSAGE = 1000
_WIDTH = 300
_GAP = "…"


def excerpt(lines: Sequence[str], wanted: Iterable[int], most: int = MOST_LINES) -> str:
    """The wanted lines in log order, with gaps marked. They come by falling importance, and stay while they fit."""
    kept: dict[int, str] = {}
    seen: set[int] = set()
    height = size = 0
    for index in wanted:
        if index in seen or not 0 <= index < len(lines):
            continue
        gaps = (1 if seen else 0) - (index - 1 in seen) - (index + 1 in seen)
        shown = clipped(lines[index].rstrip(), _WIDTH if kept else LONGEST_MESSAGE)
        height += gaps + bool(shown)
        size += len(shown) + 1 + 2 * gaps
        if height > most or size > MOST_CHARACTERS:
            break
        seen.add(index)
        if shown:
            kept[index] = shown
    return _joined(lines, kept, seen)


def _joined(lines: Sequence[str], kept: dict[int, str], seen: set[int]) -> str:
    margin = min((len(line) - len(line.lstrip(" ")) for line in kept.values()), default=0)
    rows: list[str] = []
    for index in sorted(seen):
        only_carets_between = index - 2 in seen and not lines[index - 1].strip(" ^~")
        if rows and rows[-1] != _GAP and index - 1 not in seen and not only_carets_between:
            rows.append(_GAP)
        if index in kept:
            rows.append(kept[index][margin:])
    return "\n".join(rows).removesuffix("\n" + _GAP)


def around(lines: Sequence[str], index: int, before: int = 4, after: int = 14, also: Iterable[int] = ()) -> str:
    """A line, then others that matter, then its neighbours."""
    return excerpt(
        lines, [index, *also, *range(index + 1, index + after + 1), *range(index - 1, index - before - 1, -1)]
    )


def ending(lines: Sequence[str]) -> str:
    """As many of the last lines as fit."""
    return excerpt(lines, reversed(range(len(lines))))


def stacked(*excerpts: str) -> str:
    """Several excerpts as one, each with an equal share of the room."""
    parts = [each for each in excerpts if each]
    share = len(parts) or 1
    cut = ["\n".join(each.split("\n")[-(MOST_LINES // share - 1) :]) for each in parts]
    return f"\n{_GAP}\n".join(clipped(each, MOST_CHARACTERS // share - 3) for each in cut)


def headed(heading: Sequence[str], body: str) -> str:
    """The body alone, if there is no room for both."""
    whole = "\n".join([*(line.strip()[:_WIDTH] for line in heading if line.strip()), body]).rstrip()
    return whole if whole.count("\n") < MOST_LINES and len(whole) <= MOST_CHARACTERS else body


def first_text(lines: Sequence[str], start: int = 0) -> int:
    """The index of the first line from `start` that is not blank; else `start`."""
    return next((index for index in range(start, len(lines)) if lines[index].strip()), start)
