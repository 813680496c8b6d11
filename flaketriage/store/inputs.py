"""Storing each job's inputs with their evidence and findings, and loading them again."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from sqlite_utils import Database

from flaketriage.errors import UnreadableError
from flaketriage.model.findings import Finding, Reading
from flaketriage.model.inputs import Input, ReaderVersion
from flaketriage.store import rows

_OF_JOBS = "job_id IN (SELECT value FROM json_each(?))"


def put(db: Database, job_id: int, new: Input, version: ReaderVersion) -> bool:
    """Store an input with its findings, and return whether that changed anything. What is read is never replaced."""
    identity = [job_id, new.kind, rows.storable(new.key)]
    changed = db.execute(
        """INSERT INTO inputs (job_id, kind, key, state, parser_version, tries) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (job_id, kind, key) DO UPDATE SET state = excluded.state, tries = tries + excluded.tries
           WHERE state != 'read' AND excluded.state != 'pending'""",
        [*identity, new.state, version.overall, new.state == "missing"],
    ).rowcount
    if changed and new.reading:
        (input_id,) = db.execute("SELECT id FROM inputs WHERE (job_id, kind, key) = (?, ?, ?)", identity).fetchone()
        put_reading(db, input_id, new.reading, version)
    return bool(changed)


def put_reading(db: Database, input_id: int, reading: Reading, version: ReaderVersion) -> None:
    """Replace what an input says. That includes its evidence."""
    db.execute(
        f"UPDATE inputs SET (parser_version, {rows.READING.columns}) = (?, {rows.READING.slots}) WHERE id = ?",
        [version.overall, *rows.READING.dump(reading), input_id],
    )
    put_evidence(db, input_id, reading.evidence)
    _put_findings(db, input_id, reading.findings, version)


def put_evidence(db: Database, input_id: int, kept: bytes | None) -> None:
    """Replace what is kept of an input. Inputs with the same evidence share it."""
    digest = None
    if kept:
        digest = hashlib.sha256(kept).hexdigest()
        db.execute(
            "INSERT INTO blobs VALUES (?, ?) ON CONFLICT (hash) DO UPDATE SET content = excluded.content",
            [digest, kept],
        )
    db.execute("UPDATE inputs SET blob = ? WHERE id = ?", [digest, input_id])


def _put_findings(db: Database, input_id: int, findings: Sequence[Finding], version: ReaderVersion) -> None:
    signatures = {each.fingerprint: json.dumps(dict(each.parts)) for each in findings}
    db.conn.executemany(
        "INSERT INTO signatures VALUES (?, ?, ?) ON CONFLICT (fingerprint) DO UPDATE SET parts = excluded.parts",
        ((fingerprint, version.fingerprint, parts) for fingerprint, parts in signatures.items()),
    )
    db.execute("DELETE FROM findings WHERE input_id = ?", [input_id])
    db.conn.executemany(
        f"INSERT INTO findings (input_id, ordinal, {rows.FINDING.columns}) VALUES (?, ?, {rows.FINDING.slots})",
        ([input_id, ordinal, *rows.FINDING.dump(each)] for ordinal, each in enumerate(findings)),
    )


def mark_repeats(db: Database, input_id: int, ordinals: Collection[int]) -> None:
    """Mark which of an input's findings another input of its job states too, so that they are not counted twice."""
    db.execute("UPDATE findings SET is_repeat = 0 WHERE input_id = ? AND is_repeat", [input_id])
    db.conn.executemany(
        "UPDATE findings SET is_repeat = 1 WHERE input_id = ? AND ordinal = ?", ((input_id, each) for each in ordinals)
    )


def of_jobs(db: Database, job_ids: Collection[int]) -> dict[int, dict[int, Input]]:
    """Return each job's inputs by their ids, with findings and without evidence."""
    wanted = [json.dumps(list(job_ids))]
    findings: dict[int, list[Finding]] = defaultdict(list)
    for input_id, *row in db.execute(
        f"SELECT input_id, {rows.SIGNED_FINDING} {rows.FINDINGS_OF_INPUTS} WHERE {_OF_JOBS} ORDER BY ordinal", wanted
    ):
        findings[input_id].append(rows.finding(row))
    inputs: dict[int, dict[int, Input]] = {job_id: {} for job_id in job_ids}
    for job_id, input_id, kind, key, state, *row in db.execute(
        f"SELECT job_id, id, kind, key, state, {rows.READING.columns} FROM inputs WHERE {_OF_JOBS} ORDER BY kind, key",
        wanted,
    ):
        reading = None
        if state == "read":
            reading = rows.READING.load(row, findings=tuple(findings[input_id]))
        inputs[job_id][input_id] = Input(kind, key, state, reading)
    return inputs


def findings_with_evidence(db: Database) -> Iterator[Finding]:
    """Yield every finding whose input can be read again, and so has today's fingerprint."""
    sql = f"SELECT {rows.SIGNED_FINDING} {rows.FINDINGS_OF_INPUTS} WHERE blob IS NOT NULL"
    yield from map(rows.finding, db.execute(sql))


def evidence(db: Database, input_id: int) -> bytes | None:
    """Return what is kept of an input, compressed; or None if nothing is. Raises if it is not what was stored."""
    sql = "SELECT hash, CAST(content AS BLOB) FROM inputs JOIN blobs ON hash = blob WHERE id = ?"
    row = db.execute(sql, [input_id]).fetchone()
    if row is None:
        return None
    digest, content = row
    if hashlib.sha256(content).hexdigest() != digest:
        raise UnreadableError("it is damaged.")
    return bytes(content)


def latest_log(db: Database, job_id: int) -> bytes | None:
    """Return what is kept of a job's log, redacted; or None if it had none, or that is pruned or damaged."""
    sql = "SELECT id FROM inputs WHERE job_id = ? AND kind = 'log' ORDER BY id DESC"
    for (input_id,) in db.execute(sql, [job_id]).fetchall():
        with suppress(UnreadableError):
            if kept := evidence(db, input_id):
                return zlib.decompress(kept)
    return None


def seeds(db: Database, job_id: int) -> dict[str, str]:
    """Return the random seeds that a job's inputs show, by name."""
    found: dict[str, str] = {}
    for (of_input,) in db.execute("SELECT seeds FROM inputs WHERE job_id = ?", [job_id]):
        found |= json.loads(of_input)
    return found
