"""What is still to be fetched: always a question about states, never a watermark."""

from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.model.runs import Run, Window
from flaketriage.store import rows

HAS_JOBS_LISTED = "(opened_attempt = runs.attempt AND opened_conclusion = runs.conclusion AND runs.conclusion != '')"
# A run shows only its last attempt, so a green one with several has failed before.
MAY_HOLD_FAILURES = "(runs.attempt > 1 OR runs.conclusion IN ('failure', 'timed_out', 'cancelled'))"


class StoredRun(NamedTuple):
    """A run, and how far fetching it has got."""

    id: int
    run: Run
    has_jobs_listed: bool  # its jobs are stored as they now stand
    may_hold_failures: bool


_STORED_RUNS = f"SELECT id, {HAS_JOBS_LISTED}, {MAY_HOLD_FAILURES}, {rows.RUN_COLUMNS} FROM runs"


def runs_in(db: Database, repo_id: int, window: Window, workflow: str = "") -> list[StoredRun]:
    """Return the runs of a window, newest first."""
    found = db.execute(
        f"{_STORED_RUNS} WHERE repo_id = ? AND created BETWEEN ? AND ? AND ? IN ('', workflow) ORDER BY created DESC",
        [repo_id, window.since, window.until, workflow],
    )
    return [StoredRun(row[0], Run(*row[3:]), row[1], row[2]) for row in found]


def run(db: Database, run_id: int) -> StoredRun:
    """Return one run."""
    row = db.execute(f"{_STORED_RUNS} WHERE id = ?", [run_id]).fetchone()
    return StoredRun(row[0], Run(*row[3:]), row[1], row[2])


def jobs_looked_at(db: Database, run_id: int) -> set[int]:
    """Return the ids of the jobs whose log or annotations have been asked for."""
    sql = "SELECT job_id FROM inputs JOIN jobs ON jobs.id = job_id WHERE run_id = ? AND kind != 'junit'"
    return {row[0] for row in db.execute(sql, [run_id])}


def artifacts(db: Database, run_id: int) -> list[tuple[int, str]]:
    """Return the job and key of each artifact that a log has named, and that has not been asked for."""
    sql = "SELECT job_id, inputs.key FROM inputs JOIN jobs ON jobs.id = job_id WHERE run_id = ? AND state = 'pending'"
    return db.execute(sql, [run_id]).fetchall()


def red_jobs(db: Database, run_id: int) -> list[int]:
    """Return the ids of a run's jobs that failed, or may have."""
    sql = "SELECT id FROM jobs WHERE run_id = ? AND outcome IN ('failed', 'unexplained', 'unread')"
    return [row[0] for row in db.execute(sql, [run_id])]


def workflows_that_retry(db: Database, repo_id: int, window: Window) -> set[str]:
    """Return the workflows in which a test has been retried inside its job."""
    sql = """SELECT DISTINCT workflow FROM runs JOIN jobs ON run_id = runs.id JOIN inputs ON job_id = jobs.id
             JOIN findings ON input_id = inputs.id WHERE repo_id = ? AND created >= ? AND role = 'retried'"""
    return {row[0] for row in db.execute(sql, [repo_id, window.since])}
