"""Looking for a condition under which CI's failure happens, cheapest first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import repeat
from typing import NamedTuple

from flaketriage.local.repro import orders, readiness, shrinking, sites
from flaketriage.local.repro.shrinking import Shrinker
from flaketriage.local.repro.trials import OutOfTimeError, Trial, Trials
from flaketriage.model.conditions import Condition, Delay, Recipe, Reproduction, SearchEnding

PLAIN_RUNS = 3
FIRST_SEEDS = 7
MORE_SEEDS = 150  # finds, 19 times in 20, a failure that one seed in 50 gives
RUNS_UNDER_A_LOAD = 10
RUNS_KEPT_BACK = 6  # for confirming a late hit
# A delay or a load that fails only sometimes must do this much better than plain runs to be named as the cause.
CLEARLY_MORE = 3


class Stage(NamedTuple):
    """One way to provoke a failure."""

    name: str
    conditions: Callable[[], Iterable[Condition]]
    share: float  # of the time that is left when it begins, so that the later stages get their turn


class Search:
    """One search, which can be cut short at any moment and still say what it has learned."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._recipes: list[Recipe] = []
        self._plain: list[bool] = []  # whether each run that had only fresh seeds failed
        self._collected: list[str] = []
        self._likely: list[sites.Visited] = []
        self._unlikely: list[sites.Visited] = []
        self._runs_python = False
        self._notes: list[str] = []

    def run(self) -> Reproduction:
        """Search until a condition is steady, or all are tried, or the budget or the user ends it."""
        ending: SearchEnding
        try:
            ending = self._search()
        except OutOfTimeError:
            ending = "out of time"
        except KeyboardInterrupt:
            ending = "interrupted"
        trials = self._trials
        others = list(trials.other_failures.values())
        return Reproduction(trials.clues.finding, self._best(), trials.tried, others, ending, trials.spent, self._notes)

    def _stages(self) -> list[Stage]:
        return [
            Stage("the log's seeds", self._logged_seeds, 0.4),
            Stage("other seeds", lambda: repeat(self._trials.base, FIRST_SEEDS), 0.1),
            Stage("CI's order", self._likeliest_orders, 0.4),
            Stage("delays", self._first_delays, 0.75),
            Stage("quick thread switches", self._switching, 0.1),
            Stage("more delays", lambda: self._with_delays(sites.later_rounds(self._likely)), 0.6),
            Stage("other orders", self._other_orders, 0.2),
            Stage("more seeds", self._more_seeds, 0.8),
            Stage("unlikelier delays", lambda: self._with_delays(sites.first_round(self._unlikely)), 0.7),
            Stage("load", self._loads, 1),
        ]

    def _search(self) -> SearchEnding:
        if ending := self._plain_runs():
            return ending
        ending = "exhausted"
        for stage in self._stages():
            self._trials.stage = stage.name
            until = self._trials.left * (1 - stage.share)
            for condition in stage.conditions():
                if self._trials.left < RUNS_KEPT_BACK * self._trials.base_seconds:
                    return "out of time"
                self._trials.stage = stage.name
                if self._is_settled_by(self._trials.run(condition)):
                    return "found"
                if self._trials.left < until:
                    ending = "out of time"
                    break
        return ending

    def _plain_runs(self) -> SearchEnding | None:
        self._trials.stage = "plain repeats"
        first = readiness.first_run(self._trials)
        self._runs_python = bool(first.journal)
        runs = [first]
        while not runs[-1].hit and len(runs) < PLAIN_RUNS:
            runs.append(self._trials.run(self._trials.base))
        for each in runs:
            if self._is_settled_by(each):
                return "found"
        if readiness.always_fails_otherwise(runs, self._trials.clues.finding):
            return "fails otherwise"
        return None

    def _is_settled_by(self, trial: Trial) -> bool:
        """Follow up a hit, and tell whether that gave a steady recipe."""
        is_plain = self._trials.stage in ("plain repeats", "other seeds", "more seeds")
        if is_plain:
            self._plain.append(trial.hit is not None)
        if trial.hit is None or (is_plain and self._plain.count(True) > 2):  # by now, no seed explains it
            return False
        shrinker = Shrinker(self._trials, trial.condition, self._collect)
        try:
            shrinker.work()
        finally:
            self._recipes.append(shrinker.recipe)
        if shrinker.recipe.kind == "plain" and shrinker.recipe.failed == shrinking.CONFIRMATIONS:
            self._recipes[-1] = replace(shrinker.recipe, passes_among_others=self._passes_among_others())
        return shrinking.is_steady(shrinker.recipe)

    def _passes_among_others(self) -> bool:
        """A test that always fails alone is either broken here, or relies on another that usually runs first."""
        failed = self._trials.base.tests
        if not failed:
            return False
        self._trials.stage = "other orders"
        earlier = orders.before(self._collect(Condition()), failed)
        if not earlier:
            return False
        trial = self._trials.run(Condition(tests=(*earlier, *failed)))
        return trial.status is not None and trial.hit is None

    def _best(self) -> Recipe | None:
        """Return the most reliable recipe. One that does no better than chance is told as plain."""
        if not self._recipes:
            return None
        best = max(self._recipes, key=shrinking.strength)
        plain = Recipe(self._trials.base, (), self._plain.count(True), len(self._plain), is_shrunk=True)
        is_by_chance = best.kind == "seed" or shrinking.strength(best) < CLEARLY_MORE * shrinking.strength(plain)
        if not shrinking.is_steady(best) and plain.failed and is_by_chance:
            return plain
        return best

    def _collect(self, condition: Condition) -> list[str]:
        return self._trials.run(Condition(condition.seeds), only_collect=True).collected

    def _logged_seeds(self) -> Iterator[Condition]:
        """A seed can also set the order of the tests, so the whole command is tried too."""
        if seeds := self._trials.logged_seeds:
            yield replace(self._trials.base, seeds=seeds)
            yield Condition(seeds)

    def _more_seeds(self) -> Iterator[Condition]:
        """Where things run side by side, a delay is the likelier way."""
        if self._likely:
            return repeat(self._trials.base, MORE_SEEDS // 3)
        return repeat(self._trials.base, MORE_SEEDS)

    def _likeliest_orders(self) -> Iterator[Condition]:
        failed, seeds = self._trials.base.tests, self._trials.logged_seeds
        if not failed:
            return
        self._collected = self._collect(Condition(seeds))
        for earlier in orders.likeliest(self._trials.clues.order, self._collected, failed):
            if earlier:
                yield Condition(seeds, (*earlier, *failed))
        yield Condition()  # as typed: with every file imported, and with xdist if it is on

    def _other_orders(self) -> Iterator[Condition]:
        failed = self._trials.base.tests
        seen: list[list[str]] = [[]]
        if not failed:
            return
        for earlier in orders.others(self._collected, failed):
            if earlier not in seen:
                seen.append(earlier)
                yield Condition(tests=(*earlier, *failed))

    def _first_delays(self) -> Iterator[Condition]:
        if not self._runs_python:
            return
        visited = sites.visited(self._trials.run(self._trials.base, record=True).noted("site"))
        self._likely, self._unlikely = sites.ranked(visited, self._trials.clues.stack)
        if not visited:
            self._notes.append("No line of this checkout was seen to run, so no delay was tried.")
        yield from self._with_delays(sites.first_round(self._likely))

    def _with_delays(self, rounds: Iterable[tuple[Delay, ...]]) -> Iterator[Condition]:
        return (replace(self._trials.base, delays=delays) for delays in rounds)

    def _switching(self) -> Iterator[Condition]:
        if self._likely:
            yield from repeat(replace(self._trials.base, load="switching"), RUNS_UNDER_A_LOAD)

    def _loads(self) -> Iterator[Condition]:
        for _ in range(RUNS_UNDER_A_LOAD):
            yield replace(self._trials.base, load="busy")
            yield replace(self._trials.base, load="pauses")
