"""`report` and `show`: from the store and the checkout, through triage."""

from dataclasses import replace

from sqlite_utils import Database

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.flows import origins
from flaketriage.flows.versions import READER
from flaketriage.model.config import Config
from flaketriage.model.history import History
from flaketriage.model.runs import Window
from flaketriage.store import coverage, inputs, read
from flaketriage.triage import lookup, opportunities
from flaketriage.triage.causes import Cause, Scope, Triage
from flaketriage.triage.quarantine import quarantines
from flaketriage.triage.report import Detail, HowItRan, Report, companions, failed_jobs
from flaketriage.triage.summary import RedRuns, Tally


def triage_of(db: Database, repo_id: int, config: Config, until: int = times.FOREVER, now: int = 0) -> Triage:
    """Load a repository's history, ready to be judged. Only with `now` can a quarantine have ended."""
    return Triage(read.history(db, repo_id, until), config, min(now, until))


def report(db: Database, repo_id: int, config: Config, asked: Scope, now: int) -> Report:
    """Count the red runs of a window, and rank its causes."""
    triage = triage_of(db, repo_id, config, asked.window.until, now)
    history, stored = triage.timeline.history, coverage.stored_period(db, repo_id)
    scope = replace(asked, window=_drawn(asked.window, stored, now))
    held = coverage.of(db, repo_id, asked.window)
    causes = triage.ranked(scope)
    return Report(
        repo=history.repo,
        scope=scope,
        coverage=held,
        complete=_listed_part(scope.window, held.complete_since, history),
        stored=stored,
        days=RedRuns(triage, scope, causes).days(scope.window),
        before=_window_before(db, repo_id, triage, scope, causes),
        has_passes=_has_passes(history),
        all_causes=causes,
        quarantines=quarantines(triage, READER.fingerprint),
        ownership=origins.ownership(db, repo_id),
        now=now,
    )


def show(db: Database, repo_id: int, config: Config, wanted: str, asked: Window, now: int) -> Detail:
    """Describe the most urgent cause that fits. One that is older than the window is shown over all its history."""
    triage = triage_of(db, repo_id, config, asked.until, now)
    (cause, *others), window = _matching(triage, wanted, asked)
    window = _drawn(window, coverage.stored_period(db, repo_id), now)
    return Detail(
        repo=triage.timeline.history.repo,
        window=window,
        complete=_complete_part(db, repo_id, window, triage.timeline.history),
        cause=cause,
        by_job=opportunities.by_job(cause.record, cause.seen, triage.timeline.span(window)),
        companions=companions(triage, cause),
        other_matches=others,
        how_it_ran=_how_it_ran(db, cause),
        ownership=origins.ownership(db, repo_id),
        suspects=origins.suspects(db, repo_id, cause),
        now=now,
    )


def latest_log(db: Database, repo_id: int, config: Config, wanted: str, asked: Window) -> str:
    """Return the newest log that is still stored of the most urgent cause that fits."""
    (cause, *_), _ = _matching(triage_of(db, repo_id, config, asked.until), wanted, asked)
    for each in cause.executions:
        if log := inputs.latest_log(db, each.job_id):
            return log.decode(errors="replace")
    raise FlaketriageError(
        f"No log of {cause.fingerprint} is stored: it came from XML, annotations or a job that passed, "
        "or its logs were pruned. Without --log, its excerpt and links are shown."
    )


def _matching(triage: Triage, wanted: str, window: Window) -> tuple[list[Cause], Window]:
    matches = lookup.find(triage.stored_causes, wanted)
    for tried in (window, Window(0, window.until)):
        if causes := triage.ranked(Scope(tried), matches):
            return causes, tried
    name = triage.timeline.history.repo.name
    raise FlaketriageError(
        f"Nothing in {name} matches {wanted!r}. For the ids, run: flaketriage report --all --since all"
    )


def _how_it_ran(db: Database, cause: Cause) -> HowItRan:
    """Of the job that its example is from: the newest that it failed, if it failed any."""
    run, occurrence = min(failed_jobs(cause), key=lambda job: job.occurrence.role != cause.example.role)
    return HowItRan(run.commit, occurrence.job, cause.example.command, inputs.seeds(db, occurrence.job_id))


def _drawn(window: Window, stored: Window | None, now: int) -> Window:
    """`all` has no ends of its own, so it takes those of what is stored."""
    stored = stored or Window(now, now)
    until = window.until
    if until == times.FOREVER:
        until = max(now, stored.until, window.since)
    return Window(window.since or min(stored.since, until), until)


def _complete_part(db: Database, repo_id: int, window: Window, history: History) -> Window | None:
    return _listed_part(window, coverage.complete_since(db, repo_id, window), history)


def _listed_part(window: Window, complete_since: int | None, history: History) -> Window | None:
    """From when every run is read, until the last time that runs were listed."""
    if complete_since is None:
        return None
    listed_until = max((each.end for each in history.listings if each.start <= window.until), default=window.since)
    return Window(max(complete_since, window.since), min(listed_until, window.until))


def _has_passes(history: History) -> bool:
    if history.repo.github_id:  # GitHub lists every run, so a history of failures is the truth
        return True
    return any(jobs and (jobs.passed or jobs.passed_later) for jobs in history.jobs)


def _window_before(db: Database, repo_id: int, triage: Triage, scope: Scope, judged: list[Cause]) -> Tally | None:
    """Only if it is fully read, or the trend would be one of our reading."""
    since, until = scope.window.since, scope.window.until
    before = Window(since - (until - since + 1), since - 1)
    history = triage.timeline.history
    if not any(each.start <= before.since for each in history.listings):
        return None
    if _complete_part(db, repo_id, before, history) != before:
        return None
    return RedRuns(triage, replace(scope, window=before), judged).tally(before)
