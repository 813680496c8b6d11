"""All that a tool said of a failure, on one line. Half of it would make one cause of many, or tell nothing."""

from collections.abc import Sequence

from flaketriage.extract.cursor import Cursor
from flaketriage.extract.symptoms import clues, hunks, rules
from flaketriage.extract.symptoms.candidates import NEAR, Candidate, bare, has_words
from flaketriage.patterns import pattern

MOST_PARTS = 3
LONGEST_GAP = 3  # lines in which the next part must come
SYMBOL_WITHIN = 6  # lines: the source and a caret come first, and Gradle can print between them

_FILE_OF_A_DIFF = pattern(r"(?:---|\+\+\+|\*\*\*) ([^\t]++)\t")  # its time follows
_NO_SYMBOL = "cannot find symbol"
_SYMBOL = pattern(r"\s*+(?:\[\w++\]\s*+)?symbol *+: ++(\S.*)")


def whole(cursor: Cursor, ranked: Sequence[Candidate], end: int) -> str:
    """Return the best of the ranked lines, joined to those that complete it."""
    line = ranked[0]
    text = tidy(line.text)
    if difference := _what_differs(cursor, line, end):
        return difference
    if text.endswith(_NO_SYMBOL) and (symbol := _missing_symbol(cursor, line, end)):
        return f"{text}: {symbol}"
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


def _what_differs(cursor: Cursor, line: Candidate, end: int) -> str | None:
    """Put the header of a diff into words: its files, or where it names none, the first line of each side."""
    if hunks.is_plain(line.text):
        following = _lines_under(cursor, line, NEAR, end)
        hunk = following[: hunks.length(line.text, following)]
        sides = [next((each for each in hunk if each.startswith(sign)), "") for sign in "<>"]
        return " ".join(["Lines differ:", *filter(None, sides)])
    files = [found[1] for found in map(_FILE_OF_A_DIFF.match, (line.above, line.text, line.below)) if found]
    if not files or not _FILE_OF_A_DIFF.match(line.text):
        return None
    if files[0] == files[-1]:  # a formatter compares a file with what it should be
        return f"File {files[0]} differs"
    return f"Files {files[0]} and {files[-1]} differ"


def _missing_symbol(cursor: Cursor, line: Candidate, end: int) -> str | None:
    """Return the name that javac could not find, which it gives on a line of its own."""
    for below in _lines_under(cursor, line, SYMBOL_WITHIN, end):
        if _NO_SYMBOL in below:
            break
        if found := _SYMBOL.match(below):
            return found[1].rstrip()
    return None


def _lines_under(cursor: Cursor, line: Candidate, most: int, end: int) -> list[str]:
    return [bare(cursor.line(number)) for number in range(line.number + 1, min(line.number + 1 + most, end))]


def _sequel(cursor: Cursor, line: Candidate, end: int) -> list[str]:
    """Return what a line announces, or the cause that is given under it; and so on from there."""
    parts: list[str] = []
    at, text = line.number, tidy(line.text)
    while len(parts) < MOST_PARTS and (number := _next_part(cursor, text, at, end)):
        below = tidy(bare(cursor.line(number)))
        if not (rules.has("heading", text) or rules.has("sequel", below)):
            break
        parts.append(below)
        at, text = number, below
    return [part for part in parts[:-1] if not clues.passes_on(part)] + parts[-1:]


def _next_part(cursor: Cursor, text: str, after: int, end: int) -> int | None:
    """Return the next line with words. A remark that came between is passed over, unless the text is of warnings."""
    for number in range(after + 1, min(after + 1 + LONGEST_GAP, end)):
        line = cursor.line(number)
        came_between = rules.has("remark", bare(line)[: clues.HEAD]) and "warning" not in text.lower()
        if has_words(line) and not came_between:
            return number
    return None
