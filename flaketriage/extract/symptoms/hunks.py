"""Where a hunk of a diff ends. Its lines are source, whatever they say."""

from collections.abc import Iterable

from flaketriage.extract.symptoms.candidates import bare
from flaketriage.patterns import pattern

LONGEST = 2000  # lines

_UNIFIED = pattern(r"@@ -\d++(?:,(?P<old>\d{1,9}))? \+\d++(?:,(?P<new>\d{1,9}))? @@")
_RUSTFMT = pattern(r"Diff in .*\d:$")


def length(header: str, following: Iterable[str]) -> int:
    """Count the lines after a header that belong to its hunk. A line that is no header has none."""
    header = bare(header)
    if found := _UNIFIED.search(header):
        return _counted(following, header[: found.start()], int(found["old"] or 1), int(found["new"] or 1))
    if _RUSTFMT.match(header):  # it gives no sizes
        return _counted(following, "", LONGEST, LONGEST)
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
