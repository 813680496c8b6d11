"""Bringing the store up to date with one repository on GitHub."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from sqlite_utils import Database

from flaketriage.flows import downloads, record
from flaketriage.flows.downloads import Download
from flaketriage.flows.scheduler import Scheduler, ShowProgress
from flaketriage.github.actions import Actions, Workflow
from flaketriage.github.errors import RefusedError
from flaketriage.model.history import Listing
from flaketriage.model.inputs import Input
from flaketriage.model.runs import RED, Job, Run, Window
from flaketriage.reading import outcomes
from flaketriage.store import pending, repos, rows, write
from flaketriage.store.database import transaction
from flaketriage.store.pending import StoredRun

RESERVE = 0.1  # of the hourly limit, which the repository's other workflows share

# The order of work. One failed leg of every run tells more than every leg of a few.
FIRST_LEG, OTHER_LEGS, ARTIFACTS, GREEN, CANCELLED = range(5)

T = TypeVar("T")


class Sync:
    """Queues what the store lacks of one repository, and keeps account of what came of it."""

    def __init__(self, db: Database, actions: Actions, progress: ShowProgress) -> None:
        self.db, self.actions = db, actions
        self.scheduler = Scheduler(progress)
        self.allowance = actions.client.allowance
        self.warnings: list[str] = []
        self.shortfalls: list[str] = []  # why it is only partly done
        self.logs_read = self.logs_missing = 0
        with transaction(db):
            self.repo_id = repos.put(db, actions.repo)
            repos.add_name(db, self.repo_id, actions.repo.host, actions.given_name)

    def is_above_reserve(self) -> bool:
        """Say whether requests are left beyond those that are kept for others."""
        return self.allowance.has_more_than(RESERVE)

    def named_runs(self, runs: Sequence[Run], *, green_too: bool) -> list[StoredRun]:
        """Store every attempt of runs that were asked for one by one."""
        stored = [pending.run(self.db, run_id) for run_id in write.put_runs(self.db, self.repo_id, runs)]
        for each in stored:
            self.want(each, green_jobs=green_too, green_xml=green_too)
        if not self.scheduler.run(lambda: True):
            self.shortfalls.append(str(self.scheduler.interruption))
        unfinished = [each.run.url for each in stored if not each.run.conclusion]
        self.shortfalls += [f"{url} has not finished. Run this again when it has." for url in unfinished]
        return stored

    def list_runs(self, window: Window, workflow: Workflow | None, may_go_on: Callable[[], bool]) -> bool:
        """Store the window's runs, each page with the period that it completes. Say whether all were listed."""
        path = workflow.path if workflow else ""
        for runs, listed_from in self.actions.list_runs(window, workflow):
            with transaction(self.db):
                write.put_runs(self.db, self.repo_id, runs)
                if listed_from <= window.until:
                    write.put_listing(self.db, self.repo_id, Listing(path, listed_from, window.until))
            if runs and not may_go_on():
                return False
        return True

    def want(self, stored: StoredRun, *, green_jobs: bool = False, green_xml: bool = False, rank: int = 0) -> None:
        """Queue what the store lacks of a run. In each kind of work, a lower `rank`, then a newer run, goes first."""
        plan = _Plan(self, stored, green_jobs, green_xml, rank)
        if stored.has_jobs_listed:
            plan.queue_jobs()
        elif stored.run.conclusion == "cancelled" and stored.run.attempt == 1:
            plan.add(CANCELLED, plan.list_jobs, plan.store_jobs)
        elif stored.may_hold_failures:
            plan.add(FIRST_LEG, plan.list_jobs, plan.store_jobs)
        else:
            plan.add(GREEN, plan.list_jobs, plan.store_jobs)


class _Plan:
    """The work on one run."""

    def __init__(self, sync: Sync, stored: StoredRun, green_jobs: bool, green_xml: bool, rank: int) -> None:
        self.sync, self.db, self.actions = sync, sync.db, sync.actions
        self.run_id, self.run = stored.id, stored.run
        self.green_jobs, self.green_xml, self.rank = green_jobs, green_xml, rank

    def add(self, kind: int, work: Callable[[], T], then: Callable[[T], None]) -> None:
        self.sync.scheduler.add((kind, self.rank, -self.run.created), work, then)

    def list_jobs(self) -> list[Job]:
        try:
            return self.actions.jobs(self.run)
        except RefusedError as error:
            if not error.is_absent:
                raise
            return []  # deleted since it was listed

    def store_jobs(self, jobs: list[Job]) -> None:
        record.jobs(self.db, self.run_id, self.run, jobs)
        self.queue_jobs()

    def queue_jobs(self) -> None:
        jobs, looked = rows.jobs_of(self.db, self.run_id), pending.jobs_looked_at(self.db, self.run_id)
        everyone = list(jobs.values())
        red = [job_id for job_id, job in jobs.items() if job.executed and job.conclusion in RED]
        first_leg = min(red, key=lambda job_id: (job_id not in looked, jobs[job_id].ended), default=None)
        for job_id, job in jobs.items():
            kind = self._kind(job, job_id == first_leg, everyone)
            if job.executed and job_id not in looked and kind is not None:
                self.add(kind, partial(downloads.of_job, self.actions, job), partial(self._store_inputs, job_id, job))
        for job_id, key in pending.artifacts(self.db, self.run_id):
            self._queue_artifact(job_id, jobs[job_id], key)

    def _kind(self, job: Job, is_first_leg: bool, everyone: Sequence[Job]) -> int | None:
        if is_first_leg:
            return FIRST_LEG
        if job.conclusion in RED and not outcomes.may_be_summary(job, everyone):
            return OTHER_LEGS
        if job.conclusion in (*RED, "cancelled"):
            return CANCELLED
        if job.conclusion == "success" and self.green_jobs:
            return GREEN
        return None

    def _store_inputs(self, job_id: int, job: Job, inputs: Sequence[Download]) -> None:
        log = next((each for each in inputs if each.kind == "log"), None)
        keys = []
        if log and log.reading and (job.conclusion != "success" or self.green_xml):
            keys = downloads.junit_keys(log.reading)
        found = [Input(each.kind, each.key, "read" if each.reading else "missing", each.reading) for each in inputs]
        record.inputs(self.db, self.run_id, {job_id: [*found, *(Input("junit", key, "pending") for key in keys)]})
        for key in keys:
            self._queue_artifact(job_id, job, key)
        self.sync.warnings += [each.problem for each in inputs if each.problem]
        self.sync.logs_read += bool(log and log.reading)
        self.sync.logs_missing += bool(log and not log.reading)

    def _queue_artifact(self, job_id: int, job: Job, key: str) -> None:
        def store(artifact: Download) -> None:
            self._store_inputs(job_id, job, [artifact])

        # By name alone, it may hold the results of every job that uploaded under that name, so of any red one.
        if key.startswith("name:") and pending.red_jobs(self.db, self.run_id) != [job_id]:
            record.inputs(self.db, self.run_id, {job_id: [Input("junit", key, "missing")]})
        else:
            self.add(ARTIFACTS, partial(downloads.of_artifact, self.actions, self.run, job, key), store)
