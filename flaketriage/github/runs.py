"""The runs that a URL points at, and starting one again."""

from collections.abc import Iterable
from itertools import islice

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.github import convert, listings, pulls
from flaketriage.github.errors import RefusedError
from flaketriage.github.replies import CommitReply, JobReply, RunReply
from flaketriage.github.repository import NotFoundError, Repository
from flaketriage.github.twins import standing
from flaketriage.github.urls import Target
from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.runs import Run

FULL_SHA = 40  # digits
INDEX_LAG = 7 * times.DAY  # by which the search index is taken to have every run
MOST_NEWEST_PAGES = 10  # that are searched for a commit's runs which the search index lacks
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
    """Return the run that a target names; for a pull request or a commit, those that stand in each workflow."""
    target = resolved(repository, target)
    if target.kind == "run":
        return [by_key(repository, target.key)]
    if target.kind == "pull":
        pull = pulls.by_number(repository, int(target.key))
        return at_least_one(repository, pull.commit, of_pull(repository, pull, of_commit(repository, pull.commit)))
    commit = target.key
    if len(commit) < FULL_SHA:
        commit = repository.find(f"commits/{commit}", CommitReply, f"commit {commit}").sha
    return at_least_one(repository, commit, standing(repository, of_commit(repository, commit)))


def by_key(repository: Repository, key: str) -> Run:
    """Look one run up."""
    return convert.to_run(repository.find(f"actions/runs/{key}", RunReply, f"run {key}"), repository.repo)


def at_least_one(repository: Repository, commit: str, runs: list[Run]) -> list[Run]:
    """Return a commit's runs, or raise if it has none: that is no pass."""
    if not runs:
        raise FlaketriageError(
            f"{repository.name} has no Actions runs for commit {commit[:SHORT_COMMIT]}. It may not have been pushed, "
            "or its runs have not started or have been deleted. Give a run's URL."
        )
    return runs


def of_pull(repository: Repository, pull: pulls.Pull, found: Iterable[Run]) -> list[Run]:
    """Return those of these runs that stand on a pull request's latest commit."""
    its_own = {run.key: run for run in found if run.commit == pull.commit and pull.is_tested_by(run)}
    return [pull.described(run) for run in standing(repository, its_own.values())]


def of_commit(repository: Repository, commit: str) -> list[Run]:
    """Return all of a commit's runs. A filtered listing can lack the newest, so those are looked through as well."""
    found = {run.key: run for page in listings.pages(repository, head_sha=commit) for run in page}
    for page in islice(filter(None, listings.pages(repository)), MOST_NEWEST_PAGES):
        found |= {run.key: run for run in page if run.commit == commit}
        pushed = min((run.created for run in found.values()), default=page[-1].created)
        is_past_it, is_indexed = page[-1].created < pushed - PUSH_SPREAD, page[0].created > pushed + INDEX_LAG
        if is_past_it or is_indexed:
            break
    return [run for run in found.values() if not _is_our_own(run)]


def _is_our_own(run: Run) -> bool:
    """The workflow that answers pull requests is filed under the default branch's tip, and would wait for itself."""
    return run.event == "workflow_run" and "flaketriage" in run.workflow.lower()


def rerun_failed_jobs(repository: Repository, run: Run) -> bool:
    """Start another attempt of a run's failed jobs. Return False if someone else just has."""
    try:
        repository.client.trigger(f"{repository.path}/actions/runs/{run.key}/rerun-failed-jobs")
    except RefusedError as error:
        if "already running" in error.said:
            return False
        raise FlaketriageError(f"{error} A re-run needs `actions: write`, and a run under 30 days old.") from None
    return True
