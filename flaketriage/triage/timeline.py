"""A repository's runs in order, and in which of them each job ran or passed."""

import sys
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from flaketriage.model import jobnames
from flaketriage.model.history import NO_WORKFLOW, History, JobEndings
from flaketriage.model.runs import RED_RUN, Run, Window
from flaketriage.triage import policy
from flaketriage.triage.changes import Changes, Trunks
from flaketriage.triage.runset import RunSet


class WorkflowJob(NamedTuple):
    """A job as its workflow defines it, which executes in run after run."""

    workflow: str
    name: str


class JobRuns(NamedTuple):
    """The runs of one job, by how it ended. A green run that was never opened is taken to have passed it."""

    passed: RunSet  # at the first attempt
    ran: RunSet  # it passed, or failed readably, at the first attempt
    unread: RunSet  # it failed, or may have, and nothing says why
    ever_passed: RunSet  # at any attempt
    got_through_tests: RunSet  # it ever passed, or its tests ran to their end
    log_was_read: RunSet
    is_retired: bool  # it was renamed or removed


class Timeline:
    """Answers questions about a history. A run is known by its index in `runs`."""

    def __init__(self, history: History, extra_trunks: Sequence[str] = ()) -> None:
        self.history, self.runs = history, history.runs
        self.trunks = Trunks(history.repo, extra_trunks)
        self.trunk_of = [self.trunks.tested_by(run) for run in self.runs]
        self.change_of = list(map(Changes(history.runs).tested_by, self.runs, self.trunk_of))
        self.workflow_of = [sys.intern(run.workflow) for run in self.runs]
        self.created = [run.created for run in self.runs]
        self._jobs: dict[WorkflowJob, JobRuns] = {}
        self._on_trunk: dict[tuple[str, RunSet], RunSet] = {}
        self._where: dict[Callable[[Run], bool], RunSet] = {}
        self._with_all_of: dict[str | None, RunSet] = {}
        self._siblings: dict[WorkflowJob, frozenset[str]] = {}

    def span(self, window: Window) -> range:
        """Return the runs that were created in the window."""
        return range(bisect_left(self.created, window.since), bisect_right(self.created, window.until))

    def is_listed(self, workflow: str, first: int, last: int) -> bool:
        """Tell whether every run of the workflow between these two is known."""
        start, end = self.created[first], self.created[last]
        for listed, since, until in self.history.listings:
            if since <= start and end <= until and listed in ("", workflow or NO_WORKFLOW):
                return True
        return False

    def where(self, holds: Callable[[Run], bool]) -> RunSet:
        """Return the runs of which something holds."""
        if holds not in self._where:
            self._where[holds] = self.as_set([index for index, run in enumerate(self.runs) if holds(run)])
        return self._where[holds]

    def as_set(self, indexes: Sequence[int]) -> RunSet:
        """Return these runs as a set."""
        return RunSet.from_indexes(indexes, len(self.runs))

    def of_job(self, job: WorkflowJob) -> JobRuns:
        """Return the job's runs, by how it ended."""
        if job not in self._jobs:
            self._jobs[job] = self._workflows[job.workflow].of_job(job.name)
        return self._jobs[job]

    def ran(self, job: WorkflowJob) -> RunSet:
        """Return the runs in which the job's first attempt passed, or failed readably."""
        return self.of_job(job).ran

    def passed(self, job: WorkflowJob) -> RunSet:
        """Return the runs in which the job's first attempt passed."""
        return self.of_job(job).passed

    def ran_any_job(self, workflow: str) -> RunSet:
        """Return the workflow's runs in which any job passed, or failed readably."""
        return self._workflows[workflow].ran_any_job

    def log_was_read(self, job: WorkflowJob) -> RunSet:
        """Return the runs in which the job's log or XML was read."""
        return self.of_job(job).log_was_read

    def on_trunk(self, trunk: str, runs: RunSet) -> RunSet:
        """Return those of the runs that tested this trunk."""
        if (trunk, runs) not in self._on_trunk:
            self._on_trunk[trunk, runs] = runs & self.runs_of_trunk[trunk]
        return self._on_trunk[trunk, runs]

    @cached_property
    def runs_of_trunk(self) -> dict[str, RunSet]:
        """Return the runs that tested each trunk."""
        by_trunk = defaultdict(list)
        for index, trunk in enumerate(self.trunk_of):
            if trunk:
                by_trunk[trunk].append(index)
        return {trunk: self.as_set(indexes) for trunk, indexes in by_trunk.items()}

    def with_all_of(self, trunk: str | None) -> RunSet:
        """Return the runs that test all that a trunk had by then. None stands for the default branch."""
        if trunk not in self._with_all_of:
            self._with_all_of[trunk] = self.where(lambda run: self.trunks.has_all_of(trunk, run))
        return self._with_all_of[trunk]

    def siblings(self, job: WorkflowJob) -> frozenset[str]:
        """Return the names of the jobs that lately did the same work as this one, its own among them."""
        if job not in self._siblings:
            family, recent = jobnames.family(job.name), self._workflows[job.workflow].recent_jobs
            self._siblings[job] = frozenset([job.name, *(name for name in recent if jobnames.family(name) == family)])
        return self._siblings[job]

    @cached_property
    def _workflows(self) -> dict[str, "_Workflow"]:
        by_workflow = defaultdict(list)
        for index, workflow in enumerate(self.workflow_of):
            by_workflow[workflow].append(index)
        return {workflow: _Workflow(self, indexes) for workflow, indexes in by_workflow.items()}


class _Alike(NamedTuple):
    """Opened runs of one workflow and event, whose jobs ended in the same way."""

    event: str
    endings: JobEndings
    indexes: list[int]


class _Workflow:
    """One workflow's runs. Most end alike, so each way of ending is looked at once."""

    def __init__(self, timeline: Timeline, indexes: Sequence[int]) -> None:
        self._timeline, self._indexes = timeline, indexes
        opened, unopened_green, unopened_red = defaultdict(list), defaultdict(list), []
        runs, jobs = timeline.runs, timeline.history.jobs
        for index in indexes:
            run, endings = runs[index], jobs[index]
            if endings is not None:
                opened[run.event, endings].append(index)
            elif run.attempt > 1 or run.conclusion in RED_RUN:
                unopened_red.append(index)
            elif run.conclusion == "success":
                unopened_green[run.event].append(index)
        self._opened = [_Alike(event, endings, alike) for (event, endings), alike in opened.items()]
        self._all_opened = self._as_set(self._opened)
        self._unopened_green = {event: timeline.as_set(green) for event, green in unopened_green.items()}
        self._unopened_red = timeline.as_set(unopened_red)

    def of_job(self, name: str) -> JobRuns:
        """Sort the runs by how one job ended in them."""
        # It passed in nearly all, so those are found by leaving the rest out.
        rest = [each for each in self._opened if name not in each.endings.passed]
        passed = (self._all_opened - self._as_set(rest)) | self._inferred_passes(name)
        ever_passed = passed | self._as_set(each for each in rest if name in each.endings.passed_later)
        failed = self._as_set(each for each in rest if name in each.endings.failed)
        ran = passed | failed
        if not (self.ran_any_job - ran).count():
            ran = self.ran_any_job  # as for most jobs, which spares a union of theirs the work
        return JobRuns(
            passed=passed,
            ran=ran,
            unread=self._unopened_red | self._as_set(each for each in rest if name in each.endings.unread),
            ever_passed=ever_passed,
            got_through_tests=ever_passed | self._as_set(each for each in rest if name in each.endings.finished_tests),
            log_was_read=failed | self._as_set(each for each in self._opened if name in each.endings.passed_and_read),
            is_retired=self._is_retired(name),
        )

    @cached_property
    def ran_any_job(self) -> RunSet:
        """Return the runs in which any job passed, or failed readably."""
        opened = self._as_set(each for each in self._opened if each.endings.passed or each.endings.failed)
        return opened | RunSet.union(self._unopened_green.values())

    @cached_property
    def recent_jobs(self) -> frozenset[str]:
        """Return the names of the jobs in the latest opened runs."""
        newest_first = (self._timeline.history.jobs[index] for index in reversed(self._indexes))
        names = (endings.names for endings in newest_first if endings and endings.names)
        return frozenset().union(*islice(names, policy.RETIRED_AFTER_RUNS))

    def _as_set(self, groups: Iterable[_Alike]) -> RunSet:
        return self._timeline.as_set([index for each in groups for index in each.indexes])

    def _inferred_passes(self, name: str) -> RunSet:
        """Return the unopened green runs, but not of an event that skips the job, as pushes skip a nightly one."""
        return RunSet.union(runs for event, runs in self._unopened_green.items() if not self._skips(event, name))

    def _skips(self, event: str, name: str) -> bool:
        opened = [each.endings for each in self._opened if each.event == event]
        if any(name in endings.names for endings in opened):
            return False
        return any(endings.passed and endings.passed == endings.names for endings in opened)

    def _is_retired(self, name: str) -> bool:
        """Tell whether the job has been missing for many opened runs of the event on which it last ran."""
        if name in self.recent_jobs:
            return False
        with_it = [(each.indexes[-1], each.event) for each in self._opened if name in each.endings.names]
        if not with_it:
            return False
        last, event = max(with_it)
        later = self._as_set(each for each in self._opened if each.event == event and each.endings.names)
        return later.count(last + 1) >= policy.RETIRED_AFTER_RUNS
