"""A repository's runs in order: whose change each was, and in which a job passed or ran.

A lane has one byte for each run, 1 or 0. Counting and searching in it run at the speed of C, which is what lets
thousands of causes be judged against a hundred thousand runs.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, reduce
from itertools import chain
from operator import and_, or_

from flaketriage import times
from flaketriage.model import jobnames
from flaketriage.model.history import FirstAttempt, History
from flaketriage.model.runs import Run, Window
from flaketriage.patterns import pattern
from flaketriage.triage import policy

Lane = bytes
Place = tuple[str, str]  # a workflow, and a job's name in it
Places = frozenset[Place]

_QUEUE_BRANCH = pattern(r"gh-readonly-queue/.+/pr-(\d+)-\w+")
_PULL_EVENTS = ("pull_request", "pull_request_target", "pull_request_review", "merge_group")
# These are reported on the default branch's tip, whatever they go on to test.
_INDIRECT_EVENTS = ("workflow_run", "issue_comment")


class Timeline:
    def __init__(self, history: History, extra_trunks: Sequence[str] = ()) -> None:
        self.history, self.runs = history, history.runs
        default = history.repo.default_branch
        self._trunks = (
            *((default,) if default else policy.USUAL_DEFAULT_BRANCHES),
            *policy.TRUNK_PATTERNS,
            *extra_trunks,
        )
        self._created = [run.created for run in self.runs]
        self._of_workflow: dict[str, list[int]] = defaultdict(list)
        for index, run in enumerate(self.runs):
            self._of_workflow[run.workflow].append(index)
        self._lanes: dict[Hashable, Lane] = {}
        self._branches: dict[str, bool] = {}
        self._siblings: dict[Place, frozenset[str]] = {}
        self._names: dict[str, frozenset[str]] = {}

    def trunk(self, run: Run) -> str | None:
        """The trunk that it tested, if any."""
        if run.fork or run.event in _PULL_EVENTS or run.event in _INDIRECT_EVENTS:
            return None
        if run.branch not in self._branches:
            self._branches[run.branch] = any(fnmatchcase(run.branch, each) for each in self._trunks)
        return run.branch if self._branches[run.branch] else None

    def change(self, run: Run) -> str:
        """Equal for runs that are not independent evidence."""
        if run.event == "schedule":
            return f"day {times.day(run.created)}"
        if self.trunk(run) or run.event in _INDIRECT_EVENTS or not run.branch:
            return f"commit {run.commit or run.key}"
        if run.event == "merge_group" and (queued := _QUEUE_BRANCH.fullmatch(run.branch[:300])):
            return self._pulls.get(int(queued[1][:12]), f"pull {queued[1]}")
        return _branch_change(run)

    @cached_property
    def _pulls(self) -> dict[int, str]:
        return {run.pull: _branch_change(run) for run in self.runs if run.pull and run.event == "pull_request"}

    def span(self, window: Window) -> range:
        return range(bisect_left(self._created, window.since), bisect_right(self._created, window.until))

    def is_listed(self, workflow: str, first: int, last: int) -> bool:
        """Whether every run of the workflow between these two is known."""
        start, end = self._created[first], self._created[last]
        for listed, since, until in self.history.listings:
            if since <= start and end <= until and listed in ("", workflow):
                return True
        return False

    def runs_of(self, workflow: str) -> Sequence[int]:
        return self._of_workflow[workflow]

    def passed(self, places: Places) -> Lane:
        return self._lanes.get(("passed", places)) or self._any_of("passed", places, lambda jobs: [jobs.passed])

    def ran(self, places: Places) -> Lane:
        """Passed, or failed readably."""
        return self._lanes.get(("ran", places)) or self._any_of("ran", places, lambda jobs: jobs)

    def ran_at_all(self, workflow: str) -> Lane:
        return self._of_jobs(("any", workflow), workflow, lambda jobs: bool(jobs.passed or jobs.failed))

    def log_was_read(self, places: Places) -> Lane:
        def of(workflow: str, name: str) -> Lane:
            read = self.history.logs_read.get(name, ())
            return self._cached(
                ("read", workflow, name), lambda: (i for i in read if self.runs[i].workflow == workflow)
            )

        return self.either([of(*place) for place in places])

    def on_trunk(self, trunk: str) -> Lane:
        return self.where(("trunk", trunk), lambda run: self.trunk(run) == trunk)

    def where(self, key: Hashable, holds: Callable[[Run], bool]) -> Lane:
        return self._cached(key, lambda: (index for index, run in enumerate(self.runs) if holds(run)))

    def either(self, lanes: Sequence[Lane]) -> Lane:
        return self._combined(or_, lanes)

    def both(self, *lanes: Lane) -> Lane:
        return self._combined(and_, lanes)

    def _combined(self, operator: Callable[[int, int], int], lanes: Sequence[Lane]) -> Lane:
        if len(lanes) == 1:
            return lanes[0]
        key = (operator, frozenset(lanes))
        if key not in self._lanes:
            self._lanes[key] = reduce(operator, map(int.from_bytes, lanes)).to_bytes(len(self.runs))
        return self._lanes[key]

    def _any_of(self, kind: str, places: Places, names: Callable[[FirstAttempt], Iterable[frozenset[str]]]) -> Lane:
        def of(workflow: str, name: str) -> Lane:
            return self._of_jobs(
                (kind, workflow, name), workflow, lambda jobs: any(name in each for each in names(jobs))
            )

        return self._lanes.setdefault((kind, places), self.either([of(*place) for place in places]))

    def _of_jobs(self, key: Hashable, workflow: str, holds: Callable[[FirstAttempt], bool]) -> Lane:
        """A green run that was never opened is taken to have passed every job."""

        def indexes() -> Iterable[int]:
            return chain.from_iterable(
                alike for jobs, alike in self._alike[workflow].items() if not jobs or holds(jobs)
            )

        return self._cached(key, indexes)

    @cached_property
    def _alike(self) -> dict[str, dict[FirstAttempt | None, list[int]]]:
        """Each workflow's runs by how their jobs ended; under None, the green ones that were never opened."""
        alike: dict[str, dict[FirstAttempt | None, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, (run, jobs) in enumerate(zip(self.runs, self.history.jobs, strict=True)):
            if jobs or (run.conclusion == "success" and run.attempt == 1):
                alike[run.workflow][jobs].append(index)
        return alike

    def _cached(self, key: Hashable, indexes: Callable[[], Iterable[int]]) -> Lane:
        if key not in self._lanes:
            lane = bytearray(len(self.runs))
            for index in indexes():
                lane[index] = 1
            self._lanes[key] = bytes(lane)
        return self._lanes[key]

    def recent_jobs(self, workflow: str) -> frozenset[str]:
        """The names in its latest opened runs."""
        if workflow not in self._names:
            opened = (jobs for index in reversed(self._of_workflow[workflow]) if (jobs := self.history.jobs[index]))
            latest = zip(range(policy.RETIRED_AFTER_RUNS), filter(any, opened), strict=False)
            self._names[workflow] = frozenset(name for _, jobs in latest for names in jobs for name in names)
        return self._names[workflow]

    def siblings(self, place: Place) -> frozenset[str]:
        """The jobs that do the same work as this one, itself among them."""
        if place not in self._siblings:
            kin = (name for name in self.recent_jobs(place[0]) if jobnames.family(name) == jobnames.family(place[1]))
            self._siblings[place] = frozenset([place[1], *kin])
        return self._siblings[place]

    @cached_property
    def never_reached_tests(self) -> set[tuple[int, str]]:
        """Run and job of first attempts that failed in a step, and so say nothing about any test."""
        causes = [hit for hits in self.history.hits.values() for hit in hits if hit.role == "cause"]
        in_steps = {(hit.run, hit.job) for hit in causes if hit.phase == "step" and hit.attempt == 1}
        return in_steps and in_steps - {(hit.run, hit.job) for hit in causes if hit.phase != "step"}


def one(place: Place) -> Places:
    return frozenset([place])


def _branch_change(run: Run) -> str:
    return f"branch {run.fork}:{run.branch}"
