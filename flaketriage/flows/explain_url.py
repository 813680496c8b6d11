"""`explain` for a URL: a fetch into a database that lives only in memory."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.flows.connections import Connections
from flaketriage.flows.explain import Explained
from flaketriage.flows.run_work import Reach
from flaketriage.flows.sync import Sync
from flaketriage.github import runs, urls
from flaketriage.github.urls import Target
from flaketriage.model.findings import Finding
from flaketriage.model.runs import RED, RED_RUN, Job, Outcome, Run
from flaketriage.store import database, pending, read, rows
from flaketriage.store.pending import StoredRun
from flaketriage.triage.blame import placeholder

_UNDECIDED = ("cancelled", "action_required", "stale")


class InMemory(NamedTuple):
    """What a URL leads to, in a database that is still open."""

    db: Database
    repo_id: int
    findings: list[Finding]  # each with its job's URL as `source`
    notes: list[str]  # worth saying, but no error
    shortfalls: list[str]  # why it is only partly read


@contextmanager
def in_memory(url: str) -> Iterator[InMemory]:
    """Fetch one job, green or red; else the red jobs of one attempt, or of all."""
    target = urls.parse_runs(url)
    with database.in_memory() as db:
        with Connections() as connections:
            sync = Sync(db, connections.open(target), lambda done, total: None)
            stored = sync.store(runs.runs_at(sync.repository, target))
            findings = _findings(sync, target, stored)
        sync.note_unfinished(stored)
        undecided = [each.run for each in stored if each.run.conclusion in _UNDECIDED]
        notes = [f"{run.url} has not passed: it ended as {run.conclusion}." for run in undecided]
        yield InMemory(db, sync.repo_id, findings, [*sync.warnings, *notes], sync.shortfalls)


def add(url: str, result: Explained) -> None:
    """Add what a URL leads to, or why it cannot be read."""
    try:
        with in_memory(url) as fetched:
            result.read.append(url)
            result.findings += fetched.findings
            result.notes += fetched.notes
            result.problems += fetched.shortfalls
    except FlaketriageError as error:
        result.problems.append(str(error))


def _findings(sync: Sync, target: Target, stored: Sequence[StoredRun]) -> list[Finding]:
    first = stored[0].run
    if target.attempt is not None and not 1 <= target.attempt <= first.attempt:
        raise FlaketriageError(f"{first.url} has no attempt {target.attempt}. Its latest is {first.attempt}.")
    if job := _job_named(sync, target, stored[0]):
        reach = Reach(green_jobs=True, green_xml=True, includes=lambda each: each.key == job.key)
        sync.read_named([pending.run(sync.db, stored[0].id)], reach)
        return _of_jobs([each for each in read.jobs_with_findings(sync.db, stored[0].id) if each[0].key == job.key])
    sync.read_named(stored, Reach())
    return [finding for each in stored for finding in _of_run(sync, each, target.attempt)]


def _job_named(sync: Sync, target: Target, stored: StoredRun) -> Job | None:
    """The job that the URL names, or the execution that it is a copy of."""
    if target.kind != "job" and not target.old_job:
        return None
    sync.read_named([stored], Reach(includes=lambda job: False))  # only the list
    jobs = list(rows.jobs_of(sync.db, stored.id).values())
    for job in jobs:
        if (target.kind, target.key) == ("job", job.key) or job.url.endswith(f"/jobs/{target.old_job}"):
            return _execution_of(job, jobs)
    return None


def _execution_of(job: Job, jobs: Sequence[Job]) -> Job:
    if job.executed:
        return job
    for other in jobs:
        if other.executed and (other.name, other.started, other.ended) == (job.name, job.started, job.ended):
            return other
    return job


def _of_run(sync: Sync, stored: StoredRun, attempt: int | None) -> list[Finding]:
    found = read.jobs_with_findings(sync.db, stored.id)
    jobs = [job for job, _, _ in found]
    wanted = {_execution_of(job, jobs).key for job in jobs if attempt in (None, job.attempt)}
    counted = [each for each in found if each[0].key in wanted and each[1] != "neutral"]
    findings, run = _of_jobs(counted), stored.run
    is_latest = attempt in (None, run.attempt)
    if is_latest and run.conclusion in RED_RUN and not any(each.role == "cause" for each in findings):
        findings.append(_unexplained(f"The run ended as {run.conclusion}, and no job says why", run))
    return findings


def _of_jobs(jobs: Sequence[tuple[Job, Outcome, Sequence[Finding]]]) -> list[Finding]:
    found = []
    for job, outcome, findings in jobs:
        found += [replace(each, source=job.url) for each in findings]
        may_have_failed = job.conclusion in RED or outcome == "unread"
        if may_have_failed and not any(each.role == "cause" for each in findings):
            said = f"The job ended as {job.conclusion}, and nothing that could be read says why"
            found.append(_unexplained(said, job))
    return found


def _unexplained(message: str, where: Job | Run) -> Finding:
    """What did not pass must not read as "no failures"."""
    return replace(placeholder(message), source=where.url)
