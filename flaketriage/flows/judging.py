"""Fetching some runs, and enough of their workflows' history to blame their failures."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from flaketriage import times
from flaketriage.flows import reports
from flaketriage.flows.run_work import Reach
from flaketriage.flows.sync import Sync
from flaketriage.github import listings
from flaketriage.github.errors import RateLimitError, RefusedError, UnavailableError
from flaketriage.model.config import Config
from flaketriage.model.runs import Run, Window
from flaketriage.store import pending, read
from flaketriage.store.pending import StoredRun
from flaketriage.triage import blame
from flaketriage.triage.blame import Checked
from flaketriage.triage.changes import Trunks

HISTORY = 30 * times.DAY
MOST_REQUESTS = 200
MOST_FOR_LISTING = 40
LATEST_ON_TRUNK = 12  # red runs; enough to see a breakage whole


def judge(sync: Sync, runs: Sequence[StoredRun], config: Config, now: int) -> tuple[dict[str, Checked], str]:
    """Return each run's blame by its key; and, if GitHub kept some of the history back, a sentence that says so."""
    checked = {each.run.key: Checked(each.run, ()) for each in runs}
    not_passed = [each for each in runs if not checked[each.run.key].passed]
    if not not_passed:
        return checked, ""
    sync.read_named(not_passed, Reach())
    with_causes = [each.run for each in not_passed if _has_a_cause(sync, each)]
    lack = _fill_in_history(sync, with_causes, Trunks(sync.repository.repo, config.trunks), Window(now - HISTORY, now))
    triage = reports.triage_of(sync.db, sync.repo_id, config)
    for each in not_passed:
        run = pending.run(sync.db, each.id).run  # by now a merge queue's run knows its pull request
        jobs = read.jobs_with_findings(sync.db, each.id)
        checked[run.key] = blame.check(triage, run, jobs, read.jobs_without_log(sync.db, each.id))
    return checked, lack


def _has_a_cause(sync: Sync, stored: StoredRun) -> bool:
    return any(outcome == "failed" for _, outcome, _ in read.jobs_with_findings(sync.db, stored.id))


def _fill_in_history(sync: Sync, runs: Sequence[Run], trunks: Trunks, window: Window) -> str:
    start = sync.allowance.used

    def within(requests: int) -> Callable[[], bool]:
        return lambda: sync.allowance.used - start < requests and sync.is_above_reserve()

    for run in {run.workflow: run for run in runs}.values():
        _list_workflow(sync, run, window, within(MOST_FOR_LISTING))
        stored = pending.runs_since(sync.db, sync.repo_id, window.since, run.workflow)
        for rank, group in enumerate(_most_telling_first(stored, trunks)):
            for each in group:
                if all(each.run.key != judged.key for judged in runs):
                    sync.want(each, Reach(rank=rank))
    is_done = sync.scheduler.run(within(MOST_REQUESTS))
    if sync.scheduler.interruption and not sync.shortfalls:
        return f"Some of the workflow's history could not be read. {sync.scheduler.interruption}"
    if not is_done and not sync.is_above_reserve():
        return f"Some of the workflow's history was not read. {sync.reserve_notice}"
    return ""


def _list_workflow(sync: Sync, run: Run, window: Window, may_go_on: Callable[[], bool]) -> None:
    try:
        with suppress(RefusedError):  # a workflow of another repository, or one whose file is gone
            if workflow := listings.workflow_of(sync.repository, run):
                sync.list_runs(window, workflow, may_go_on)
    except (RateLimitError, UnavailableError) as error:
        sync.scheduler.interruption = error


def _most_telling_first(newest_first: Sequence[StoredRun], trunks: Trunks) -> list[list[StoredRun]]:
    """The trunk's latest runs show a breakage, and re-run runs can prove a flake."""
    latest: list[StoredRun] = []
    reran, older, others = [], [], []
    for each in newest_first:
        if not each.may_hold_failures:
            continue
        is_on_trunk = trunks.tested_by(each.run)
        if is_on_trunk and len(latest) < LATEST_ON_TRUNK:
            latest.append(each)
        elif each.run.attempt > 1:
            reran.append(each)
        elif is_on_trunk:
            older.append(each)
        else:
            others.append(each)
    return [latest, reran, older, others]
