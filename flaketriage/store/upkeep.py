"""What the store does so that evidence can be read again, or dropped when it is old."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.store.database import transaction


class StoredJob(NamedTuple):
    """Where a job is kept, and how it ended."""

    id: int
    run_id: int
    conclusion: str


class Pruned(NamedTuple):
    """How much evidence was dropped."""

    inputs: int
    bytes_freed: int


def jobs_read_before(db: Database, reader_version: int) -> list[StoredJob]:
    """Return the jobs with an input that an older reader read."""
    found = db.execute(
        """SELECT id, run_id, conclusion FROM jobs
           WHERE id IN (SELECT job_id FROM inputs WHERE state = 'read' AND parser_version < ?)""",
        [reader_version],
    )
    return [StoredJob(*row) for row in found]


def put_lineage(db: Database, renamed: Mapping[str, str], alive: Collection[str]) -> None:
    """Store what old fingerprints have become. It is kept flat, so that one look-up finds today's id."""
    db.conn.executemany("UPDATE lineage SET new = ? WHERE new = ?", [(new, old) for old, new in renamed.items()])
    db.conn.executemany("INSERT OR REPLACE INTO lineage VALUES (?, ?)", renamed.items())
    db.conn.executemany("DELETE FROM lineage WHERE old = ?", [(each,) for each in alive])


def prune(db: Database, before: int) -> Pruned:
    """Drop the evidence of jobs that ended before a time, and give the space back."""
    with transaction(db):
        inputs = db.execute(
            "UPDATE inputs SET blob = NULL WHERE blob IS NOT NULL AND job_id IN (SELECT id FROM jobs WHERE ended < ?)",
            [before],
        ).rowcount
        unused = "FROM blobs WHERE NOT EXISTS (SELECT 1 FROM inputs WHERE blob = hash)"
        freed = db.execute(f"SELECT total(length(content)) {unused}").fetchone()[0]
        db.execute(f"DELETE {unused}")
    if freed:
        db.vacuum()
    return Pruned(inputs, int(freed))
