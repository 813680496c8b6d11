"""The work on one run: list its jobs, then get what the store lacks of each, the most telling first."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from sqlite_utils import Database

from flaketriage import reading
from flaketriage.flows import artifacts, downloads, record
from flaketriage.flows.downloads import Download
from flaketriage.flows.scheduler import Scheduler, Task
from flaketriage.github.errors import RefusedError
from flaketriage.github.jobs import READ_ACTIONS, JobList, JobsApi
from flaketriage.model.findings import InputKind
from flaketriage.model.inputs import Input
from flaketriage.model.runs import RED, RED_RUN, Job, Run
from flaketriage.reading import outcomes
from flaketriage.store import pending, rows
from flaketriage.store.database import transaction
from flaketriage.store.pending import Asked, StoredRun

WORKFLOW_START = "Workflow start"  # the one job that we give a run which could not start

_ACCOUNTS: set[InputKind] = {"log", "annotations"}  # of how a job went


class Urgency(IntEnum):
    """The order of work. One failed leg of every run tells more than every leg of a few."""

    FIRST_LEG = 0
    OTHER_LEGS = 1
    ARTIFACTS = 2
    GREEN = 3
    CANCELLED = 4


class Reach(NamedTuple):
    """How much of a run to get, beyond its red and cancelled jobs."""

    green_jobs: bool = False
    green_xml: bool = False
    is_named: bool = False  # a person asked for this run, so whatever did not come before is asked for again
    includes: Callable[[Job], bool] = lambda job: True  # if not every job matters
    rank: int = 0  # among work of one urgency, a lower rank, then a newer run, goes first


@dataclass
class Workbench:
    """What the work on all of one repository's runs shares."""

    db: Database
    api: JobsApi
    scheduler: Scheduler
    logs_read: int = 0
    logs_missing: int = 0
    not_yet: list[Job] = field(default_factory=list)  # red or cancelled; their log or annotations did not come
    warnings: list[str] = field(default_factory=list)
    lacking_jobs: list[Run] = field(default_factory=list)  # red or named runs whose job list came short


class RunWork:
    """Each step is queued, and queues the next when its reply is stored."""

    def __init__(self, bench: Workbench, stored: StoredRun, reach: Reach) -> None:
        self._bench, self._db, self._stored, self._reach = bench, bench.db, stored, reach
        self._run = stored.run
        self._jobs: dict[int, Job] = {}  # by id, once they are stored

    def start(self) -> None:
        """Queue what the store lacks of the run."""
        stored = self._stored
        if stored.has_whole_job_list or (stored.has_given_up and not self._reach.is_named):
            self._queue_jobs()
        else:
            self._add(self._urgency_of_run(), Task("job list", self._list_jobs, self._store_jobs))

    def _add(self, urgency: Urgency, task: Task[Any]) -> None:
        self._bench.scheduler.add((urgency, self._reach.rank, -self._run.created), task)

    def _urgency_of_run(self) -> Urgency:
        if self._run.conclusion == "cancelled" and self._run.attempt == 1:
            return Urgency.CANCELLED
        if self._stored.may_hold_failures:
            return Urgency.FIRST_LEG
        return Urgency.GREEN

    def _list_jobs(self) -> JobList:
        try:
            return self._bench.api.jobs(self._run)
        except RefusedError as error:
            if error.is_about_token:
                raise error.needing(READ_ACTIONS) from None
            return JobList([])

    def _store_jobs(self, listed: JobList) -> None:
        run, lacks_jobs = self._run, _lacks_jobs(self._run, listed)
        with transaction(self._db):
            if _could_not_start(run, listed.jobs):
                self._store_failed_start(listed.jobs)
            else:
                pending.note_job_list(self._db, self._stored.id, is_whole=not lacks_jobs and _fits(run, listed.jobs))
                record.jobs(self._db, self._stored.id, run, listed.jobs)
                if lacks_jobs and (run.conclusion in RED_RUN or self._reach.is_named):
                    self._bench.lacking_jobs.append(run)
        self._queue_jobs()

    def _store_failed_start(self, jobs: list[Job]) -> None:
        """Such a run has no job, log or annotation of its own, but a cause needs a job to belong to."""
        run, run_id = self._run, self._stored.id
        key = f"{run.key}-start-{run.attempt}"
        start = Job(key, WORKFLOW_START, run.attempt, run.created, run.created, "failure", url=run.url)
        pending.note_job_list(self._db, run_id, is_whole=True)
        stored = record.jobs(self._db, run_id, run, [*jobs, start])
        said = (
            f"The workflow could not start: {run.workflow.rpartition('/')[2]}\n"
            "Its file is invalid, or asks for something that is not allowed. The run's page says which."
        )
        job_id = next(job_id for job_id, job in stored.items() if job.key == key)
        record.inputs(self._db, run_id, {job_id: [Input("annotations", "", "read", reading.read_annotations([said]))]})

    def _queue_jobs(self) -> None:
        jobs = self._jobs = rows.jobs_of(self._db, self._stored.id)
        inputs = pending.inputs_by_job(self._db, self._stored.id)
        red = [job_id for job_id, job in jobs.items() if job.executed and _is_really_red(job)]
        first_leg = min(red, key=lambda job_id: (not inputs[job_id], jobs[job_id].ended), default=None)
        for job_id, job in jobs.items():
            if not job.executed or not self._reach.includes(job):
                continue
            urgency = Urgency.FIRST_LEG if job_id == first_leg else self._urgency_of_job(job, jobs.values())
            if urgency is not None and (due := self._due(inputs[job_id])):
                work = partial(downloads.of_job, self._bench.api, job, due)
                self._add(urgency, Task(_errand(job), work, partial(self._store_downloads, job_id, job)))
            for each in inputs[job_id]:
                if each.kind == "junit" and each.is_due(is_named=self._reach.is_named):
                    self._queue_artifact(job_id, job, each.key)

    def _urgency_of_job(self, job: Job, jobs: Collection[Job]) -> Urgency | None:
        """None for a job that is not worth a request."""
        if job.is_reporter:
            others_failed = any(_is_really_red(other) and other.attempt == job.attempt for other in jobs)
            if job.conclusion not in RED or others_failed:
                return None
        if job.conclusion in RED and not outcomes.may_be_summary(job, jobs):
            return Urgency.OTHER_LEGS
        if job.conclusion in (*RED, "cancelled"):
            return Urgency.CANCELLED
        if job.conclusion == "success" and self._reach.green_jobs:
            return Urgency.GREEN
        return None

    def _due(self, inputs: Sequence[Asked]) -> set[InputKind]:
        """If anything is due, so is what was never asked for: what comes now may call for it."""
        asked = [each for each in inputs if each.kind in _ACCOUNTS]
        settled = {each.kind for each in asked if not each.is_due(is_named=self._reach.is_named)}
        if asked and len(settled) == len(asked):
            return set()
        return _ACCOUNTS - settled

    def _store_downloads(self, job_id: int, job: Job, got: Sequence[Download]) -> None:
        inputs = [each.input for each in got]
        keys: list[str] = []
        for log in (each for each in inputs if each.kind == "log"):
            if log.reading is None:
                self._bench.logs_missing += 1
                continue
            self._bench.logs_read += 1
            if job.conclusion != "success" or self._reach.green_xml:
                keys = artifacts.junit_keys(log.reading)
        record.inputs(self._db, self._stored.id, {job_id: [*inputs, *(Input("junit", key, "pending") for key in keys)]})
        if job.conclusion != "success" and any(each.state == "missing" and each.kind != "junit" for each in inputs):
            self._bench.not_yet.append(job)
        self._bench.warnings += [each.warning for each in got if each.warning]
        for key in keys:
            self._queue_artifact(job_id, job, key)

    def _queue_artifact(self, job_id: int, job: Job, key: str) -> None:
        if key.startswith("name:") and not self._failed_alone(job):
            # Known by name alone, it may hold the results of every job that uploaded under that name.
            record.inputs(self._db, self._stored.id, {job_id: [Input("junit", key, "gone")]})
            return
        work = partial(downloads.of_artifact, self._bench.api, self._run, job, key)
        self._add(Urgency.ARTIFACTS, Task("artifact", work, partial(self._store_downloads, job_id, job)))

    def _failed_alone(self, job: Job) -> bool:
        jobs = self._jobs.values()
        others = [each for each in jobs if each.key != job.key and each.executed and _is_really_red(each)]
        return job.conclusion != "success" and all(outcomes.may_be_summary(each, jobs) for each in others)


def _errand(job: Job) -> str:
    if job.conclusion == "cancelled" or job.is_reporter:
        return "annotations"
    return "log"


def _is_really_red(job: Job) -> bool:
    return job.conclusion in RED and not job.is_reporter


def _of_last_attempt(run: Run, jobs: Collection[Job]) -> list[Job]:
    return [job for job in jobs if job.attempt >= run.attempt]


def _could_not_start(run: Run, jobs: Sequence[Job]) -> bool:
    return run.conclusion == "startup_failure" and not any(job.conclusion in RED for job in _of_last_attempt(run, jobs))


def _lacks_jobs(run: Run, listed: JobList) -> bool:
    """Whether a finished run surely has jobs, or endings of jobs, that the list does not show."""
    latest = _of_last_attempt(run, listed.jobs)
    lags = any(not job.conclusion and not job.is_reporter for job in latest)
    return bool(run.conclusion) and (listed.is_cut or lags or (run.conclusion in RED_RUN and not latest))


def _fits(run: Run, jobs: Sequence[Job]) -> bool:
    """Whether the list accounts for how the run ended. If not, that may be how it is, but it is worth asking again."""
    endings = {job.conclusion for job in _of_last_attempt(run, jobs)}
    if run.conclusion in RED_RUN:
        return not endings.isdisjoint((*RED, "cancelled"))
    return bool(endings) or run.conclusion in ("skipped", "action_required", "stale")
