"""All that a tool said of a failure, on one line. Half of it would make one cause of many, or tell nothing."""

from collections.abc import Sequence

from flaketriage.extract.cursor import Cursor
from flaketriage.extract.symptoms import clues, hunks, javac, rules, substance
from flaketriage.extract.symptoms.candidates import NEAR, Candidate, bare, has_words
from flaketriage.patterns import pattern
from flaketriage.words import clipped

MOST_PARTS = 3
LONGEST_GAP = 3  # lines in which the next part must come
LONGEST_CHANGE = 120  # characters that are quoted of each side of a diff

_FILE_OF_A_DIFF = pattern(r"(?:---|\+\+\+|\*\*\*) ([^\t]++)\t")  # its time follows
_HEADER_OF_A_DIFF = pattern(r"diff (?:--git |\S+\.orig )|--- (?:a|old)/")


def whole(cursor: Cursor, ranked: Sequence[Candidate], end: int) -> str:
    """Return the best of the ranked lines, joined to those that complete it."""
    line = ranked[0]
    text = tidy(line.text)
    following = [bare(cursor.line(number)) for number in range(line.number + 1, min(line.number + 1 + NEAR, end))]
    if (completed := javac.with_symbol(text, following)) != text:
        return completed
    if is_diff(line.text):
        return _what_differs(line, following)
    sequel = _sequel(cursor, ranked, end)
    if not sequel and rules.has("only a file", text) and (fault := _fault_of_listed_files(ranked)):
        tag = text.rpartition(" ")[0]  # such as `[warn]`, which the other line has too
        return f"{text}: {fault.removeprefix(tag).strip()}"
    return " ".join([*_heading(cursor, ranked, end), text, *sequel])


def tidy(text: str) -> str:
    """Return a line without its margin, the walls of a table, or a rule that fills it up."""
    if text.lstrip().startswith(("| ", "│ ")):
        return " ".join(text.strip("|│ ").split())
    return text.rstrip("━").strip()


def is_diff(text: str) -> bool:
    """Tell whether a line opens a diff, whose changes its title then quotes."""
    return hunks.is_plain(text) or bool(_FILE_OF_A_DIFF.match(text) or _HEADER_OF_A_DIFF.match(text))


def _what_differs(line: Candidate, following: Sequence[str]) -> str:
    """Put a diff into words: its files, and its first change, by which two diffs of those files are told apart."""
    change = [clipped(" ".join(side.split()), LONGEST_CHANGE) for side in hunks.first_change([line.text, *following])]
    if not change:
        return _files_that_differ(line)
    return " ".join([f"{_files_that_differ(line)}:", *change])


def _files_that_differ(line: Candidate) -> str:
    if hunks.is_plain(line.text):
        return "Lines differ"
    if not _FILE_OF_A_DIFF.match(line.text):
        return tidy(line.text)
    files = [found[1] for found in map(_FILE_OF_A_DIFF.match, (line.above, line.text, line.below)) if found]
    if files[0] == files[-1]:  # a formatter compares a file with what it should be
        return f"File {files[0]} differs"
    return f"Files {files[0]} and {files[-1]} differ"


def _fault_of_listed_files(ranked: Sequence[Candidate]) -> str | None:
    """Return the line that says what is wrong with the files that the best line begins to list."""
    files = ranked[0]
    for other in sorted(ranked[1:], key=lambda each: each.category != files.category):
        if other.tells and min(abs(other.number - files.number), abs(other.number - files.last)) <= NEAR:
            return tidy(other.text)
    return None


def _heading(cursor: Cursor, ranked: Sequence[Candidate], end: int) -> list[str]:
    """Return the error that announces the best line. The title is then the same, whichever is ranked first."""
    best = ranked[0]
    for other in ranked[1:]:
        if not (0 < best.number - other.number <= LONGEST_GAP and other.states_an_error):
            continue
        text = tidy(other.text)
        if rules.has("heading", text) and _next_part(cursor, text, other.number, end) == best.number:
            return [text]
    return []


def _sequel(cursor: Cursor, ranked: Sequence[Candidate], end: int) -> list[str]:
    """Return what a line announces, or the cause that is given under it; and so on from there."""
    reasons = {each.number for each in ranked if each.aside is None and each.says_what_is_wrong}
    parts: list[str] = []
    at, text = ranked[0].number, tidy(ranked[0].text)
    lacks_a_reason = _lacks_a_reason(ranked[0])
    while len(parts) < MOST_PARTS and (number := _next_part(cursor, text, at, end)):
        if rules.has("guesses", text[: clues.HEAD]):
            break
        below = tidy(bare(cursor.line(number)))
        is_its_reason = lacks_a_reason and not parts and number in reasons
        if not (is_its_reason or rules.has("heading", text) or rules.has("sequel", below)):
            break
        parts.append(below)
        at, text = number, below
    return [part for part in parts[:-1] if not clues.passes_on(part)] + parts[-1:]


def _lacks_a_reason(line: Candidate) -> bool:
    """Whether it names what failed, and stops there."""
    if line.category:
        return False
    said = substance.of(line.text)
    return (said.ends_with_verdict and not said.finds_fault) or rules.has("no reason", line.text[: clues.HEAD])


def _next_part(cursor: Cursor, text: str, after: int, end: int) -> int | None:
    """Return the next line with words. A remark that came between is passed over, unless the text is of warnings."""
    for number in range(after + 1, min(after + 1 + LONGEST_GAP, end)):
        line = cursor.line(number)
        came_between = rules.has("remark", bare(line)[: clues.HEAD]) and "warning" not in text.lower()
        if has_words(line) and not came_between:
            return number
    return None
