"""Bringing the store up to date with one repository on GitHub."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlite_utils import Database

from flaketriage import times
from flaketriage.flows.run_work import Reach, RunWork, Urgency, Workbench
from flaketriage.flows.scheduler import Scheduler, ShowProgress, Task
from flaketriage.github import listings, pulls
from flaketriage.github.errors import RefusedError
from flaketriage.github.jobs import JobsApi
from flaketriage.github.listings import Workflow
from flaketriage.github.pulls import Pull
from flaketriage.github.repository import NotFoundError, Repository
from flaketriage.model.history import Listing
from flaketriage.model.runs import Run, Window
from flaketriage.store import pending, repos, write
from flaketriage.store.database import transaction
from flaketriage.store.pending import StoredRun
from flaketriage.words import listed

RESERVE = 0.1  # of the hourly limit, which the repository's other workflows share
NO_PULLS = (
    "GitHub refused to show pull requests, so a merge queue's run may count as a change of its own. "
    "The token needs `pull-requests: read`."
)


class Sync:
    """Queues what the store lacks of one repository, and keeps account of what came of it."""

    def __init__(self, db: Database, repository: Repository, progress: ShowProgress) -> None:
        self.db, self.repository, self.allowance = db, repository, repository.client.allowance
        self.scheduler = Scheduler(progress)
        self.bench = Workbench(db, JobsApi(repository), self.scheduler)
        self.shortfalls: list[str] = []  # why it is only partly done
        self.listed: set[str] = set()  # the keys of the runs that listings have shown
        self._queued_pulls: dict[int, Pull | None] = {}
        with transaction(db):
            self.repo_id = repos.put(db, repository.repo)
            repos.add_name(db, self.repo_id, repository.repo.host, repository.given_name)

    @property
    def warnings(self) -> list[str]:
        """Return each warning once."""
        return list(dict.fromkeys(self.bench.warnings))

    @property
    def reserve_notice(self) -> str:
        """Return what to say on stopping at the reserve."""
        resume = times.iso(self.allowance.reset)
        return f"A tenth of the hourly rate limit is left for others. Run this again after {resume}."

    def is_above_reserve(self) -> bool:
        """Say whether requests are left beyond those that are kept for others."""
        return self.allowance.has_more_than(RESERVE)

    def store(self, runs: Sequence[Run]) -> list[StoredRun]:
        """Store runs, without their jobs."""
        return [pending.run(self.db, run_id) for run_id in write.put_runs(self.db, self.repo_id, runs)]

    def read_named(self, runs: Sequence[StoredRun], reach: Reach) -> None:
        """Get every attempt of runs that were asked for one by one, however few requests are left."""
        for each in runs:
            self.want(each, reach._replace(is_named=True))
        self.read_queued()
        self.note_short_job_lists()

    def read_queued(self) -> None:
        """Work off the queue, however few requests are left. What does not come is a shortfall."""
        if not self.scheduler.run(lambda: True):
            self.shortfalls.append(str(self.scheduler.interruption))

    def note_unfinished(self, runs: Sequence[StoredRun]) -> None:
        """Count each of these runs that has not finished as a shortfall."""
        unfinished = [each.run.url for each in runs if not each.run.conclusion]
        self.shortfalls += [f"{url} has not finished. Run this again when it has." for url in unfinished]

    def note_short_job_lists(self) -> None:
        """Count the runs whose jobs did not all come as a shortfall."""
        if urls := [run.url for run in self.bench.lacking_jobs]:
            self.shortfalls.append(f"GitHub did not list all the jobs of {listed(urls)}. Run this again later.")

    def list_runs(self, window: Window, workflow: Workflow | None, may_go_on: Callable[[], bool]) -> bool:
        """Store the window's runs, each page with the period that it completes. Say whether all were listed."""
        scopes = {""}
        if workflow:
            scopes = {workflow.path}
        for runs, listed_from in listings.runs_since(self.repository, workflow, window):
            self.listed.update(run.key for run in runs)
            if workflow:
                scopes |= {run.workflow for run in runs}  # Dependabot's one workflow holds several of ours
            with transaction(self.db):
                write.put_runs(self.db, self.repo_id, runs)
                if listed_from <= window.until:
                    for scope in scopes:
                        write.put_listing(self.db, self.repo_id, Listing(scope, listed_from, window.until))
            if listed_from > window.since and not may_go_on():
                return False
        return True

    def want(self, stored: StoredRun, reach: Reach) -> None:
        """Queue what the store lacks of a run."""
        RunWork(self.bench, stored, reach).start()
        run = stored.run
        if run.event == "merge_group" and run.pull and not run.queued_branch and stored.may_hold_failures:
            task = Task("pull request", partial(self._queued_pull, run.pull), partial(self._tie_to_pull, run))
            self.scheduler.add((Urgency.FIRST_LEG, reach.rank, -run.created), task)

    def _queued_pull(self, number: int) -> Pull | None:
        """Only the pull request itself ties a queue's branch to a fork's, or to that of one that is closed."""
        if number not in self._queued_pulls and NO_PULLS not in self.bench.warnings:
            try:
                self._queued_pulls[number] = pulls.by_number(self.repository, number)
            except NotFoundError:
                self._queued_pulls[number] = None
            except RefusedError:
                self.bench.warnings.append(NO_PULLS)
        return self._queued_pulls.get(number)

    def _tie_to_pull(self, run: Run, pull: Pull | None) -> None:
        if pull:
            write.put_runs(self.db, self.repo_id, [pull.described(run)])
