"""What `fetch` prints."""

from collections.abc import Sequence
from functools import cache

from sqlite_utils import Database

from flaketriage import times
from flaketriage.cli import terminal
from flaketriage.flows import reports
from flaketriage.flows.fetch import Fetched
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.render import document, json, runs
from flaketriage.render.screen import BLANK, Lines, line, wrapped
from flaketriage.store import coverage, read
from flaketriage.triage.causes import Scope, Triage
from flaketriage.words import counted


def show(db: Database, results: Sequence[Fetched], config: Config, output: str) -> None:
    if output == "json":
        terminal.show_json({"fetched": [_as_json(db, each) for each in results]})
        return
    triage_of = cache(lambda repo_id: reports.triage_of(db, repo_id, config))

    def lines(width: int) -> Lines:
        for each in results:
            yield from (
                _history(db, each, each.window, width)
                if each.window
                else _runs(db, each, triage_of(each.sync.repo_id), width)
            )
        yield line((f"Next: flaketriage report --repo {results[-1].sync.actions.repo.name}", "dim"))

    terminal.show(lines)


def _history(db: Database, fetched: Fetched, window: Window, width: int) -> Lines:
    sync = fetched.sync
    held = coverage.of(db, sync.repo_id, window)
    stored = (
        f"{counted(held.runs, 'run')} since {times.day(window.since)}, with {counted(held.failed_jobs, 'failed job')}"
    )
    missing = f", {sync.logs_missing:,} expired or missing" * bool(sync.logs_missing)
    work = f"{counted(sync.logs_read, 'new log')} read{missing}; {counted(fetched.requests, 'request')}"
    yield from wrapped(f"{sync.actions.repo.name}: {stored}. {work}.", width)


def _runs(db: Database, fetched: Fetched, triage: Triage, width: int) -> Lines:
    for stored in fetched.runs:
        jobs = read.jobs_with_findings(db, stored.id)
        here = {each.fingerprint for _, _, found in jobs for each in found}
        causes = triage.ranked(
            Scope(Window(0, times.FOREVER)), [each for each in triage.subjects if here & set(each.members)]
        )
        by_id = {member: cause for cause in causes for member in cause.subject.members}
        yield from runs.fetched(fetched.sync.actions.repo.name, stored.run, jobs, by_id, width)
        yield BLANK


def _as_json(db: Database, fetched: Fetched) -> document.Json:
    sync = fetched.sync
    jobs = [each for stored in fetched.runs for each in read.jobs_with_findings(db, stored.id) if each[1] != "neutral"]
    return {
        "repo": sync.actions.repo.name,
        "complete": not fetched.shortfalls,
        "requests": fetched.requests,
        "coverage": json.coverage(coverage.of(db, sync.repo_id, fetched.window)) if fetched.window else None,
        "findings": [
            document.finding(each) | {"source": job.url, "job": job.name} for job, _, found in jobs for each in found
        ],
    }
