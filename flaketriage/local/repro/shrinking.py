"""From a run that happened to fail to the smallest condition that makes it fail, confirmed on fresh runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from flaketriage.local.repro import orders
from flaketriage.local.repro.trials import Trials
from flaketriage.model.conditions import Condition, Delay, Recipe

CONFIRMATIONS = 10
STEADY = 0.8  # of the fresh runs; below this the search goes on for something better
IN_A_ROW = 2  # failures without a part, before it is dropped: one could be luck
CHANCES = 3  # for a condition that fails only sometimes
SHORTER_WAITS = (500, 250, 100, 50, 20, 10)  # milliseconds

_Part = TypeVar("_Part")


def is_steady(recipe: Recipe) -> bool:
    """Tell whether a recipe fails nearly every time."""
    return recipe.of > 0 and recipe.failed >= STEADY * recipe.of


class Shrinker:
    """Works on one hit. `recipe` is the best that is known at any moment, in case the search is cut short."""

    def __init__(self, trials: Trials, hit: Condition, collect: Callable[[Condition], list[str]]) -> None:
        self._trials, self._collect = trials, collect
        self._condition = self._hit = hit
        self._chances = 1
        self._is_shrunk = False
        self.recipe = self._unconfirmed(hit)

    def work(self) -> None:
        """Shrink and confirm, unless the hit does not come again."""
        self._trials.stage = "shrinking"
        again = [self._fails(self._condition) for _ in range(IN_A_ROW)]
        if not any(again) and not self._fails(self._condition):
            self.recipe = replace(self.recipe, of=IN_A_ROW + 1)
            return
        self.recipe = replace(self.recipe, failed=sum(again), of=IN_A_ROW)
        if not all(again):
            self._chances = CHANCES
        self._drop_what_was_arranged()
        self._shrink_tests()
        self._shrink_delays()
        self._drop_seeds()
        self._is_shrunk = self._has_time()
        before_shortening = self._condition
        self._shorten_delays()
        self._confirm([self._condition, before_shortening, self._hit])

    def _fails(self, condition: Condition) -> bool:
        return self._trials.run(condition).hit is not None

    def _has_time(self) -> bool:
        return self._trials.left > CONFIRMATIONS / 2 * self._trials.last_seconds

    def _adopt(self, smaller: Condition) -> bool:
        """Take a smaller condition if it fails every time that it is tried."""
        if smaller == self._condition or not all(self._has_time() and self._fails(smaller) for _ in range(IN_A_ROW)):
            return False
        self._condition = smaller
        return True

    def _adopt_part(self, smaller: Condition) -> bool:
        """Take a part of the tests or delays if it fails at all. The whole may have failed only sometimes."""
        if not any(self._has_time() and self._fails(smaller) for _ in range(self._chances)):
            return False
        self._condition = smaller
        return True

    def _drop_what_was_arranged(self) -> None:
        """A hit during a delay, or among other tests, may be the seed's doing."""
        self._adopt(replace(self._trials.base, seeds=self._condition.seeds))

    def _shrink_tests(self) -> None:
        failed = self._trials.base.tests
        if not failed or self._condition.tests == failed:
            return
        if not self._condition.tests and not self._spell_out_the_order():
            return

        def works(earlier: Sequence[str]) -> bool:
            return self._adopt_part(replace(self._condition, tests=(*earlier, *failed)))

        minimise([test for test in self._condition.tests if test not in failed], works)

    def _spell_out_the_order(self) -> bool:
        """The command failed as typed. Name what it runs first, and if need be the files that it only imports."""
        failed, collected = self._trials.base.tests, self._collect(self._condition)
        earlier = orders.before(collected, failed)
        files = dict.fromkeys(map(orders.file_of, collected))
        candidates = [(*earlier, *failed), (*files, *earlier, *failed)]
        return any(self._adopt_part(replace(self._condition, tests=tests)) for tests in candidates)

    def _shrink_delays(self) -> None:
        def works(delays: Sequence[Delay]) -> bool:
            return self._adopt_part(replace(self._condition, delays=tuple(delays)))

        minimise(self._condition.delays, works)

    def _shorten_delays(self) -> None:
        delays, working = self._condition.delays, [self._condition]
        for wait in SHORTER_WAITS:
            if not delays or wait >= delays[0].milliseconds:
                continue
            shorter = tuple(each._replace(milliseconds=wait) for each in delays)
            if not self._adopt(replace(self._condition, delays=shorter)):
                # The shortest that worked is at the edge, and would not work on a busier machine.
                self._condition = working[max(0, len(working) - 2)]
                return
            working.append(self._condition)

    def _drop_seeds(self) -> None:
        if self._adopt(replace(self._condition, seeds={})):
            return
        for name, value in self._condition.seeds.items():
            if self._adopt(replace(self._condition, seeds={name: value})):
                return

    def _confirm(self, smallest_first: Sequence[Condition]) -> None:
        """Shrinking can go too far by luck, and then the larger conditions get their turn."""
        self._trials.stage = "confirming"
        best = None
        for index, condition in enumerate(smallest_first):
            if condition in smallest_first[:index]:
                continue
            try:
                self._count_fresh_runs(condition)
            finally:
                if best and strength(best) >= strength(self.recipe):
                    self.recipe = best
                best = self.recipe
            if is_steady(best) or not self._has_time():
                return

    def _count_fresh_runs(self, condition: Condition) -> None:
        recipe = replace(
            self._unconfirmed(condition), is_shrunk=self._is_shrunk and condition.seeds == self._condition.seeds
        )
        for _ in range(CONFIRMATIONS):
            recipe = self.recipe = replace(recipe, failed=recipe.failed + self._fails(condition), of=recipe.of + 1)

    def _unconfirmed(self, condition: Condition) -> Recipe:
        return Recipe(condition, [test for test in condition.tests if test not in self._trials.base.tests])


def strength(recipe: Recipe) -> float:
    """Return how reliably a recipe fails. Few runs count for less."""
    return recipe.failed / (recipe.of + 2)


def minimise(parts: Sequence[_Part], works: Callable[[Sequence[_Part]], bool]) -> None:
    """Offer `works` ever fewer of the parts: halves first, and then all but a piece, for a cause that takes two."""
    pieces = 2
    while len(parts) > 1:
        size = -(-len(parts) // pieces)
        starts = range(0, len(parts), size)[::-1]
        candidates = [parts[start : start + size] for start in starts]
        if pieces > 2:
            candidates = [[*parts[:start], *parts[start + size :]] for start in starts]
        smaller = next((each for each in candidates if works(each)), None)
        if smaller is not None:
            parts, pieces = smaller, 2
        elif size == 1:
            return
        else:
            pieces *= 2
