"""Running the command once under a condition, within the budget, and seeing whether CI's failure came."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from flaketriage.local.output import lines_of, read_as_a_step
from flaketriage.local.repro import seeds
from flaketriage.local.repro.clues import Clues
from flaketriage.local.repro.launch import Launcher
from flaketriage.model.conditions import Condition
from flaketriage.model.findings import Finding

# A run that takes this many times as long as a plain one, and at least so many seconds, is taken to hang.
SLOWDOWN = 8
SHORTEST_LIMIT = 6
SUITE_SHARE = 1 / 3  # of the budget, for one run of more tests than the failed one
MOST_OTHER_FAILURES = 20

Progress = Callable[[str, float], None]  # what is being tried, and the seconds left


class OutOfTimeError(Exception):
    """The budget is spent."""


@dataclass(frozen=True)
class Trial:
    """One run."""

    condition: Condition  # with every seed that it had
    status: int | None  # None if it reached its time limit
    hit: Finding | None  # CI's failure, if that came
    others: Sequence[Finding]
    journal: Sequence[list[Any]]

    def noted(self, kind: str) -> list[list[Any]]:
        """Return the probe's notes of one kind."""
        return [entry[1:] for entry in self.journal if entry[0] == kind]

    @property
    def collected(self) -> list[str]:
        """Return the ids of the tests that pytest meant to run, in order."""
        return [test for tests, *_ in self.noted("collected")[:1] for test in tests]


class Trials:
    """Runs the trials of one search, and keeps their count."""

    def __init__(self, launcher: Launcher, clues: Clues, budget: float, progress: Progress) -> None:
        self.launcher, self.clues, self.budget = launcher, clues, budget
        self.logged_seeds = seeds.usable(clues.seeds, launcher.command)
        self.stage = ""
        self.tried: Counter[str] = Counter()
        self.other_failures: dict[str, Finding] = {}
        self.base = Condition()  # the least that is run: the failed test alone, where it can be picked out
        self.base_seconds = 0.0  # of its quickest run
        self.last_seconds = 0.0
        self.last_hit: Trial | None = None
        self._progress = progress
        self._began = time.monotonic()
        self._output = launcher.scratch / "output.log"

    @property
    def spent(self) -> float:
        """Return the seconds since the search began."""
        return time.monotonic() - self._began

    @property
    def left(self) -> float:
        """Return the seconds that are left of the budget."""
        return self.budget - self.spent

    def run(self, condition: Condition, *, record: bool = False, only_collect: bool = False) -> Trial:
        """Run the command once. Seeds that are left open are drawn here, so that a chance hit can be replayed."""
        if self.left <= self.base_seconds:
            raise OutOfTimeError
        condition = replace(condition, seeds={**seeds.fresh(list(self.logged_seeds)), **condition.seeds})
        self._progress(self.stage, self.left)
        limit, began = self.limit(condition), time.monotonic()
        with self._output.open("wb") as output:
            allowed = min(limit, self.left)
            status = self.launcher.run(condition, allowed, output, record=record, only_collect=only_collect)
        self.last_seconds = time.monotonic() - began
        if status is None and allowed < limit:
            raise OutOfTimeError
        self.tried[self.stage] += 1
        trial = Trial(condition, status, None, (), list(self.launcher.journal()))
        if only_collect:
            return trial
        if status is not None and self._is_base(condition) and not record:
            self.base_seconds = min(self.base_seconds or self.last_seconds, self.last_seconds)
        return self._judged(trial)

    def limit(self, condition: Condition) -> float:
        """Return the seconds after which a run under this condition is ended."""
        if not self.base_seconds:
            return self.budget / 2
        waits = sum(each.total_milliseconds for each in condition.delays) / 1000
        limit = max(SHORTEST_LIMIT, SLOWDOWN * self.base_seconds) + waits
        if condition.tests != self.base.tests or condition.load:
            return max(limit, SUITE_SHARE * self.budget)
        return limit

    def last_words(self) -> str:
        """Return the last line that the last run printed."""
        last = ""
        for line in lines_of(self._output):
            last = line.strip() or last
        return last

    def _is_base(self, condition: Condition) -> bool:
        return replace(condition, seeds={}) == self.base

    def _judged(self, trial: Trial) -> Trial:
        causes = self._failures(trial)
        hits = [each for each in causes if each.fingerprint in self.clues.fingerprints]
        others = [each for each in causes if each.fingerprint not in self.clues.fingerprints]
        for each in others[: MOST_OTHER_FAILURES - len(self.other_failures)]:
            self.other_failures.setdefault(each.fingerprint, each)
        if not hits:
            return replace(trial, others=others)
        self.last_hit = replace(trial, hit=hits[0], others=others)
        return self.last_hit

    def _failures(self, trial: Trial) -> list[Finding]:
        if trial.status == 0:
            return []
        if trial.status is None:
            if not self._may_be_a_hang(trial.condition):
                return []
            self._name_the_test_in_flight(trial)
        found = read_as_a_step(self.launcher.command, trial.status, self._output).findings
        return [replace(each, source="repro") for each in found if each.role == "cause"]

    def _may_be_a_hang(self, condition: Condition) -> bool:
        """More tests, a load, or a test whose usual time is not known can reach the limit just by being slow."""
        return bool(self.base_seconds) and condition.tests == self.base.tests and not condition.load

    def _name_the_test_in_flight(self, trial: Trial) -> None:
        """As `pytest -v` would have."""
        with self._output.open("a", encoding="utf-8") as output:
            for test, *_ in trial.noted("began")[-1:]:
                output.write(f"\n{test} ")
