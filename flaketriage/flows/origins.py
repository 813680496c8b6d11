"""What the checkout here knows of a cause: who owns it, and which commits may have brought it."""

from pathlib import Path

from sqlite_utils import Database

from flaketriage.flows import remotes
from flaketriage.model.commits import Suspects
from flaketriage.model.owners import Owned
from flaketriage.project import checkout, commits, owners
from flaketriage.store import repos
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Ownership


def ownership(db: Database, repo_id: int) -> Ownership:
    """Read who owns what from the checkout's CODEOWNERS."""
    if problem := _why_not_its_checkout(db, repo_id):
        return Ownership(lambda cause: Owned(), problem)
    rules = owners.load(checkout.top())

    def owners_of(cause: Cause) -> Owned:
        most_hit_test = max(cause.tests, key=cause.tests.__getitem__, default=None)
        return rules.of(next(iter(_paths(cause)), None), most_hit_test)

    return Ownership(owners_of, rules.problem, rules.is_broken)


def suspects(db: Database, repo_id: int, cause: Cause) -> Suspects:
    """List the commits in the range of the cause's onset, likeliest first."""
    if not cause.onset:
        return Suspects()
    if problem := _why_not_its_checkout(db, repo_id):
        return Suspects(problem=problem)
    onset = cause.onset
    return commits.between(checkout.top(), onset.clean_commit, onset.first_commit, _paths(cause), cause.tests)


def _paths(cause: Cause) -> list[str]:
    if cause.example.location is None:
        return []
    return [cause.example.location.path]


def _why_not_its_checkout(db: Database, repo_id: int) -> str:
    """A checkout with no remote may be anybody's, and an ingested history need not have one."""
    here = remotes.all_remotes(Path.cwd())
    if here and repo_id not in [repos.find(db, remote.host, remote.repo) for remote in here]:
        return f"This is a checkout of {here[0].repo}, not of {repos.get(db, repo_id).name}."
    return ""
