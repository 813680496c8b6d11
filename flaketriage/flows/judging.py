"""Fetching some runs, and enough of their workflows' history to blame their failures."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.flows import reports
from flaketriage.flows.run_work import Reach
from flaketriage.flows.scheduler import Task
from flaketriage.flows.second_look import SecondLook
from flaketriage.flows.sync import Sync
from flaketriage.github import listings
from flaketriage.github.errors import RateLimitError, RefusedError, UnavailableError
from flaketriage.model.config import Config
from flaketriage.model.runs import RED, Run, Window
from flaketriage.store import pending, read
from flaketriage.store.pending import StoredRun
from flaketriage.triage import blame
from flaketriage.triage.blame import Checked
from flaketriage.triage.causes import Triage
from flaketriage.triage.changes import Trunks
from flaketriage.words import counted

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
    _warn_of_missing(sync, "The log or the annotations of {} did not come. Checking again may bring them.")
    with_causes = [each.run for each in not_passed if _has_a_cause(sync, each)]
    lack = _fill_in_history(sync, with_causes, Trunks(sync.repository.repo, config.trunks), Window(now - HISTORY, now))
    _warn_of_missing(sync, "The history lacks {} that could not be read, so a known flake may not be recognised.")
    triage = reports.triage_of(sync.db, sync.repo_id, config)
    return checked | {each.run.key: _checked(sync, triage, each.id) for each in not_passed}, lack


def _warn_of_missing(sync: Sync, sentence: str) -> None:
    if sync.bench.not_yet:
        sync.bench.warnings.append(sentence.format(counted(len(sync.bench.not_yet), "job")))
        sync.bench.not_yet.clear()


def _checked(sync: Sync, triage: Triage, run_id: int) -> Checked:
    run = pending.run(sync.db, run_id).run  # by now a merge queue's run knows its pull request
    jobs = read.jobs_with_findings(sync.db, run_id)
    checked = blame.check(triage, run, jobs, read.jobs_without_log(sync.db, run_id))
    if any(each.key == run.key for each in sync.bench.lacking_jobs):
        return replace(checked, unread=f"GitHub did not list all the jobs of attempt {run.attempt}")
    if not checked.only_flakes:
        return checked
    look = SecondLook(sync, checked)
    look.read([job for job, outcome, _ in jobs if outcome == "neutral" and job.attempt == run.attempt])
    return look.checked


def with_allowed_failures(sync: Sync, results: Iterable[Checked]) -> dict[str, Checked]:
    """Return the runs that passed, by key, each with the jobs that `continue-on-error` allowed to fail."""
    amended: dict[str, Checked] = {}

    def red_jobs(run: Run) -> list[str]:
        with suppress(FlaketriageError):  # the run has passed, whatever its jobs are
            jobs = sync.bench.api.jobs(run).jobs
            return [job.name for job in jobs if job.attempt == run.attempt and job.conclusion in RED]
        return []

    def amend(checked: Checked, names: list[str]) -> None:
        amended[checked.run.key] = replace(checked, allowed_to_fail=names)

    for each in results:
        if each.run.conclusion == "success":
            sync.scheduler.add((), Task("job list", partial(red_jobs, each.run), partial(amend, each)))
    sync.scheduler.run(sync.is_above_reserve)
    return amended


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
                is_listed = sync.list_runs(window, workflow, may_go_on)
                if is_listed and run.created >= window.since and run.key not in sync.listed:
                    raise UnavailableError(f"GitHub's listing lacks {run.url} itself. Run this again later.")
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
