"""Where a hunk ends: of a diff, or of a commit's message that is being checked. Its lines are only quoted."""

from collections.abc import Iterable
from itertools import takewhile

from flaketriage.extract.symptoms.candidates import bare
from flaketriage.patterns import pattern

LONGEST = 2000  # lines

_UNIFIED = pattern(r"@@ -\d++(?:,(?P<old>\d{1,9}))? \+\d++(?:,(?P<new>\d{1,9}))? @@")
_RUSTFMT = pattern(r"Diff in .*\d:$")
_PLAIN = pattern(r"\d++(?:,\d++)?[acd]\d++(?:,\d++)?$")
# Headers, each with what the lines under it look like.
_BY_THEIR_LOOK = (
    (_PLAIN, pattern(r"[<>\\](?: |$)|---$")),
    (pattern(r"\*\*\* [\d,]++ \*\*\*\*$"), pattern(r"[-+! \\](?: |$)|$|--- [\d,]++ ----$")),  # diff -c
    (pattern(r"⧗ "), pattern(r"(?![✖⚠✔])")),  # commitlint
)


def is_plain(header: str) -> bool:
    """Tell whether a line opens a hunk in diff's plain format, which names no file."""
    return bool(_PLAIN.match(header))


def length(header: str, following: Iterable[str]) -> int:
    """Count the lines after a header that belong to its hunk. A line that is no header has none."""
    header = bare(header)
    if found := _UNIFIED.search(header):
        return _counted(following, header[: found.start()], int(found["old"] or 1), int(found["new"] or 1))
    if _RUSTFMT.match(header):  # it gives no sizes
        return _counted(following, "", LONGEST, LONGEST)
    for opening, within in _BY_THEIR_LOOK:
        if opening.match(header):
            return len(list(takewhile(within.match, map(bare, following))))
    return 0


def _counted(lines: Iterable[str], margin: str, old: int, new: int) -> int:
    """The margin is what a tool that quotes the diff puts before each of its lines."""
    count = 0
    for line in map(bare, lines):
        sign = line[len(margin) : len(margin) + 1] or " "
        if (old <= 0 and new <= 0) or sign not in " +-\\" or not line.startswith(margin.rstrip()):
            break
        old -= sign in " -"
        new -= sign in " +"
        count += 1
    return count
