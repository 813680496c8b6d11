"""Fetching a window of a repository's history, as far as the hour's requests go."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from flaketriage.flows.run_work import Reach
from flaketriage.flows.sync import Sync
from flaketriage.github import listings
from flaketriage.github.errors import RateLimitError, UnavailableError
from flaketriage.github.listings import Workflow
from flaketriage.model.config import Config
from flaketriage.model.runs import RED, Job, Window
from flaketriage.store import coverage, pending, repos
from flaketriage.store.pending import StoredRun
from flaketriage.words import counted

SPARE = 0.5  # with less than this share of the hourly limit left, requests are not spent on extras
MOST_SPARE_REQUESTS = 400


class Depth(NamedTuple):
    """How much of a repository to fetch."""

    window: Window
    workflow: str
    green_runs: int | None  # None for all


def sync_window(sync: Sync, depth: Depth, config: Config) -> None:
    """List every run of the window, then read the red ones and a sample of the green."""
    workflow, path = None, ""
    if depth.workflow:
        workflow = listings.workflow_named(sync.repository, depth.workflow)
        path = workflow.path
    is_listed = _list(sync, depth.window, workflow)
    stored = pending.runs_since(sync.db, sync.repo_id, depth.window.since, path)
    green = [each for each in stored if each.run.conclusion == "success"]
    sampled = {each.id for each in green[: depth.green_runs]}
    for each in stored:
        if each.may_hold_failures or each.id in sampled:
            sync.want(each, Reach(green_jobs=each.id in sampled))
    if not (sync.scheduler.run(sync.is_above_reserve) and is_listed):
        sync.shortfalls.append(_what_remains(sync, depth.window, is_listed))
    elif depth.green_runs != 0:
        _look_for_quarantined_causes(sync, stored, config)
        _look_for_hidden_flakes(sync, depth.window, [each for each in green if each.id not in sampled])
    sync.note_short_job_lists()


def _list(sync: Sync, window: Window, workflow: Workflow | None) -> bool:
    try:
        is_listed = sync.list_runs(window, workflow, sync.is_above_reserve)
    except (RateLimitError, UnavailableError) as error:
        is_listed, sync.scheduler.interruption = False, error
    repos.note_fetch(sync.db, sync.repo_id, window.until)
    return is_listed


def _look_for_quarantined_causes(sync: Sync, runs: Sequence[StoredRun], config: Config) -> None:
    """The jobs that `run` rescues are green, so such a cause would seem to have gone quiet."""
    quarantines = []
    for fingerprint, mark in config.marks:
        if mark.status == "quarantined":
            quarantines.append((mark, pending.jobs_hit_by(sync.db, sync.repo_id, [fingerprint, *mark.also])))
    for each in runs:
        names: set[str] = set()
        for mark, by_workflow in quarantines:
            if mark.at <= each.run.created <= mark.expires:
                names |= by_workflow[each.run.workflow]
        if names and each.run.conclusion in ("success", *RED):
            sync.want(pending.run(sync.db, each.id), Reach(green_jobs=True, includes=partial(_is_one_of, names)))
    if not sync.scheduler.run(sync.is_above_reserve):
        why = sync.scheduler.interruption or sync.reserve_notice
        sync.shortfalls.append(f"Not all the green jobs that may hold a quarantined cause were read. {why}")


def _is_one_of(names: Collection[str], job: Job) -> bool:
    return job.name in names


def _look_for_hidden_flakes(sync: Sync, window: Window, green: Sequence[StoredRun]) -> None:
    """Where tests are retried inside the job, flakes hide in green runs."""
    retrying = pending.workflows_that_retry(sync.db, sync.repo_id, window)
    for each in green:
        if each.run.workflow in retrying:
            sync.want(pending.run(sync.db, each.id), Reach(green_jobs=True))
    most = sync.allowance.used + MOST_SPARE_REQUESTS
    sync.scheduler.run(lambda: sync.allowance.has_more_than(SPARE) and sync.allowance.used < most)


def _what_remains(sync: Sync, window: Window, is_listed: bool) -> str:
    remains = f"{counted(coverage.of(sync.db, sync.repo_id, window).runs_pending, 'run')} still to read"
    if not is_listed:
        remains += ", and the window is not fully listed"
    return f"Stopped early, with {remains}; what was read is kept. {sync.scheduler.interruption or sync.reserve_notice}"
