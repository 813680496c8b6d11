"""What the store does so that evidence can be read again, or dropped when it is old."""

import json
from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.model.runs import Job
from flaketriage.store import rows
from flaketriage.store.database import transaction

_UNUSED_BLOBS = "FROM blobs WHERE NOT EXISTS (SELECT 1 FROM inputs WHERE blob = hash)"


class StoredJob(NamedTuple):
    """A job, and where it is kept."""

    id: int
    run_id: int
    is_inferred: bool  # nobody said how it ended
    job: Job


class Pruned(NamedTuple):
    """How much evidence was dropped."""

    inputs: int
    bytes_freed: int


def jobs_read_before(db: Database, reader_version: int) -> list[StoredJob]:
    """Return the jobs with an input that an older reader read, run by run."""
    found = db.execute(
        f"""SELECT id, run_id, is_inferred, {rows.JOB.columns} FROM jobs
            WHERE id IN (SELECT job_id FROM inputs WHERE state = 'read' AND parser_version < ?) ORDER BY run_id""",
        [reader_version],
    )
    return [StoredJob(job_id, run_id, inferred, rows.JOB.load(row)) for job_id, run_id, inferred, *row in found]


def reader_versions(db: Database, job_ids: Collection[int]) -> dict[int, int]:
    """Return which reader read each input of these jobs, by the input's id."""
    sql = "SELECT id, parser_version FROM inputs WHERE job_id IN (SELECT value FROM json_each(?))"
    return dict(db.execute(sql, [json.dumps(list(job_ids))]).fetchall())


def begin(db: Database) -> None:
    """Note that evidence is being read again, so that the next command finishes the work if this one is stopped."""
    db.execute("INSERT OR IGNORE INTO unfinished VALUES ('reindex')")


def finish(db: Database) -> None:
    """Remove all that reading again has replaced, down to its bytes, which may hold what is a secret by now."""
    with transaction(db):
        db.execute(f"DELETE {_UNUSED_BLOBS}")
        db.execute("DELETE FROM signatures WHERE fingerprint NOT IN (SELECT fingerprint FROM findings)")
    _rewrite(db)
    db.execute("DELETE FROM unfinished")


def prune(db: Database, before: int) -> Pruned:
    """Drop the evidence of jobs that ended before a time, and give the space back."""
    with transaction(db):
        inputs = db.execute(
            "UPDATE inputs SET blob = NULL WHERE blob IS NOT NULL AND job_id IN (SELECT id FROM jobs WHERE ended < ?)",
            [before],
        ).rowcount
        freed = db.execute(f"SELECT total(length(content)) {_UNUSED_BLOBS}").fetchone()[0]
        db.execute(f"DELETE {_UNUSED_BLOBS}")
    if freed:
        _rewrite(db)
    return Pruned(inputs, int(freed))


def _rewrite(db: Database) -> None:
    db.vacuum()
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
