"""The hidden first line of what `post` writes. It records what was announced, so a lost database repeats nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.patterns import pattern

PREFIX = "<!-- flaketriage:"
REPORT, NEWS = f"{PREFIX}report", f"{PREFIX}news"
MOST_KEYS = 2500  # a third of the room in a comment

_FIELDS = pattern(r"<!-- flaketriage:\w+ as-of=([0-9]{1,12}) announced=([0-9a-f,]*) -->")


class Marker(NamedTuple):
    as_of: int  # when the history behind it was fetched
    announced: Sequence[str]


def write(kind: str, marker: Marker) -> str:
    return f"{kind} as-of={marker.as_of} announced={','.join(marker.announced[:MOST_KEYS])} -->"


def read(body: str) -> Marker:
    found = _FIELDS.match(body)
    return Marker(int(found[1]), tuple(filter(None, found[2].split(",")))) if found else Marker(0, ())
