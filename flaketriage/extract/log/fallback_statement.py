"""All that a tool said of a failure, on one line. Half of it would make one cause of many, or tell nothing."""

from collections.abc import Sequence

from flaketriage.extract.cursor import Cursor
from flaketriage.extract.symptoms import clues, rules
from flaketriage.extract.symptoms.candidates import NEAR, Candidate, bare, has_words

MOST_PARTS = 3
LONGEST_GAP = 3  # lines in which the next part must come


def whole(cursor: Cursor, ranked: Sequence[Candidate], end: int) -> str:
    """Return the best of the ranked lines, joined to those that complete it."""
    line = ranked[0]
    text = tidy(line.text)
    if sequel := _sequel(cursor, line, end):
        return " ".join([text, *sequel])
    if rules.has("only a file", text):
        tag = text.rpartition(" ")[0]  # such as `[warn]`, which the other line has too
        for other in ranked[1:]:
            if other.tells and min(abs(other.number - line.number), abs(other.number - line.last)) <= NEAR:
                return f"{text}: {tidy(other.text).removeprefix(tag).strip()}"
    return text


def tidy(text: str) -> str:
    """Return a line without its margin, the walls of a table, or a rule that fills it up."""
    if text.lstrip().startswith(("| ", "│ ")):
        return " ".join(text.strip("|│ ").split())
    return text.rstrip("━").strip()


def _sequel(cursor: Cursor, line: Candidate, end: int) -> list[str]:
    """Return what a line announces, or the cause that is given under it; and so on from there."""
    parts: list[str] = []
    at, text = line.number, tidy(line.text)
    while len(parts) < MOST_PARTS and (number := _next_with_words(cursor, at, end)):
        below = tidy(bare(cursor.line(number)))
        if not (rules.has("heading", text) or rules.has("sequel", below)):
            break
        parts.append(below)
        at, text = number, below
    return [part for part in parts[:-1] if not clues.passes_on(part)] + parts[-1:]


def _next_with_words(cursor: Cursor, after: int, end: int) -> int | None:
    numbers = range(after + 1, min(after + 1 + LONGEST_GAP, end))
    return next((number for number in numbers if has_words(cursor.line(number))), None)
