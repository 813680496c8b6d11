"""How much of a window the store holds."""

from sqlite_utils import Database

from flaketriage.model.runs import Coverage, Window
from flaketriage.store import read
from flaketriage.store.pending import HAS_JOBS_LISTED, MAY_HOLD_FAILURES

_IN_WINDOW = "repo_id = :repo AND created BETWEEN :since AND :until"
_NOT_PASSED = "outcome IN ('failed', 'unexplained', 'unread')"  # spelled as in its index, or SQLite will not use that


def of(db: Database, repo_id: int, window: Window) -> Coverage:
    """Count what is read, and what is not."""
    scope = {"repo": repo_id, "since": window.since, "until": window.until}
    runs = db.execute(f"SELECT count(*) FROM runs WHERE {_IN_WINDOW}", scope).fetchone()[0]
    pending, newest_pending = db.execute(
        f"""SELECT count(*), max(created) FROM runs WHERE {_IN_WINDOW} AND (
                {MAY_HOLD_FAILURES} AND NOT {HAS_JOBS_LISTED}
                OR id IN (SELECT run_id FROM jobs WHERE {_NOT_PASSED} AND outcome = 'unread')
                OR id IN (SELECT run_id FROM inputs CROSS JOIN jobs ON jobs.id = job_id WHERE state = 'pending'))""",
        scope,
    ).fetchone()
    failed, unread, unexplained = db.execute(
        f"""SELECT count(*), total(outcome = 'unread'), total(outcome = 'unexplained')
            FROM jobs INDEXED BY jobs_not_passed CROSS JOIN runs ON runs.id = run_id
            WHERE {_NOT_PASSED} AND {_IN_WINDOW} AND (outcome != 'unread' OR jobs.conclusion != 'cancelled')""",
        scope,
    ).fetchone()
    missing, green = db.execute(
        f"""SELECT total(state = 'missing' AND outcome != 'passed'), total(state = 'read' AND outcome = 'passed')
            FROM inputs CROSS JOIN jobs ON jobs.id = job_id CROSS JOIN runs ON runs.id = run_id
            WHERE kind = 'log' AND {_IN_WINDOW}""",
        scope,
    ).fetchone()
    fetched_at = db.table("repos").get(repo_id)["fetched_at"]
    complete_since = _complete_since(db, repo_id, window, newest_pending)
    return Coverage(
        runs, pending, complete_since, failed, int(unread), int(missing), int(unexplained), int(green), fetched_at
    )


def _complete_since(db: Database, repo_id: int, window: Window, newest_pending: int | None) -> int | None:
    """From when on every run is listed and read. With only some workflows listed, that holds for those."""
    periods = [each for each in read.listings(db, repo_id) if each.start <= window.until and each.end >= window.since]
    if not periods:
        return None
    latest = max(periods, key=lambda each: (not each.workflow, each.end))
    return max(latest.start, window.since, newest_pending + 1 if newest_pending else 0)


def stored_period(db: Database, repo_id: int) -> Window | None:
    """Return the time from a repository's first stored run to its last."""
    first, last = db.execute("SELECT min(created), max(created) FROM runs WHERE repo_id = ?", [repo_id]).fetchone()
    return None if first is None else Window(first, last)
