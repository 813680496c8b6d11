"""The words in which triage answers. The verdicts themselves are the rows of `triage.verdicts.VERDICTS`."""

from enum import IntEnum, auto
from typing import Literal

Status = Literal["active", "quiet", "fixed", "muted", "quarantined", "returned"]
Blame = Literal["yours", "inherited", "flake", "unknown"]
# What made a run red. A run with several failures takes the first of these.
Kind = Literal["change", "broken", "unclear", "outage", "flake"]


class Tier(IntEnum):
    """How soon a cause wants attention. From `AT_REST` on, it asks nothing of anyone."""

    URGENT = auto()
    RECURRING = auto()
    UNCLEAR = auto()
    ONE_OFF = auto()
    UNEXPLAINED = auto()
    AT_REST = auto()  # quiet, or marked
    OWN_CHANGE = auto()
    NOISE = auto()
