"""The runs that a URL points at, and starting one again."""

from collections.abc import Iterable
from itertools import islice

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.github import convert, listings, pulls
from flaketriage.github.errors import RefusedError
from flaketriage.github.replies import CommitReply, JobReply, RunReply
from flaketriage.github.repository import NotFoundError, Repository
from flaketriage.github.urls import Target
from flaketriage.model.runs import Run

FULL_SHA = 40  # digits
MOST_NEWEST_PAGES = 3  # that are searched for a commit's runs which the search index lacks
PUSH_SPREAD = 10 * times.MINUTE  # within which the runs of one push are created


def resolved(repository: Repository, target: Target) -> Target:
    """Return the target as a run, a pull request or a commit."""
    if target.kind != "job":
        return target
    try:
        job = repository.find(f"actions/jobs/{target.key}", JobReply, f"the Actions job {target.key}")
    except NotFoundError:
        if target.otherwise:
            return target.otherwise
        raise
    return Target(target.host, target.repo, "run", str(job.run_id))


def runs_at(repository: Repository, target: Target) -> list[Run]:
    """Return the run that a target names; for a pull request or a commit, the latest of each workflow."""
    target = resolved(repository, target)
    if target.kind == "run":
        found = repository.find(f"actions/runs/{target.key}", RunReply, f"run {target.key}")
        return [convert.to_run(found, repository.repo)]
    if target.kind == "pull":
        pull = pulls.by_number(repository, int(target.key))
        return at_least_one(repository, pull.commit, of_pull(repository, pull))
    commit = target.key
    if len(commit) < FULL_SHA:
        commit = repository.find(f"commits/{commit}", CommitReply, f"commit {commit}").sha
    return at_least_one(repository, commit, _latest_of_each(_of_commit(repository, commit)))


def at_least_one(repository: Repository, commit: str, runs: list[Run]) -> list[Run]:
    """Return a commit's runs, or raise if it has none: that is no pass."""
    if not runs:
        raise FlaketriageError(
            f"{repository.name} has no Actions runs for commit {commit[:7]}. It may not have been pushed, or its runs "
            "have not started or have been deleted. Give a run's URL."
        )
    return runs


def of_pull(repository: Repository, pull: pulls.Pull, known: Iterable[Run] = ()) -> list[Run]:
    """Return the latest run of each workflow on a pull request's latest commit. A listing may lack `known` ones."""
    found = {run.key: run for run in (*_of_commit(repository, pull.commit), *known)}
    its_own = [run for run in found.values() if run.commit == pull.commit and pull.is_tested_by(run)]
    return [pull.described(run) for run in _latest_of_each(its_own)]


def _of_commit(repository: Repository, commit: str) -> list[Run]:
    """A filtered listing can lack the newest runs, so those are looked through as well."""
    found = {run.key: run for page in listings.pages(repository, head_sha=commit) for run in page}
    for page in islice(listings.pages(repository), MOST_NEWEST_PAGES):
        found |= {run.key: run for run in page if run.commit == commit}
        if found and page and page[-1].created < min(run.created for run in found.values()) - PUSH_SPREAD:
            break
    return [run for run in found.values() if not _is_our_own(run)]


def _is_our_own(run: Run) -> bool:
    """The workflow that answers pull requests is filed under the default branch's tip, and would wait for itself."""
    return run.event == "workflow_run" and "flaketriage" in run.workflow.lower()


def _latest_of_each(runs: Iterable[Run]) -> list[Run]:
    """A run that was skipped whole, as when a label is added, does not undo the one before."""
    in_order = sorted(runs, key=lambda run: (run.conclusion != "skipped", run.created, int(run.key)))
    return list({(run.workflow, run.event, run.fork, run.branch): run for run in in_order}.values())


def rerun_failed_jobs(repository: Repository, run: Run) -> None:
    """Start another attempt of a run's failed jobs."""
    try:
        repository.client.trigger(f"{repository.path}/actions/runs/{run.key}/rerun-failed-jobs")
    except RefusedError as error:
        raise FlaketriageError(f"{error} A re-run needs `actions: write`, and a run under 30 days old.") from None
