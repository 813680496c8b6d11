"""A repository's runs in order, and in which of them each job ran or passed."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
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
    is_retired: bool  # it was renamed or removed


class Timeline:
    """Answers questions about a history. A run is known by its index in `runs`."""

    def __init__(self, history: History, extra_trunks: Sequence[str] = ()) -> None:
        self.history, self.runs = history, history.runs
        self.trunks = Trunks(history.repo, extra_trunks)
        self.changes = Changes(history.runs, self.trunks)
        self._created = [run.created for run in self.runs]
        self._jobs: dict[WorkflowJob, JobRuns] = {}
        self._logs_read: dict[WorkflowJob, RunSet] = {}
        self._on_trunk: dict[tuple[str, RunSet], RunSet] = {}
        self._where: dict[Callable[[Run], bool], RunSet] = {}
        self._siblings: dict[WorkflowJob, frozenset[str]] = {}

    def span(self, window: Window) -> range:
        """Return the runs that were created in the window."""
        return range(bisect_left(self._created, window.since), bisect_right(self._created, window.until))

    def is_listed(self, workflow: str, first: int, last: int) -> bool:
        """Tell whether every run of the workflow between these two is known."""
        start, end = self._created[first], self._created[last]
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
        if job not in self._logs_read:
            read = self.history.green_logs_read.get(job.name, ())
            green = self.as_set([run for run in read if self.runs[run].workflow == job.workflow])
            self._logs_read[job] = green | (self.ran(job) - self.passed(job))
        return self._logs_read[job]

    def on_trunk(self, trunk: str, runs: RunSet) -> RunSet:
        """Return those of the runs that tested this trunk."""
        if (trunk, runs) not in self._on_trunk:
            self._on_trunk[trunk, runs] = runs & self.runs_of_trunk[trunk]
        return self._on_trunk[trunk, runs]

    @cached_property
    def runs_of_trunk(self) -> dict[str, RunSet]:
        """Return the runs that tested each trunk."""
        by_trunk = defaultdict(list)
        for index, run in enumerate(self.runs):
            if trunk := self.trunks.tested_by(run):
                by_trunk[trunk].append(index)
        return {trunk: self.as_set(indexes) for trunk, indexes in by_trunk.items()}

    def siblings(self, job: WorkflowJob) -> frozenset[str]:
        """Return the names of the jobs that lately did the same work as this one, its own among them."""
        if job not in self._siblings:
            family, recent = jobnames.family(job.name), self._workflows[job.workflow].recent_jobs
            self._siblings[job] = frozenset([job.name, *(name for name in recent if jobnames.family(name) == family)])
        return self._siblings[job]

    @cached_property
    def _workflows(self) -> dict[str, "_Workflow"]:
        by_workflow = defaultdict(list)
        for index, run in enumerate(self.runs):
            by_workflow[run.workflow].append(index)
        return {workflow: _Workflow(self, indexes) for workflow, indexes in by_workflow.items()}


class _Workflow:
    """One workflow's runs. Most end alike, so each way of ending is looked at once."""

    def __init__(self, timeline: Timeline, indexes: Sequence[int]) -> None:
        self._timeline = timeline
        self._opened: dict[tuple[str, JobEndings], list[int]] = defaultdict(list)  # by event and endings
        self._unopened_green: dict[str, list[int]] = defaultdict(list)  # by event
        self._unopened_red: list[int] = []
        for index in indexes:
            run, endings = timeline.runs[index], timeline.history.jobs[index]
            if endings is not None:
                self._opened[run.event, endings].append(index)
            elif run.attempt > 1 or run.conclusion in RED_RUN:
                self._unopened_red.append(index)
            elif run.conclusion == "success":
                self._unopened_green[run.event].append(index)

    def of_job(self, name: str) -> JobRuns:
        """Sort the runs by how one job ended in them."""
        passed = self._where(lambda endings: name in endings.passed) | self._inferred_passes(name)
        ever_passed = passed | self._where(lambda endings: name in endings.passed_later)
        return JobRuns(
            passed=passed,
            ran=passed | self._where(lambda endings: name in endings.failed),
            unread=self._timeline.as_set(self._unopened_red) | self._where(lambda endings: name in endings.unread),
            ever_passed=ever_passed,
            got_through_tests=ever_passed | self._where(lambda endings: name in endings.finished_tests),
            is_retired=self._is_retired(name),
        )

    @cached_property
    def ran_any_job(self) -> RunSet:
        """Return the runs in which any job passed, or failed readably."""
        green = RunSet.union(map(self._timeline.as_set, self._unopened_green.values()))
        return green | self._where(lambda endings: bool(endings.passed or endings.failed))

    @cached_property
    def recent_jobs(self) -> frozenset[str]:
        """Return the names of the jobs in the latest opened runs."""
        runs = [(index, endings) for (_, endings), alike in self._opened.items() if endings.names for index in alike]
        latest = sorted(runs)[-policy.RETIRED_AFTER_RUNS :]
        return frozenset().union(*(endings.names for _, endings in latest))

    def _where(self, holds: Callable[[JobEndings], bool]) -> RunSet:
        indexes = []
        for (_, endings), alike in self._opened.items():
            if holds(endings):
                indexes += alike
        return self._timeline.as_set(indexes)

    def _inferred_passes(self, name: str) -> RunSet:
        """Return the unopened green runs, but not of an event that skips the job, as pushes skip a nightly one."""
        events_with_it = {event for event, endings in self._opened if name in endings.names}
        green_events = {event for event, endings in self._opened if endings.passed and endings.passed == endings.names}
        skipping = green_events - events_with_it
        inferred = [runs for event, runs in self._unopened_green.items() if event not in skipping]
        return RunSet.union(map(self._timeline.as_set, inferred))

    def _is_retired(self, name: str) -> bool:
        """Tell whether the job has been missing for many opened runs of the event on which it last ran."""
        with_it = [(alike[-1], event) for (event, endings), alike in self._opened.items() if name in endings.names]
        if not with_it:
            return False
        last, last_event = max(with_it)
        since = 0
        for (event, endings), alike in self._opened.items():
            if event == last_event and endings.names:
                since += len(alike) - bisect_right(alike, last)
        return since >= policy.RETIRED_AFTER_RUNS
