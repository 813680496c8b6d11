"""Pull requests, and which runs are theirs."""

from collections.abc import Iterable
from typing import NamedTuple

from flaketriage.github import convert
from flaketriage.github.errors import RefusedError
from flaketriage.github.replies import PullReply
from flaketriage.github.repository import Repository
from flaketriage.model.runs import Run

_PERMISSION = "`pull-requests: read`, or `pull-requests: write` to comment"
# These are filed under the default branch's tip, whatever they go on to test.
_NOT_FROM_A_PUSH = ("workflow_run", "issue_comment", "issues", "schedule")


class Pull(NamedTuple):
    """A pull request, as of its latest push."""

    number: int
    is_open: bool
    commit: str
    fork: str  # as in a run
    branch: str
    base: str

    def is_tested_by(self, run: Run) -> bool:
        """Say whether a run of this pull request's commit is its own, and not that of another with the same commit."""
        if run.event.startswith("pull_request") and run.branch:
            is_unknown = convert.DELETED_FORK in (run.fork, self.fork)
            return run.branch == self.branch and (run.fork == self.fork or is_unknown)
        return run.event not in _NOT_FROM_A_PUSH

    def described(self, run: Run) -> Run:
        """Return one of its runs, with what the run does not say by itself if it is a fork's or a merge queue's."""
        if run.event == "merge_group":
            return run._replace(fork=self.fork, queued_branch=self.branch)
        if run.event == "pull_request":
            return run._replace(pull=self.number, base=self.base)
        return run


def by_number(repository: Repository, number: int) -> Pull:
    """Look a pull request up, open or closed."""
    try:
        return _pull(repository, repository.find(f"pulls/{number}", PullReply, f"pull request {number}"))
    except RefusedError as error:
        raise error.needing(_PERMISSION) from None


def behind(repository: Repository, runs: Iterable[Run]) -> Pull | None:
    """Return the pull request that these runs of one commit belong to. It may have been pushed to since."""
    for run in sorted(runs, key=lambda run: not run.event.startswith("pull_request")):
        if run.branch and run.fork != convert.DELETED_FORK and run.event not in (*_NOT_FROM_A_PUSH, "merge_group"):
            return _likeliest(run, _from_branch(repository, run))
    return None


def _from_branch(repository: Repository, run: Run) -> list[Pull]:
    """A fork's run names no pull request, and neither does its commit. Without the owner, `head` is ignored."""
    owner = (run.fork or repository.name).partition("/")[0]
    path, head = f"{repository.path}/pulls", f"{owner}:{run.branch}"
    try:
        listed = list(repository.client.items(path, list[PullReply], state="all", head=head))
    except RefusedError as error:
        raise error.needing(_PERMISSION) from None
    found = [_pull(repository, each) for each in listed]
    return [each for each in found if (each.fork, each.branch) == (run.fork, run.branch)]


def _likeliest(run: Run, from_its_branch: list[Pull]) -> Pull | None:
    """One branch can have had several. Only a pull request's own event ties a run to one that has moved on."""
    candidates = [each for each in from_its_branch if each.commit == run.commit]
    if not candidates and run.event.startswith("pull_request"):
        candidates = [each for each in from_its_branch if each.is_open]
    return max(candidates, key=lambda each: (each.number == run.pull, each.is_open, each.number), default=None)


def _pull(repository: Repository, reply: PullReply) -> Pull:
    fork = convert.fork_name(reply.head.repo, repository.repo)
    return Pull(reply.number, reply.state == "open", reply.head.sha, fork, reply.head.ref, reply.base.ref)
