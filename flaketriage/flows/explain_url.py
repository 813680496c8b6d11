"""`explain` for a URL: a fetch into a database that lives only in memory."""

from dataclasses import replace

from flaketriage.errors import FlaketriageError
from flaketriage.flows import fetch
from flaketriage.flows.explain import Explained
from flaketriage.github import urls
from flaketriage.store import database, read


def add(url: str, result: Explained) -> None:
    try:
        _add(url, result)
    except FlaketriageError as error:
        result.problems.append(str(error))


def _add(url: str, result: Explained) -> None:
    """One job, green or red; else the red jobs of one attempt, or of all."""
    target = urls.parse_runs(url)
    with database.in_memory() as db, fetch.Connections() as connections:
        is_job = target.kind == "job"
        fetched = fetch.runs(db, connections.open(target), target, lambda done, total: None, green_too=is_job)
        jobs = [each for stored in fetched.runs for each in read.jobs_with_findings(db, stored.id)]
    for job, outcome, findings in jobs:
        if job.key == target.key if is_job else target.attempt in (None, job.attempt) and outcome != "neutral":
            result.findings += [replace(each, source=job.url) for each in findings]
            result.notes += [f"The log of {job.url} has expired or is missing."] * (
                outcome == "unexplained" and not findings
            )
    result.read.append(url)
    result.notes += fetched.sync.warnings
    result.problems += fetched.shortfalls
