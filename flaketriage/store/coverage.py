"""How much of a window the store holds."""

from functools import partial
from typing import Any

from sqlite_utils import Database

from flaketriage.model.runs import Coverage, Window
from flaketriage.store import read
from flaketriage.store.pending import HAS_GIVEN_UP, IS_RED, LACKS_ITS_JOBS, MAY_HOLD_FAILURES, MOST_TRIES, WAS_OPENED

_IN_WINDOW = "repo_id = :repo AND created BETWEEN :since AND :until"
_NOT_PASSED = "outcome IN ('failed', 'unexplained', 'unread')"  # spelled as in its index, or SQLite will not use that
_RED_JOBS = f"jobs INDEXED BY jobs_not_passed CROSS JOIN runs ON runs.id = run_id WHERE {_NOT_PASSED} AND {_IN_WINDOW}"

_AWAITS_JOBS = f"""({MAY_HOLD_FAILURES} AND NOT {WAS_OPENED}
    OR ({LACKS_ITS_JOBS} OR short_job_lists > 0 AND {IS_RED}) AND NOT {HAS_GIVEN_UP})"""
# A cancellation that never came to state its reason stays unread, but no fetch will change that.
_IS_STILL_ASKED_FOR = f"NOT EXISTS (SELECT 1 FROM inputs WHERE job_id = jobs.id AND tries >= {MOST_TRIES})"
_IS_PENDING = f"""({_AWAITS_JOBS}
    OR id IN (SELECT run_id FROM jobs WHERE {_NOT_PASSED} AND outcome = 'unread' AND {_IS_STILL_ASKED_FOR})
    OR id IN (SELECT run_id FROM inputs CROSS JOIN jobs ON jobs.id = job_id WHERE state = 'pending'))"""
# Such a run counts as one failed job, which nothing explains.
_LISTS_NO_RED_JOB = f"""(short_job_lists > 0 AND {IS_RED} AND NOT {_AWAITS_JOBS}
    AND NOT EXISTS (SELECT 1 FROM jobs WHERE run_id = runs.id AND {_NOT_PASSED}))"""
# One scan, and few runs get past its condition.
_UNSETTLED_RUNS = f"""
    SELECT count(*) FILTER (WHERE {_IS_PENDING}), max(created) FILTER (WHERE {_IS_PENDING}),
           count(*) FILTER (WHERE {_LISTS_NO_RED_JOB})
    FROM runs WHERE {_IN_WINDOW} AND (short_job_lists > 0 OR {_IS_PENDING})
"""
_RUNS = f"SELECT count(*) FROM runs WHERE {_IN_WINDOW}"
_FAILED_JOBS = f"""
    SELECT count(*), count(*) FILTER (WHERE outcome = 'unread'), count(*) FILTER (WHERE outcome = 'unexplained')
    FROM {_RED_JOBS} AND (outcome != 'unread' OR jobs.conclusion != 'cancelled')
"""
_UNREAD_CANCELLATIONS = f"""
    SELECT count(*) FROM {_RED_JOBS} AND outcome = 'unread' AND jobs.conclusion = 'cancelled'
        AND EXISTS (SELECT 1 FROM inputs WHERE job_id = jobs.id AND kind = 'annotations')
"""
_UNDECIDED_JOBS = f"""
    SELECT count(*) FROM jobs CROSS JOIN runs ON runs.id = run_id WHERE jobs.conclusion = 'unknown' AND {_IN_WINDOW}
"""
_LOGS = f"""
    SELECT count(*) FILTER (WHERE state != 'read' AND outcome != 'passed'),
           count(*) FILTER (WHERE state = 'read' AND outcome = 'passed')
    FROM inputs CROSS JOIN jobs ON jobs.id = job_id CROSS JOIN runs ON runs.id = run_id
    WHERE kind = 'log' AND (state != 'read' OR outcome = 'passed') AND {_IN_WINDOW}
"""


def of(db: Database, repo_id: int, window: Window) -> Coverage:
    """Count what is read, and what is not."""
    ask = partial(_ask, db, repo_id, window)
    runs_pending, newest_pending, with_no_red_job = ask(_UNSETTLED_RUNS)
    failed, unread, unexplained = ask(_FAILED_JOBS)
    logs_missing, green_logs_read = ask(_LOGS)
    return Coverage(
        runs=ask(_RUNS)[0],
        runs_pending=runs_pending,
        complete_since=_complete_since(db, repo_id, window, newest_pending),
        failed_jobs=failed + with_no_red_job,
        jobs_unread=unread,
        logs_missing=logs_missing,
        unexplained=unexplained + with_no_red_job,
        green_logs_read=green_logs_read,
        fetched_at=db.table("repos").get(repo_id)["fetched_at"],
        cancellations_unread=ask(_UNREAD_CANCELLATIONS)[0],
        undecided=ask(_UNDECIDED_JOBS)[0],
    )


def complete_since(db: Database, repo_id: int, window: Window) -> int | None:
    """Return that one figure of `of`, which is quicker."""
    _, newest_pending, _ = _ask(db, repo_id, window, _UNSETTLED_RUNS)
    return _complete_since(db, repo_id, window, newest_pending)


def _ask(db: Database, repo_id: int, window: Window, sql: str) -> Any:
    return db.execute(sql, {"repo": repo_id, "since": window.since, "until": window.until}).fetchone()


def _complete_since(db: Database, repo_id: int, window: Window, newest_pending: int | None) -> int | None:
    """From when on every run is listed and read. With only some workflows listed, that holds for those."""
    periods = [each for each in read.listings(db, repo_id) if each.start <= window.until and each.end >= window.since]
    if not periods:
        return None
    latest = max(periods, key=lambda each: (not each.workflow, each.end))
    if newest_pending is None:
        return max(latest.start, window.since)
    return max(latest.start, newest_pending + 1)


def stored_period(db: Database, repo_id: int) -> Window | None:
    """Return the time from a repository's first stored run to its last."""
    first, last = db.execute("SELECT min(created), max(created) FROM runs WHERE repo_id = ?", [repo_id]).fetchone()
    if first is None:
        return None
    return Window(first, last)
