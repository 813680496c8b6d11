"""Storing runs, jobs and inputs. Storing the same thing twice changes nothing."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from sqlite_utils import Database

from flaketriage import fingerprint
from flaketriage.extract import PARSER_VERSION
from flaketriage.model.findings import Finding, InputKind, Reading
from flaketriage.model.history import Listing
from flaketriage.model.runs import Job, Run
from flaketriage.reading import join, outcomes
from flaketriage.store import rows
from flaketriage.store.database import transaction

State = Literal["pending", "read", "missing"]


def put_runs(db: Database, repo_id: int, runs: Iterable[Run]) -> list[int]:
    """Their ids. A run only moves forward, since a slower fetch may bring older news.

    Only a fetched run has a URL. What GitHub says of a run replaces what was ingested, never the other way round.
    """
    described = "created, workflow, workflow_name, event, branch, sha, fork, attempt, conclusion, url"
    sql = f"""
        INSERT INTO runs (repo_id, {rows.RUN_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (repo_id, key) DO UPDATE SET
            attempt = excluded.attempt, conclusion = excluded.conclusion, pull = coalesce(excluded.pull, pull)
        WHERE (url = '') = (excluded.url = '')
          AND (excluded.attempt > attempt OR (excluded.attempt = attempt AND excluded.conclusion != ''))
    """
    take_over = f"UPDATE runs SET ({described}, opened_attempt) = ({'?, ' * 10}0) WHERE id = ? AND url = ''"
    ids = []
    with transaction(db):
        for run in (Run._make(map(rows.storable, each)) for each in runs):
            db.execute(sql, [repo_id, *run])
            ids.append(rows.run_id(db, repo_id, run.key))
            if run.url:
                db.execute(take_over, [*run[1:8], run.attempt, run.conclusion, run.url, ids[-1]])
    return ids


def put_listing(db: Database, repo_id: int, listing: Listing) -> None:
    """Merged with the periods that it touches."""
    where = "WHERE repo_id = ? AND workflow = ? AND start <= ? + 1 AND end >= ? - 1"
    touching = [repo_id, listing.workflow, listing.end, listing.start]
    with transaction(db):
        periods = [listing[1:], *db.execute(f"SELECT start, end FROM listings {where}", touching)]
        db.execute(f"DELETE FROM listings {where}", touching)
        merged = [repo_id, listing.workflow, min(start for start, _ in periods), max(end for _, end in periods)]
        db.execute("INSERT INTO listings VALUES (?, ?, ?, ?)", merged)


def put_jobs(db: Database, run_id: int, run: Run, jobs: Iterable[Job]) -> None:
    """`run` is the state in which these jobs were listed: when that changes, the run is opened again."""
    sql = f"""
        INSERT INTO jobs (run_id, {rows.JOB.columns}) VALUES (?, {rows.JOB.slots})
        ON CONFLICT (run_id, key) DO UPDATE SET
            started = excluded.started, ended = excluded.ended, conclusion = excluded.conclusion,
            executed = excluded.executed
        WHERE conclusion = '' OR (conclusion = 'success' AND excluded.conclusion = 'failure')
    """
    with transaction(db):
        db.conn.executemany(sql, ([run_id, *rows.JOB.dump(job)] for job in jobs))
        db.execute(
            """UPDATE runs SET opened_attempt = :attempt, opened_conclusion = :conclusion
               WHERE id = :id AND opened_attempt <= :attempt AND (url = '' OR :url != '')""",
            {"attempt": run.attempt, "conclusion": run.conclusion, "url": run.url, "id": run_id},
        )
        settle_run(db, run_id)


def put_input(
    db: Database, job_id: int, kind: InputKind, key: str, state: State, reading: Reading | None = None
) -> None:
    """An input and its findings together. What has been read is never replaced."""
    identity = [job_id, kind, rows.storable(key)]
    with transaction(db):
        changed = db.execute(
            """INSERT INTO inputs (job_id, kind, key, state, parser_version) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (job_id, kind, key) DO UPDATE SET state = excluded.state
               WHERE state != 'read' AND excluded.state != 'pending'""",
            [*identity, state, PARSER_VERSION],
        ).rowcount
        if changed and reading:
            (input_id,) = db.execute("SELECT id FROM inputs WHERE (job_id, kind, key) = (?, ?, ?)", identity).fetchone()
            _put_evidence(db, input_id, reading.evidence)
            put_findings(db, input_id, reading.findings)
        if changed and state != "pending":
            settle_job(db, job_id)


def _put_evidence(db: Database, input_id: int, evidence: bytes | None) -> None:
    if evidence:
        digest = hashlib.sha256(evidence).hexdigest()
        db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", [digest, evidence])
        db.execute("UPDATE inputs SET blob = ? WHERE id = ?", [digest, input_id])


def put_findings(db: Database, input_id: int, findings: Sequence[Finding]) -> None:
    signatures = {each.fingerprint: json.dumps(dict(each.parts)) for each in findings}
    db.conn.executemany(
        "INSERT OR IGNORE INTO signatures VALUES (?, ?, ?)",
        ((digest, fingerprint.VERSION, parts) for digest, parts in signatures.items()),
    )
    db.execute("DELETE FROM findings WHERE input_id = ?", [input_id])
    db.conn.executemany(
        f"INSERT INTO findings (input_id, ordinal, {rows.FINDING.columns}) VALUES (?, ?, {rows.FINDING.slots})",
        ([input_id, ordinal, *rows.FINDING.dump(each)] for ordinal, each in enumerate(findings)),
    )
    db.execute("UPDATE inputs SET parser_version = ? WHERE id = ?", [PARSER_VERSION, input_id])


def settle_job(db: Database, job_id: int) -> None:
    """Mark what the job's inputs say twice, and work out again what its run's jobs amount to."""
    found = db.execute(
        f"""SELECT findings.id, kind = 'log', {rows.SIGNED_FINDING} {rows.FINDINGS_OF_INPUTS}
            WHERE job_id = ? ORDER BY kind, key, ordinal""",
        [job_id],
    ).fetchall()
    repeats = join.repeats([rows.finding(row[2:]) for row in found], [row[1] for row in found])
    flags = ((index in repeats, row[0]) for index, row in enumerate(found))
    db.conn.executemany("UPDATE findings SET is_repeat = ? WHERE id = ?", flags)
    settle_run(db, db.execute("SELECT run_id FROM jobs WHERE id = ?", [job_id]).fetchone()[0], only=job_id)


def settle_run(db: Database, run_id: int, only: int | None = None) -> None:
    jobs = rows.jobs_of(db, run_id)
    of_jobs = "JOIN jobs ON jobs.id = job_id WHERE run_id = ? AND jobs.id = coalesce(?, jobs.id)"
    inputs = db.execute(
        f"SELECT job_id, kind, state FROM inputs {of_jobs} AND state != 'pending'", [run_id, only]
    ).fetchall()
    looked = {job_id for job_id, _, _ in inputs}
    logged = {job_id for job_id, kind, state in inputs if (kind, state) == ("log", "read")}
    causes: dict[int, list[outcomes.Cause]] = defaultdict(list)
    for job_id, *cause in db.execute(
        f"""SELECT job_id, phase, category, message FROM findings JOIN inputs ON inputs.id = input_id
            {of_jobs} AND role = 'cause' AND NOT is_repeat""",
        [run_id, only],
    ):
        causes[job_id].append(outcomes.Cause(*cause))
    everyone = list(jobs.values())
    for job_id in [only] if only else jobs:
        evidence = outcomes.Evidence(jobs[job_id], job_id in looked, job_id in logged, causes[job_id])
        db.execute("UPDATE jobs SET outcome = ? WHERE id = ?", [outcomes.outcome(evidence, everyone), job_id])
