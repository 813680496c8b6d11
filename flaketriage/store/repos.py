"""Repositories, under every name that they have had."""

from sqlite_utils import Database

from flaketriage.model.runs import Repo
from flaketriage.store.database import transaction

_LOCAL = "local:"  # the key of one that has only been ingested


def put(db: Database, repo: Repo) -> int:
    """Its id. One that was ingested and is now fetched, or the other way round, stays the same repository."""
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
    return by_name if by_name is not None and get(db, by_name).github_id is None else None


def add_name(db: Database, repo_id: int, host: str, name: str) -> None:
    db.execute("INSERT OR REPLACE INTO repo_names VALUES (?, ?, ?)", [host, name.casefold(), repo_id])


def find(db: Database, host: str | None, name: str) -> int | None:
    """With no host, the one of that name that was stored last."""
    row = db.execute(
        """SELECT repo_id FROM repo_names JOIN repos ON repos.id = repo_id
           WHERE repo_names.name = ? AND repos.host = coalesce(?, repos.host) ORDER BY stored_order DESC""",
        [name.casefold(), host],
    ).fetchone()
    return int(row[0]) if row else None


def newest_first(db: Database) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM repos ORDER BY stored_order DESC")]


def get(db: Database, repo_id: int) -> Repo:
    row = db.table("repos").get(repo_id)
    return Repo(
        row["host"], row["name"], None if row["key"].startswith(_LOCAL) else int(row["key"]), row["default_branch"]
    )


def note_fetch(db: Database, repo_id: int, now: int) -> None:
    with transaction(db):
        db.execute("UPDATE repos SET fetched_at = ? WHERE id = ?", [now, repo_id])
