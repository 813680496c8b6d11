"""`fetch`: single runs, or a window of a repository's history."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.flows.scheduler import Progress
from flaketriage.flows.sync import Sync
from flaketriage.github import auth
from flaketriage.github.actions import Actions
from flaketriage.github.client import Client, UnavailableError
from flaketriage.github.limits import RateLimitError
from flaketriage.github.urls import Target
from flaketriage.model.runs import Window
from flaketriage.store import coverage, pending, repos
from flaketriage.store.pending import StoredRun
from flaketriage.words import counted

RESERVE = 0.1  # of the hourly limit, which the repository's other workflows share
SPARE = 0.5  # beyond this share, requests are not spent on extras
MOST_SPARE_REQUESTS = 400


@dataclass
class Fetched:
    sync: Sync
    runs: Sequence[StoredRun] = ()  # those that were asked for one by one
    window: Window | None = None
    requests: int = 0
    shortfalls: list[str] = field(default_factory=list)  # why it is only partly done


class Depth(NamedTuple):
    """How much of a repository to fetch."""

    window: Window
    workflow: str
    green_runs: int | None  # None for all


class Connections:
    """A context manager: one client for each host, and one look-up of each repository."""

    def __init__(self) -> None:
        self._clients: dict[str, Client] = {}
        self._repos: dict[tuple[str, str], Actions] = {}

    def __enter__(self) -> "Connections":
        return self

    def __exit__(self, *_: object) -> None:
        for client in self._clients.values():
            client.close()

    def open(self, target: Target) -> Actions:
        host = target.host or auth.default_host()
        if host not in self._clients:
            self._clients[host] = Client(host)
        if (host, target.repo) not in self._repos:
            self._repos[host, target.repo] = Actions(self._clients[host], target.repo)
        return self._repos[host, target.repo]


def all_of(
    db: Database, connections: Connections, targets: Sequence[Target], depth: Depth, progress: Progress
) -> tuple[list[Fetched], list[str]]:
    """What was fetched, and what could not be: one bad target does not stop the others."""
    results, problems = [], []
    for target in targets:
        try:
            actions = connections.open(target)
            before = actions.client.allowance.used
            if target.kind in ("repo", "workflow"):
                fetched = history(db, actions, depth._replace(workflow=target.key or depth.workflow), progress)
            else:
                fetched = runs(db, actions, target, progress)
            fetched.requests = actions.client.allowance.used - before
            results.append(fetched)
        except FlaketriageError as error:
            if len(targets) == 1:
                raise
            problems.append(str(error))
    return results, list(dict.fromkeys(problems))


def runs(db: Database, actions: Actions, target: Target, progress: Progress, *, green_too: bool = True) -> Fetched:
    """Every attempt of the runs that a URL points at."""
    sync = Sync(db, actions, progress)
    stored = sync.store(actions.runs_at(target))
    for each in stored:
        sync.want(each, green_jobs=green_too, green_xml=green_too)
    fetched = Fetched(sync, stored)
    if not sync.scheduler.run(lambda: True):
        fetched.shortfalls.append(str(sync.scheduler.interruption))
    unfinished = [each.run.url for each in stored if not each.run.conclusion]
    fetched.shortfalls += [f"{url} has not finished. Run this again when it has." for url in unfinished]
    return fetched


def history(db: Database, actions: Actions, depth: Depth, progress: Progress) -> Fetched:
    window, workflow, green_runs = depth
    sync, allowance = Sync(db, actions, progress), actions.client.allowance
    chosen = actions.workflow(workflow) if workflow else None
    fetched = Fetched(sync, window=window)

    def may_go_on() -> bool:
        return allowance.has_more_than(RESERVE)

    try:
        listed = sync.list_runs(window, chosen, may_go_on)
    except (RateLimitError, UnavailableError) as error:
        listed, sync.scheduler.interruption = False, error
    repos.note_fetch(db, sync.repo_id, window.until)
    stored = pending.runs_in(db, sync.repo_id, window, chosen.path if chosen else "")
    green = [each for each in stored if each.run.conclusion == "success"]
    sampled = {each.id for each in green[:green_runs]}
    for each in stored:
        if each.may_hold_failures or each.id in sampled:
            sync.want(each, green_jobs=each.id in sampled)
    if sync.scheduler.run(may_go_on) and listed:
        _look_for_hidden_flakes(sync, window, green[green_runs:] if green_runs else [])
    else:
        fetched.shortfalls.append(_what_remains(sync, window, listed))
    return fetched


def _look_for_hidden_flakes(sync: Sync, window: Window, green: Sequence[StoredRun]) -> None:
    """Where tests are retried inside the job, flakes hide in green runs."""
    retrying, allowance = pending.workflows_that_retry(sync.db, sync.repo_id, window), sync.actions.client.allowance
    for each in green:
        if each.run.workflow in retrying:
            sync.want(pending.run(sync.db, each.id), green_jobs=True)
    most = allowance.used + MOST_SPARE_REQUESTS
    sync.scheduler.run(lambda: allowance.has_more_than(SPARE) and allowance.used < most)


def _what_remains(sync: Sync, window: Window, listed: bool) -> str:
    left = coverage.of(sync.db, sync.repo_id, window).runs_pending
    remains = f"{counted(left, 'run')} still to read" + ", and the window is not fully listed" * (not listed)
    resume = times.iso(sync.actions.client.allowance.reset)
    why = (
        sync.scheduler.interruption
        or f"A tenth of the hourly rate limit is left for others. Run this again after {resume}."
    )
    return f"Stopped early, with {remains}; what was read is kept. {why}"
