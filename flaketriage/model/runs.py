"""Repositories, runs and jobs. Times are seconds since the epoch."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# What a job says about the code. `unread` is red or cancelled and waits for its log or annotations;
# `neutral` is skipped, cancelled from outside, unfinished, copied into a re-run, or a summary of others.
Outcome = Literal["passed", "failed", "unexplained", "unread", "neutral"]

RED = ("failure", "timed_out")
RED_RUN = (*RED, "startup_failure")


class Repo(NamedTuple):
    """A repository; without a `github_id` if it has only been ingested."""

    host: str
    name: str
    github_id: int | None = None
    default_branch: str | None = None


class Run(NamedTuple):
    """A tuple, since a report builds a hundred thousand of them."""

    key: str
    created: int
    workflow: str = ""  # its file, which outlives its name
    workflow_name: str = ""
    event: str = ""
    branch: str = ""
    commit: str = ""
    fork: str = ""  # the head repository, when it is not the repository itself
    pull: int | None = None
    attempt: int = 1
    conclusion: str = ""  # empty until it has finished
    url: str = ""
    title: str = ""  # of its pull request or commit; then the first lines of the head commit's message
    queued_branch: str = ""  # of a merge-queue run: its pull request's branch, in `fork`; empty until looked up
    base: str = ""  # the branch that its pull request is to be merged into, if that is known


class Step(NamedTuple):
    """One step of a job, as CI tells it. Its times are whole seconds, and can be out of order."""

    number: int
    name: str
    conclusion: str  # empty if it never finished; `success` if it was allowed to fail
    started: int | None = None
    ended: int | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """One job in one attempt of a run."""

    key: str
    name: str
    attempt: int
    started: int
    ended: int
    conclusion: str  # empty until it has finished
    executed: bool = True  # false for a copy in a re-run
    url: str = ""
    steps: tuple[Step, ...] = ()  # in order; kept only where its run has a red or cancelled job
    is_reporter: bool = False  # a check run that a test reporter added: it has no log


class Window(NamedTuple):
    """A period, with both its ends."""

    since: int
    until: int


class Coverage(NamedTuple):
    """How much of a window the store holds."""

    runs: int
    runs_pending: int
    complete_since: int | None
    failed_jobs: int
    jobs_unread: int  # of those
    logs_missing: int
    unexplained: int
    green_logs_read: int
    fetched_at: int | None
    cancellations_unread: int = 0  # cancelled jobs whose annotations could not be had
    undecided: int = 0  # ingested jobs that show neither a failure nor a pass
