"""`explain` for a URL: a fetch into a database that lives only in memory."""

from dataclasses import replace

from flaketriage.errors import FlaketriageError
from flaketriage.flows.connections import Connections
from flaketriage.flows.explain import Explained
from flaketriage.flows.sync import Sync
from flaketriage.github import urls
from flaketriage.github.urls import Target
from flaketriage.model.runs import Job, Outcome
from flaketriage.store import database, read


def add(url: str, result: Explained) -> None:
    """Add the findings of one job, green or red; else those of the red jobs of one attempt, or of all."""
    try:
        _add(url, result)
    except FlaketriageError as error:
        result.problems.append(str(error))


def _add(url: str, result: Explained) -> None:
    target = urls.parse_runs(url)
    with database.in_memory() as db, Connections() as connections:
        sync = Sync(db, connections.open(target), lambda done, total: None)
        runs = sync.named_runs(sync.actions.runs_at(target), green_too=target.kind == "job")
        jobs = [each for stored in runs for each in read.jobs_with_findings(db, stored.id)]
    for job, outcome, findings in jobs:
        if not _is_asked_for(target, job, outcome):
            continue
        result.findings += [replace(each, source=job.url) for each in findings]
        if outcome == "unexplained" and not findings:
            result.notes.append(f"The log of {job.url} has expired or is missing.")
    result.read.append(url)
    result.notes += sync.warnings
    result.problems += sync.shortfalls


def _is_asked_for(target: Target, job: Job, outcome: Outcome) -> bool:
    if target.kind == "job":
        return job.key == target.key
    return target.attempt in (None, job.attempt) and outcome != "neutral"
