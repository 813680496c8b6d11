"""Repositories, under every name that they have had."""

from sqlite_utils import Database

from flaketriage.model.runs import Repo
from flaketriage.store.database import transaction

_LOCAL = "local:"  # the key of one that has only been ingested


def put(db: Database, repo: Repo) -> int:
    """Store a repository, and return its id. One that is both ingested and fetched is one repository."""
    with transaction(db):
        repo_id = _existing(db, repo)
        if repo_id is None:
            row = {"host": repo.host, "key": _LOCAL + repo.name.casefold(), "name": repo.name}
            repo_id = int(db.table("repos").insert(row).last_rowid or 0)
        if repo.github_id is not None:
            known = {"key": str(repo.github_id), "name": repo.name, "default_branch": repo.default_branch}
            db.table("repos").update(repo_id, known)
        db.execute("UPDATE repos SET stored_order = (SELECT max(stored_order) + 1 FROM repos) WHERE id = ?", [repo_id])
        add_name(db, repo_id, repo.host, repo.name)
    return repo_id


def _existing(db: Database, repo: Repo) -> int | None:
    by_name = find(db, repo.host, repo.name)
    if repo.github_id is None:
        return by_name
    row = db.execute("SELECT id FROM repos WHERE host = ? AND key = ?", [repo.host, str(repo.github_id)]).fetchone()
    if row:
        return int(row[0])
    # A name that another repository once had does not inherit its history.
    if by_name is not None and get(db, by_name).github_id is None:
        return by_name
    return None


def add_name(db: Database, repo_id: int, host: str, name: str) -> None:
    """Let a repository be found under one more name."""
    db.execute("INSERT OR REPLACE INTO repo_names VALUES (?, ?, ?)", [host, name.casefold(), repo_id])


def find(db: Database, host: str | None, name: str) -> int | None:
    """Return the id of the repository of this name, or None. With no host, it is the one that was stored last."""
    row = db.execute(
        """SELECT repo_id FROM repo_names JOIN repos ON repos.id = repo_id
           WHERE repo_names.name = ? AND repos.host = coalesce(?, repos.host) ORDER BY stored_order DESC""",
        [name.casefold(), host],
    ).fetchone()
    if row is None:
        return None
    return int(row[0])


def newest_first(db: Database) -> list[int]:
    """Return the ids of all repositories, the one that was stored last first."""
    return [row[0] for row in db.execute("SELECT id FROM repos ORDER BY stored_order DESC")]


def get(db: Database, repo_id: int) -> Repo:
    """Return the repository with this id."""
    row = db.table("repos").get(repo_id)
    if row["key"].startswith(_LOCAL):
        return Repo(row["host"], row["name"])
    return Repo(row["host"], row["name"], int(row["key"]), row["default_branch"])


def note_fetch(db: Database, repo_id: int, now: int) -> None:
    """Store when a repository's runs were last listed."""
    with transaction(db):
        db.execute("UPDATE repos SET fetched_at = ? WHERE id = ?", [now, repo_id])
