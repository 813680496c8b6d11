"""Finding and describing the runs that were ingested. Only a run that was fetched has a URL."""

from collections.abc import Iterable

from sqlite_utils import Database

from flaketriage.model.runs import Job, Run, Window
from flaketriage.store import rows


def runs_keyed(db: Database, repo_id: int, key: str) -> list[Run]:
    """Return the run with this key, and its namesakes, whose keys go on with what sets them apart, in brackets."""
    found = db.execute(
        f"""SELECT {rows.RUN.columns} FROM runs WHERE repo_id = :repo AND key BETWEEN :key AND :key || ' )'
            AND (key = :key OR key > :key || ' (') ORDER BY key""",
        {"repo": repo_id, "key": rows.storable(key)},
    )
    return [rows.RUN.load(row) for row in found]


def inferred_jobs(db: Database, run_id: int) -> set[int]:
    """Return the ids of a run's jobs of which nobody has said how they ended."""
    return {row[0] for row in db.execute("SELECT id FROM jobs WHERE run_id = ? AND is_inferred", [run_id])}


def folders(db: Database, run_id: int) -> dict[int, str]:
    """Return the name of the folder that each of a run's jobs came from; empty where that is not known."""
    return dict(db.execute("SELECT id, folder FROM jobs WHERE run_id = ?", [run_id]).fetchall())


def put_folder(db: Database, job_id: int, folder: str) -> None:
    """Store the name of the folder that a job's file came from."""
    db.execute("UPDATE jobs SET folder = ? WHERE id = ?", [folder, job_id])


def put_conclusion(db: Database, job_id: int, conclusion: str) -> None:
    """Store how a job's inputs show it to have ended."""
    db.execute("UPDATE jobs SET conclusion = ? WHERE id = ?", [conclusion, job_id])


def put_run_state(db: Database, run_id: int, jobs: Iterable[Job], conclusion: str) -> None:
    """Bring a run in line with all the jobs that it has by now, unless it was fetched."""
    attempts, starts = zip(*((job.attempt, job.started) for job in jobs), strict=True)
    db.execute(
        """UPDATE runs SET created = :created, attempt = :attempt, opened_attempt = :attempt,
                           conclusion = :conclusion, opened_conclusion = :conclusion
           WHERE id = :id AND url = ''""",
        {"id": run_id, "created": min(starts), "attempt": max(attempts), "conclusion": conclusion},
    )


def forget_absent_log(db: Database, run_id: int, job_key: str) -> None:
    """Drop the note that a job's log could not be had, if there is one."""
    db.execute(
        """DELETE FROM inputs WHERE kind = 'log' AND state = 'gone'
           AND job_id = (SELECT id FROM jobs WHERE run_id = ? AND key = ?)""",
        [run_id, job_key],
    )


def period_with_passes(db: Database, repo_id: int, workflow: str) -> Window | None:
    """Return the time from a workflow's first ingested run to its last, if a job passed in any of them."""
    first, last, has_pass = db.execute(
        """SELECT min(created), max(created),
                  max(EXISTS (SELECT 1 FROM jobs WHERE run_id = runs.id AND outcome = 'passed'))
           FROM runs WHERE repo_id = ? AND workflow = ? AND url = ''""",
        [repo_id, rows.storable(workflow)],
    ).fetchone()
    if not has_pass:
        return None
    return Window(first, last)
