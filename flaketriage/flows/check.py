"""`check`: say whose fault a red run or pull request is, and act on the answer."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.flows import judging, opening
from flaketriage.flows.comment import PullComment
from flaketriage.flows.connections import Connections
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.flows.sync import Sync
from flaketriage.github import pulls, runs, urls
from flaketriage.github.errors import RateLimitError
from flaketriage.github.pulls import Pull
from flaketriage.github.repository import Repository
from flaketriage.github.urls import Target
from flaketriage.model.config import Config
from flaketriage.model.runs import Run
from flaketriage.project import checkout
from flaketriage.triage.blame import Checked


class Question(NamedTuple):
    """What `check` is asked."""

    target: Target
    config: Config
    now: int
    rerun: bool
    comment: bool


@dataclass
class Response:
    """What `check` found, and what it did about it."""

    repo: str
    commit: str = ""
    results: list[Checked] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # for whoever reads the Markdown
    notes: list[str] = field(default_factory=list)  # what was done, or why not
    warnings: list[str] = field(default_factory=list)
    shortfalls: list[str] = field(default_factory=list)  # why the answer is not whole
    errors: list[str] = field(default_factory=list)  # what could not be done; the answer stands all the same

    @property
    def needs_a_person(self) -> bool:
        """Say whether anything but flakes kept a run from passing."""
        return not all(each.passed or each.only_flakes for each in self.results)


def target_of(given: str | None, repo: str | None) -> Target:
    """Return what is to be checked: a URL, a pull request's number, or with neither the checkout's commit."""
    number = urls.pull_number(given or "")
    if given is not None and number is None:
        return urls.parse_runs(given)
    home = urls.parse(repo) if repo else opening.current_repo()
    if home is None:
        raise FlaketriageError("There is no GitHub remote here. Give a URL, or --repo OWNER/REPO.")
    if number is not None:
        return home._replace(kind="pull", key=number)
    commit = checkout.git(Path.cwd(), "rev-parse", "HEAD")
    if not commit:
        raise FlaketriageError("There is no commit checked out here. Give a URL, or a pull request's number.")
    return home._replace(kind="commit", key=commit)


def check(store: AbstractContextManager[Database], question: Question, progress: ShowProgress) -> Response:
    """Judge the runs that the question is about; then re-run them and comment, if it asks for that."""
    with Connections() as connections:
        inquiry = _Inquiry(connections.open(question.target), question)
        with store as db:
            inquiry.judge(db, progress)
        if question.rerun:
            inquiry.rerun()
        if question.comment:
            inquiry.comment()
    return inquiry.response


class _Inquiry:
    """The answer, the exit status and a re-run are about the runs that were asked for.

    The comment is about their pull request's latest commit, across all its workflows, so that runs can be answered in
    any order.
    """

    def __init__(self, repository: Repository, question: Question) -> None:
        self._repository, self._question = repository, question
        self.response = Response(repository.name)
        self._pull: Pull | None = None
        self._comment: PullComment | None = None
        self._of_pull: list[Run] = []
        self._is_fully_listed = True
        self._checked: dict[str, Checked] = {}  # by the run's key
        self._asked = self._find_runs(runs.resolved(repository, question.target))
        self.response.commit = self._asked[0].commit

    def _find_runs(self, target: Target) -> list[Run]:
        if target.kind == "pull":
            pull = pulls.by_number(self._repository, int(target.key))
            self._look_at(pull, asked=[])
            return runs.at_least_one(self._repository, pull.commit, self._of_pull)
        asked = runs.runs_at(self._repository, target)
        if self._question.comment:
            with self._noting_errors():
                if behind := pulls.behind(self._repository, asked):
                    self._look_at(behind, asked)
                else:
                    self.response.notes.append("No comment was written: this belongs to no pull request.")
        return asked

    def _look_at(self, pull: Pull, asked: list[Run]) -> None:
        """Find the runs of its latest commit, and the comment if one is to be kept."""
        self._pull, comment = pull, None
        found = runs.of_commit(self._repository, pull.commit)
        if {run.key for run in asked if run.commit == pull.commit} - {run.key for run in found}:
            self._is_fully_listed = False
            self.response.shortfalls.append("GitHub's listing of the commit's runs lacks this one. Run this again.")
        found += asked
        if self._question.comment:
            with self._noting_errors():
                existing = PullComment(self._repository, pull)
                found += existing.red_runs_beyond(found)
                comment = existing
        self._of_pull = runs.of_pull(self._repository, pull, found)
        self._comment = comment  # only once all that it is to tell is known

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except RateLimitError as error:
            self.response.shortfalls.append(str(error))
        except FlaketriageError as error:
            self.response.errors.append(str(error))

    def judge(self, db: Database, progress: ShowProgress) -> None:
        """Fetch the runs, and blame each of their failures."""
        sync, response = Sync(db, self._repository, progress), self.response
        everything = {run.key: run for run in (*self._asked, *self._of_pull)}
        stored = {each.run.key: each for each in sync.store(list(everything.values()))}
        self._checked, lack = judging.judge(sync, list(stored.values()), self._question.config, self._question.now)
        if lack or sync.shortfalls:
            response.remarks.append("GitHub did not give all that was asked for, so this answer may be incomplete.")
        sync.note_unfinished([stored[run.key] for run in self._asked])
        self._checked |= judging.with_allowed_failures(sync, [self._checked[run.key] for run in self._asked])
        response.results = [self._checked[run.key] for run in self._asked]
        response.warnings += sync.warnings
        response.shortfalls += sync.shortfalls
        if lack and response.needs_a_person:  # the history that did not come might have excused it
            response.shortfalls.append(lack)
        elif lack:
            response.warnings.append(lack)

    def rerun(self) -> None:
        """Re-run the failed jobs, if the answer is whole and flakes alone failed them."""
        if self.response.shortfalls or self.response.needs_a_person:
            return
        for each in self.response.results:
            if not each.only_flakes:
                continue
            if why_not := self._why_not_rerun(each):
                self.response.notes.append(f"Not re-run: {each.run.url}: {why_not}.")
            else:
                self._rerun(each.run)

    def _rerun(self, run: Run) -> None:
        with self._noting_errors():
            if runs.rerun_failed_jobs(self._repository, run):
                self.response.notes.append(f"Re-running the failed jobs of {run.url}")
            else:
                self.response.notes.append(f"Someone else is already re-running {run.url}")
            self.response.remarks.append(f"The failed jobs of {run.workflow_name or 'this run'} are being re-run.")

    def _why_not_rerun(self, checked: Checked) -> str:
        if self._pull and self._pull.commit != checked.run.commit:
            return "a newer push has replaced it"  # through a concurrency group, it could cancel that push's run
        if self._pull and not self._pull.is_open:
            return "its pull request is closed"
        return checked.why_not_rerun

    def comment(self) -> None:
        """Keep the answer in one comment on the pull request, if there is one."""
        if self._comment:
            results = [self._checked[run.key] for run in self._of_pull]
            with self._noting_errors():
                done = self._comment.keep(results, self.response.remarks, is_whole=self._is_fully_listed)
                self.response.notes.append(done)
