"""The words in which triage answers. The verdicts themselves are the rows of `triage.verdicts.VERDICTS`."""

from enum import IntEnum, auto
from typing import Literal

Verdict = Literal["noise", "outage", "broken", "recurring", "one-off", "change", "unclear"]
Status = Literal["active", "quiet", "fixed", "muted", "returned"]
Blame = Literal["yours", "inherited", "flake", "unknown"]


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
