"""What a checkout's git history says of the commits that may have brought a cause."""

from collections.abc import Sequence
from typing import NamedTuple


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
