"""`report` and `show`: from the store, through triage."""

from sqlite_utils import Database

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.store import coverage, read
from flaketriage.triage import lookup
from flaketriage.triage.causes import Scope, Triage
from flaketriage.triage.report import Detail, Report, detail_of


def triage_of(db: Database, repo_id: int, config: Config, until: int = times.FOREVER) -> Triage:
    """Load a repository's history, ready to be judged."""
    return Triage(read.history(db, repo_id, until), config)


def report(db: Database, repo_id: int, config: Config, scope: Scope, now: int) -> Report:
    """Rank the causes of a window."""
    triage = triage_of(db, repo_id, config, scope.window.until)
    stored = coverage.stored_period(db, repo_id)
    window = _drawn(scope.window, stored, now)
    causes = triage.ranked(scope)
    held = coverage.of(db, repo_id, scope.window)
    narrowed = bool(scope.workflow or scope.branch)
    return Report(triage.timeline.history.repo, window, held, causes, stored, now, filtered=narrowed)


def _drawn(window: Window, stored: Window | None, now: int) -> Window:
    """`all` has no ends of its own, so it takes those of what is stored."""
    stored = stored or Window(now, now)
    until = window.until
    if until == times.FOREVER:
        until = max(now, stored.until)
    return Window(window.since or min(stored.since, until), until)


def show(db: Database, repo_id: int, config: Config, wanted: str, window: Window, now: int) -> Detail:
    """Describe the most urgent cause that fits. One that is older than the window is shown over all its history."""
    triage = triage_of(db, repo_id, config, window.until)
    matches = lookup.find(triage.stored_causes, wanted)
    for tried in (window, Window(0, window.until)):
        if causes := triage.ranked(Scope(tried), matches):
            return detail_of(triage, causes, _drawn(tried, coverage.stored_period(db, repo_id), now), now)
    name = triage.timeline.history.repo.name
    raise FlaketriageError(
        f"Nothing in {name} matches {wanted!r}. For the ids, run: flaketriage report --all --since all"
    )
