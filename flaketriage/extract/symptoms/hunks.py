"""Where a hunk ends: of a diff, a commit's message, a script that is shown, or advice. Its lines report nothing."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from flaketriage.extract.symptoms import clues, rules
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
    (pattern(r"npm (?:error|ERR!) Usage:$"), pattern(r"npm (?:error|ERR!)")),
    (pattern(r"⧗ "), pattern(r"(?![✖⚠✔])")),  # commitlint
    (pattern(r"=++CMD=++$"), pattern(r"(?!=++END=)")),  # the script that ssh-action is about to run
    (pattern(r".*Looking for related GitHub issues"), pattern(r"➡|🔗|\s|$|Found no|and \d++ more")),  # fastlane
)
_ITEM_OF_ADVICE = pattern(r"\s*+(?:[-*•]|\d\.) |\s++\S")
_DIVIDER = pattern(r"---(?: [\d,]++ ----)?$")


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
    if rules.has("guesses", header[: clues.HEAD]):
        return len(list(takewhile(_ITEM_OF_ADVICE.match, map(bare, following))))
    return 0


def first_change(diff: Sequence[str]) -> list[str]:
    """Return the first line that a diff takes out and the first that it puts in, as far as it has them."""
    for index, header in enumerate(diff):
        following = diff[index + 1 :]
        if size := length(header, following):
            changed = [line for line in following[:size] if not _DIVIDER.match(line)]
            taken_out = [line for line in changed if line.startswith(("-", "<", "!"))]
            put_in = [line for line in changed if line.startswith(("+", ">"))]
            put_in += [line for line in taken_out[1:] if line.startswith("!")][-1:]  # diff -c marks both sides alike
            return taken_out[:1] + put_in[:1]
    return []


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
