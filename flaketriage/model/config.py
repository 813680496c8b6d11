"""What a team has decided, as its config holds it."""

from dataclasses import dataclass
from typing import Literal

from flaketriage.model.findings import Category

Decision = Literal["fixed", "muted", "quarantined"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A person's decision about a cause."""

    status: Decision
    at: int
    commit: str = ""
    note: str = ""
    # Only for a quarantine, which `run` must recognise without a database.
    expires: int = 0
    also: tuple[str, ...] = ()  # the other fingerprints of its cause
    fingerprint_version: int = 0  # of the algorithm that gave them


@dataclass(frozen=True, slots=True)
class Rule:
    """A project's own knowledge: which causes it is about, and what to do with them."""

    match: str = ""
    test: str = ""
    name: str = ""
    category: Category | None = None
    group: str = ""
    ignore: bool = False
    promote: bool = False


@dataclass(frozen=True, slots=True)
class Config:
    """All that one config file holds."""

    trunks: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    marks: tuple[tuple[str, Mark], ...] = ()
