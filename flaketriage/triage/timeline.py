"""A repository's runs in order, and in which of them each job ran or passed."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from flaketriage.model import jobnames
from flaketriage.model.history import FirstAttempt, History
from flaketriage.model.runs import Run, Window
from flaketriage.triage import policy
from flaketriage.triage.changes import Changes, Trunks
from flaketriage.triage.runset import RunSet


class WorkflowJob(NamedTuple):
    """A job as its workflow defines it, which executes in run after run."""

    workflow: str
    name: str


class Timeline:
    """Answers questions about a history. A run is known by its index in `runs`."""

    def __init__(self, history: History, extra_trunks: Sequence[str] = ()) -> None:
        self.history, self.runs = history, history.runs
        self._trunks = Trunks(history.repo, extra_trunks)
        self._changes = Changes(history.runs, self._trunks)
        self._created = [run.created for run in self.runs]
        self._of_workflow: dict[str, list[int]] = defaultdict(list)
        for index, run in enumerate(self.runs):
            self._of_workflow[run.workflow].append(index)
        self._sets: dict[Hashable, RunSet] = {}
        self._siblings: dict[WorkflowJob, frozenset[str]] = {}
        self._recent_jobs: dict[str, frozenset[str]] = {}

    def trunk(self, run: Run) -> str | None:
        """Return the trunk that the run tested, if any."""
        return self._trunks.tested_by(run)

    def change(self, run: Run) -> str:
        """Return a name that the runs of one change share."""
        return self._changes.tested_by(run)

    def span(self, window: Window) -> range:
        """Return the runs that were created in the window."""
        return range(bisect_left(self._created, window.since), bisect_right(self._created, window.until))

    def is_listed(self, workflow: str, first: int, last: int) -> bool:
        """Tell whether every run of the workflow between these two is known."""
        start, end = self._created[first], self._created[last]
        for listed, since, until in self.history.listings:
            if since <= start and end <= until and listed in ("", workflow):
                return True
        return False

    def runs_of(self, workflow: str) -> Sequence[int]:
        """Return the runs of one workflow, oldest first."""
        return self._of_workflow[workflow]

    def passed(self, job: WorkflowJob) -> RunSet:
        """Return the runs in which the job's first attempt passed."""
        return self._by_first_attempt(("passed", job), job.workflow, lambda jobs: job.name in jobs.passed)

    def ran(self, job: WorkflowJob) -> RunSet:
        """Return the runs in which the job's first attempt passed, or failed readably."""
        return self._by_first_attempt(
            ("ran", job), job.workflow, lambda jobs: job.name in jobs.passed or job.name in jobs.failed
        )

    def ran_any_job(self, workflow: str) -> RunSet:
        """Return the workflow's runs in which any job passed, or failed readably."""
        return self._by_first_attempt(("ran any", workflow), workflow, any)

    def log_was_read(self, job: WorkflowJob) -> RunSet:
        """Return the runs in which the job's log or XML was read."""
        read = self.history.logs_read.get(job.name, ())
        return self._kept(("read", job), lambda: (run for run in read if self.runs[run].workflow == job.workflow))

    def on_trunk(self, trunk: str, runs: RunSet) -> RunSet:
        """Return those of the runs that tested this trunk."""
        if (trunk, runs) not in self._sets:
            self._sets[trunk, runs] = runs & self.where(("trunk", trunk), lambda run: self.trunk(run) == trunk)
        return self._sets[trunk, runs]

    def in_any(self, sets: Iterable[RunSet]) -> RunSet:
        """Return the runs that are in any of these sets."""
        key = frozenset(sets)
        if key not in self._sets:
            self._sets[key] = RunSet.union(list(key))
        return self._sets[key]

    def where(self, key: Hashable, holds: Callable[[Run], bool]) -> RunSet:
        """Return the runs of which something holds. The answer is kept under `key`."""
        return self._kept(key, lambda: (index for index, run in enumerate(self.runs) if holds(run)))

    def recent_jobs(self, workflow: str) -> frozenset[str]:
        """Return the names of the jobs in the workflow's latest opened runs."""
        if workflow not in self._recent_jobs:
            attempts = [self.history.jobs[index] for index in self._of_workflow[workflow]]
            opened = [jobs.passed | jobs.failed for jobs in attempts if jobs and any(jobs)]
            self._recent_jobs[workflow] = frozenset().union(*opened[-policy.RETIRED_AFTER_RUNS :])
        return self._recent_jobs[workflow]

    def siblings(self, job: WorkflowJob) -> frozenset[str]:
        """Return the names of the jobs that do the same work as this one, its own among them."""
        if job not in self._siblings:
            family = jobnames.family(job.name)
            kin = [name for name in self.recent_jobs(job.workflow) if jobnames.family(name) == family]
            self._siblings[job] = frozenset([job.name, *kin])
        return self._siblings[job]

    @cached_property
    def never_reached_tests(self) -> set[tuple[int, str]]:
        """Return the run and name of each first attempt that failed in a step, and so says nothing of any test."""
        in_steps, in_tests = set(), set()
        for occurrences in self.history.occurrences.values():
            for each in occurrences:
                if each.role == "cause" and each.phase != "step":
                    in_tests.add((each.run, each.job))
                elif each.role == "cause" and each.attempt == 1:
                    in_steps.add((each.run, each.job))
        return in_steps - in_tests

    def _by_first_attempt(self, key: Hashable, workflow: str, holds: Callable[[FirstAttempt], bool]) -> RunSet:
        def indexes() -> Iterator[int]:
            for jobs, runs in self._ended_alike[workflow].items():
                # A green run that was never opened is taken to have passed every job.
                if jobs is None or holds(jobs):
                    yield from runs

        return self._kept(key, indexes)

    @cached_property
    def _ended_alike(self) -> dict[str, dict[FirstAttempt | None, list[int]]]:
        """Group each workflow's runs by how their jobs ended. Under None are the green ones that were never opened."""
        alike: dict[str, dict[FirstAttempt | None, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, (run, jobs) in enumerate(zip(self.runs, self.history.jobs, strict=True)):
            if jobs or (run.conclusion == "success" and run.attempt == 1):
                alike[run.workflow][jobs].append(index)
        return alike

    def _kept(self, key: Hashable, indexes: Callable[[], Iterable[int]]) -> RunSet:
        if key not in self._sets:
            self._sets[key] = RunSet.from_indexes(indexes(), len(self.runs))
        return self._sets[key]
