"""The conditions under which `repro` runs a test, and what came of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from flaketriage.model.findings import Finding

# Who is held up: the main thread, another thread, an asyncio task, a child process, or an exit handler.
Actor = Literal["main", "thread", "task", "child", "exit"]
Load = Literal["switching", "busy", "pauses"]
ConditionKind = Literal["plain", "seed", "order", "delay", "load"]
SearchEnding = Literal["found", "exhausted", "out of time", "interrupted", "fails otherwise"]

HASH_SEED = "PYTHONHASHSEED"
RANDOM_SEED = "random"  # of `random` and NumPy, and of the pytest plugins that set those


class Site(NamedTuple):
    """One of the project's lines, as one actor runs it."""

    path: str  # from the top of the checkout
    line: int
    actor: Actor


class Delay(NamedTuple):
    """A wait before a site, on some of the passes through it. They count from 1."""

    site: Site
    milliseconds: int
    first_pass: int = 1
    last_pass: int = 1

    @property
    def total_milliseconds(self) -> int:
        """Return the most that it adds to a run."""
        return self.milliseconds * (self.last_pass - self.first_pass + 1)


@dataclass(frozen=True)
class Condition:
    """All that is arranged for one run."""

    seeds: Mapping[str, str] = field(default_factory=dict)  # by name
    # pytest runs just these, in this order and in one process; of a bare file it only imports. Empty: as typed.
    tests: tuple[str, ...] = ()
    delays: tuple[Delay, ...] = ()
    load: Load | None = None


@dataclass(frozen=True)
class Recipe:
    """A condition under which the failure happened, and how often in fresh runs."""

    condition: Condition
    earlier_tests: Sequence[str]  # those of its tests that are there only to run before the failed one
    failed: int = 0
    of: int = 0
    is_shrunk: bool = False  # else some of its parts may be there by chance
    passes_among_others: bool = False  # it relies on something that an earlier test does

    @property
    def kind(self) -> ConditionKind:
        """Name the most telling part of the condition."""
        if self.condition.delays:
            return "delay"
        if self.condition.load:
            return "load"
        if self.earlier_tests or self.passes_among_others:
            return "order"
        if self.condition.seeds:
            return "seed"
        return "plain"


@dataclass(frozen=True)
class Reproduction:
    """All that a search has learned."""

    wanted: Finding
    recipe: Recipe | None
    tried: Mapping[str, int]  # runs, by the name of the stage
    other_failures: Sequence[Finding]
    ending: SearchEnding
    seconds: float
    notes: Sequence[str] = ()  # what limited the search
    replay: str | None = None  # a shell command
    may_be_a_time_limit: bool = False

    @property
    def runs(self) -> int:
        """Count the runs of the command."""
        return sum(self.tried.values())
