"""The stamp: the hidden first line of what we write on GitHub.

It records what was announced, so that a lost database repeats nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.patterns import pattern

PREFIX = "<!-- flaketriage:"
REPORT, NEWS, CHECK = f"{PREFIX}report", f"{PREFIX}news", f"{PREFIX}check"
MOST_KEYS = 2500  # a third of the room in a comment

_FIELDS = pattern(r"<!-- flaketriage:\w+ as-of=([0-9]{1,12}) announced=([0-9a-f,]*) -->")


class Announcements(NamedTuple):
    """The news that an issue has been told."""

    as_of: int  # when the history behind it was fetched
    announced: Sequence[str]


def stamp_line(kind: str, told: Announcements) -> str:
    """Return the first line of a report or of news."""
    return f"{kind} as-of={told.as_of} announced={','.join(told.announced[:MOST_KEYS])} -->"


def announcements_in(body: str) -> Announcements:
    """Read the first line of a report or of news. One that is damaged has announced nothing."""
    found = _FIELDS.match(body)
    if not found:
        return Announcements(0, ())
    return Announcements(int(found[1]), tuple(key for key in found[2].split(",") if key))
