"""`check`: fetch a run and enough of its workflow's history to say whose fault it is."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from sqlite_utils import Database

from flaketriage import times
from flaketriage.flows import reports
from flaketriage.flows.connections import Connections
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.flows.sync import Sync
from flaketriage.github import urls
from flaketriage.github.actions import Actions, Workflow
from flaketriage.github.errors import RateLimitError, RefusedError, UnavailableError
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.store import pending, read
from flaketriage.store.pending import StoredRun
from flaketriage.triage import blame
from flaketriage.triage.blame import Checked
from flaketriage.triage.causes import Triage
from flaketriage.triage.changes import Trunks

HISTORY = 30 * times.DAY
MOST_REQUESTS = 200
MOST_FOR_LISTING = 40
LATEST_ON_TRUNK = 12  # red runs; enough to see a breakage whole


class Inquiry:
    """One use of `check`: its answer, and what can be done with it."""

    def __init__(self, actions: Actions, target: urls.Target) -> None:
        self._actions, self._target = actions, target
        self.repo = actions.repo.name
        self.results: list[Checked] = []
        self.shortfalls: list[str] = []

    def judge(self, store: AbstractContextManager[Database], config: Config, now: int, progress: ShowProgress) -> None:
        """Fetch the runs, and blame each of their failures."""
        with store as db:
            sync = Sync(db, self._actions, progress)
            stored = sync.named_runs(self._actions.runs_at(self._target), green_too=False)
            self.results, self.shortfalls = _judged(sync, stored, config, now), sync.shortfalls

    @property
    def needs_a_person(self) -> bool:
        """Whether anything but flakes kept a run from passing."""
        return not all(each.passed or each.only_flakes for each in self.results)

    def rerun(self) -> Iterator[str]:
        """Re-run what only flakes have failed, and say so."""
        for each in self.results:
            if each.may_rerun:
                self._actions.rerun_failed_jobs(each.run)
                yield f"Re-running the failed jobs of {each.run.url}"
            elif each.only_flakes:
                yield f"Not re-run: {each.run.url} is already at attempt {each.run.attempt}."


@contextmanager
def inquiry(url: str) -> Iterator[Inquiry]:
    """Connect to the repository that the URL is in."""
    target = urls.parse_runs(url)
    with Connections() as connections:
        yield Inquiry(connections.open(target), target)


def _judged(sync: Sync, stored: Sequence[StoredRun], config: Config, now: int) -> list[Checked]:
    red = [each for each in stored if not Checked(each.run, ()).passed]
    if not red:
        return [Checked(each.run, ()) for each in stored]
    with suppress(RateLimitError, UnavailableError):  # less history only makes the answer more cautious
        _fill_in_history(sync, red, Trunks(sync.actions.repo, config.trunks), Window(now - HISTORY, now))
    triage = reports.triage_of(sync.db, sync.repo_id, config)
    return [_checked(sync.db, triage, each) for each in stored]


def _checked(db: Database, triage: Triage, stored: StoredRun) -> Checked:
    jobs = read.jobs_with_findings(db, stored.id)
    return blame.check(triage, stored.run, jobs, read.unreadable_cancellations(db, stored.id))


def _fill_in_history(sync: Sync, red: Sequence[StoredRun], trunks: Trunks, window: Window) -> None:
    start = sync.allowance.used

    def within(requests: int) -> bool:
        return sync.allowance.used - start < requests and sync.is_above_reserve()

    for path in sorted({each.run.workflow for each in red}):
        with suppress(RefusedError):  # GitHub's own workflows have no file to ask for
            sync.list_runs(window, Workflow(path.rpartition("/")[2], path), lambda: within(MOST_FOR_LISTING))
        candidates = [each for each in pending.runs_in(sync.db, sync.repo_id, window, path) if each.may_hold_failures]
        for rank, group in enumerate(_most_telling_first(candidates, trunks)):
            for each in group:
                sync.want(each, rank=rank)
    sync.scheduler.run(lambda: within(MOST_REQUESTS))


def _most_telling_first(newest_first: Sequence[StoredRun], trunks: Trunks) -> list[list[StoredRun]]:
    """The trunk's latest runs show a breakage, and re-run runs can prove a flake."""
    latest: list[StoredRun] = []
    reran, older, others = [], [], []
    for each in newest_first:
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
