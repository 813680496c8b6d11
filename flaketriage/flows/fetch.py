"""`fetch`: single runs, or a window of a repository's history."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.flows import opening, reports, windows
from flaketriage.flows.connections import Connections
from flaketriage.flows.run_work import Reach
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.flows.sync import Sync
from flaketriage.flows.windows import Depth
from flaketriage.github import urls
from flaketriage.github.runs import runs_at
from flaketriage.github.urls import Target
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.render.screen.fetched import FetchedRun, FetchedTarget, FetchedWindow
from flaketriage.store import coverage, read
from flaketriage.store.pending import StoredRun
from flaketriage.triage.causes import Scope, Triage


@dataclass
class Fetched:
    """All that one command did."""

    targets: list[FetchedTarget] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)  # why it is only partly done


class _Synced(NamedTuple):
    sync: Sync
    requests: int
    runs: Sequence[StoredRun]  # those that were asked for one by one
    window: Window | None


def targets_of(given: Sequence[str], repo: str | None) -> list[Target]:
    """Return the targets on the command line; with none, the current repository."""
    if given:
        return [urls.parse(each) for each in given]
    if repo:
        return [urls.parse(repo)]
    if current := opening.current_repo():
        return [current]
    raise FlaketriageError("There is no GitHub remote here. Give a run's URL, or OWNER/REPO.")


def fetch(
    store: AbstractContextManager[Database],
    targets: Sequence[Target],
    depth: Depth,
    config: Config,
    progress: ShowProgress,
) -> Fetched:
    """Store each target, and say what is now known of it. One bad target does not stop the others."""
    with Connections() as connections:
        connections.open(targets[0])  # a bad token or name should not leave an empty database behind
        with store as db:
            synced, problems = [], []
            for target in targets:
                try:
                    synced.append(_sync_target(Sync(db, connections.open(target), progress), target, depth, config))
                except FlaketriageError as error:
                    if len(targets) == 1:
                        raise
                    problems.append(str(error))
            return _described(db, synced, problems, config)


def _sync_target(sync: Sync, target: Target, depth: Depth, config: Config) -> _Synced:
    before = sync.allowance.used
    if target.kind in ("repo", "workflow"):
        windows.sync_window(sync, depth._replace(workflow=target.key or depth.workflow), config)
        return _Synced(sync, sync.allowance.used - before, (), depth.window)
    stored = sync.store(runs_at(sync.repository, target))
    sync.read_named(stored, Reach(green_jobs=True, green_xml=True))
    sync.note_unfinished(stored)
    return _Synced(sync, sync.allowance.used - before, stored, None)


def _described(db: Database, synced: Sequence[_Synced], problems: Sequence[str], config: Config) -> Fetched:
    fetched = Fetched(shortfalls=list(dict.fromkeys(problems)))
    triage_of = cache(partial(reports.triage_of, db, config=config))
    for sync, requests, stored_runs, window in synced:
        runs = [_described_run(db, triage_of(sync.repo_id), each) for each in stored_runs]
        history = None
        if window:
            held = coverage.of(db, sync.repo_id, window)
            history = FetchedWindow(window, held, sync.bench.logs_read, sync.bench.logs_missing)
        fetched.targets.append(FetchedTarget(sync.repository.name, not sync.shortfalls, requests, runs, history))
        fetched.warnings += sync.warnings
        fetched.shortfalls += sync.shortfalls
    return fetched


def _described_run(db: Database, triage: Triage, stored: StoredRun) -> FetchedRun:
    jobs = read.jobs_with_findings(db, stored.id)
    seen_here = {each.fingerprint for _, _, findings in jobs for each in findings}
    its_own = [each for each in triage.stored_causes if not seen_here.isdisjoint(each.ids)]
    causes = triage.ranked(Scope(Window(0, times.FOREVER)), its_own)
    return FetchedRun(stored.run, jobs, {fingerprint: cause for cause in causes for fingerprint in cause.ids})
