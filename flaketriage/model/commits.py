"""What a checkout's git history says of the commits that may have brought a cause."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.patterns import pattern

SHORT_COMMIT = 7  # hex digits, as git shows them
COMMIT_ID = pattern(r"[0-9a-f]{7,64}")


class Commit(NamedTuple):
    """One commit on a trunk."""

    sha: str
    author: str
    subject: str
    touches: bool  # it changed the cause's location or one of its tests


class Suspects(NamedTuple):
    """The commits of an onset's range, likeliest first."""

    commits: Sequence[Commit] = ()
    problem: str = ""  # why they cannot be listed
