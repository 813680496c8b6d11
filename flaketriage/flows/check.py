"""`check`: fetch a run and enough of its workflow's history to say whose fault it is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlite_utils import Database

from flaketriage import times
from flaketriage.flows import fetch, reports
from flaketriage.flows.scheduler import Progress
from flaketriage.flows.sync import Sync
from flaketriage.github.actions import Actions, Workflow
from flaketriage.github.client import RefusedError, UnavailableError
from flaketriage.github.limits import RateLimitError
from flaketriage.github.urls import Target
from flaketriage.model.config import Config
from flaketriage.model.history import History
from flaketriage.model.runs import Window
from flaketriage.store import pending, read
from flaketriage.store.pending import StoredRun
from flaketriage.triage import gate
from flaketriage.triage.causes import Triage
from flaketriage.triage.gate import Checked
from flaketriage.triage.timeline import Timeline

HISTORY = 30 * times.DAY
MOST_REQUESTS = 200
MOST_FOR_LISTING = 40
LATEST_ON_TRUNK = 12  # red runs; enough to see a breakage whole


def check(
    db: Database, actions: Actions, target: Target, config: Config, now: int, progress: Progress
) -> tuple[list[Checked], fetch.Fetched]:
    fetched = fetch.runs(db, actions, target, progress, green_too=False)
    sync = fetched.sync
    red = [each for each in fetched.runs if not Checked(each.run, ()).passed]
    if not red:
        return [Checked(each.run, ()) for each in fetched.runs], fetched
    with suppress(RateLimitError, UnavailableError):  # less history only makes the answer more cautious
        _fill_in_history(sync, red, config, Window(now - HISTORY, now))
    triage = reports.triage_of(db, sync.repo_id, config)
    return [_checked(db, triage, each) for each in fetched.runs], fetched


def rerun(actions: Actions, results: Sequence[Checked]) -> Iterator[str]:
    """Re-run what only flakes have failed, and say so."""
    for each in results:
        if each.may_rerun:
            actions.rerun_failed_jobs(each.run)
            yield f"Re-running the failed jobs of {each.run.url}"
        elif each.only_flakes:
            yield f"Not re-run: {each.run.url} is already at attempt {each.run.attempt}."


def _checked(db: Database, triage: Triage, stored: StoredRun) -> Checked:
    return gate.check(
        triage, stored.run, read.jobs_with_findings(db, stored.id), read.unreadable_cancellations(db, stored.id)
    )


def _fill_in_history(sync: Sync, red: Sequence[StoredRun], config: Config, window: Window) -> None:
    allowance = sync.actions.client.allowance
    start = allowance.used

    def within(requests: int) -> bool:
        return allowance.used - start < requests and allowance.has_more_than(fetch.RESERVE)

    timeline = Timeline(History(sync.actions.repo, [], [], {}, {}), config.trunks)
    for path in sorted({each.run.workflow for each in red}):
        with suppress(RefusedError):  # GitHub's own workflows have no file to ask for
            sync.list_runs(window, Workflow(path.rpartition("/")[2], path), lambda: within(MOST_FOR_LISTING))
        candidates = [each for each in pending.runs_in(sync.db, sync.repo_id, window, path) if each.may_hold_failures]
        on_trunk = [each.id for each in candidates if timeline.trunk(each.run)]
        latest = set(on_trunk[:LATEST_ON_TRUNK])
        for each in candidates:
            sync.want(
                each,
                rank=0 if each.id in latest else 1 if each.run.attempt > 1 else 2 if timeline.trunk(each.run) else 3,
            )
    sync.scheduler.run(lambda: within(MOST_REQUESTS))
