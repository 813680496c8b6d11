"""Storing runs and their jobs. Storing the same thing twice changes nothing."""

from collections.abc import Iterable

from sqlite_utils import Database

from flaketriage.model.history import Listing
from flaketriage.model.inputs import UNDECIDED
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.store import rows
from flaketriage.store.database import transaction

# A run only moves forward, since a slower fetch may bring older news.
_PUT_RUN = f"""
    INSERT INTO runs (repo_id, {rows.RUN.columns}) VALUES (?, {rows.RUN.slots})
    ON CONFLICT (repo_id, key) DO UPDATE SET
        attempt = excluded.attempt, conclusion = excluded.conclusion, pull = coalesce(excluded.pull, pull)
    WHERE (url = '') = (excluded.url = '')
      AND (excluded.attempt > attempt OR (excluded.attempt = attempt AND excluded.conclusion != ''))
"""
# What a later listing knows better. A merge-queue run's pull request is looked up once, and then kept.
_REFRESH_RUN = """
    UPDATE runs SET
        workflow = :workflow, workflow_name = :workflow_name, title = coalesce(nullif(:title, ''), title),
        fork = coalesce(nullif(:fork, ''), fork), queued_branch = coalesce(nullif(:queued_branch, ''), queued_branch),
        base = coalesce(nullif(:base, ''), base)
    WHERE id = :id
"""
# Only a fetched run has a URL. What GitHub says of a run replaces what was ingested, never the other way round.
_TAKE_OVER_RUN = f"""
    UPDATE runs SET ({rows.RUN.columns}, opened_attempt) = ({rows.RUN.slots}, 0) WHERE id = ? AND url = ''
"""
_PUT_JOB = f"""
    INSERT INTO jobs (run_id, is_inferred, {rows.JOB.columns}) VALUES (?, ?, {rows.JOB.slots})
    ON CONFLICT (run_id, key) DO UPDATE SET
        started = excluded.started, ended = excluded.ended, conclusion = excluded.conclusion,
        executed = excluded.executed, url = coalesce(nullif(excluded.url, ''), url), is_inferred = 0
    WHERE NOT excluded.is_inferred
      AND (conclusion = '' OR is_inferred OR (conclusion = 'success' AND excluded.conclusion = 'failure'))
"""
# Steps come only once the run has a red job, which can be after this one has ended.
_REFRESH_JOB = """
    UPDATE jobs SET steps = coalesce(nullif(:steps, '[]'), steps), is_reporter = :is_reporter
    WHERE run_id = :run_id AND key = :key
"""


def put_runs(db: Database, repo_id: int, runs: Iterable[Run]) -> list[int]:
    """Store runs, and return their ids."""
    ids = []
    with transaction(db):
        for run in runs:
            row = rows.RUN.dump(run)
            db.execute(_PUT_RUN, [repo_id, *row])
            ids.append(rows.run_id(db, repo_id, run.key))
            if run.url:
                db.execute(_TAKE_OVER_RUN, [*row, ids[-1]])
                db.execute(_REFRESH_RUN, {"id": ids[-1], **dict(zip(rows.RUN.names, row, strict=True))})
    return ids


def put_listing(db: Database, repo_id: int, listing: Listing) -> None:
    """Store a period in which every run is known, merged with the periods that it touches."""
    where = "WHERE repo_id = ? AND workflow = ? AND start <= ? + 1 AND end >= ? - 1"
    workflow = rows.storable(listing.workflow)
    touching = [repo_id, workflow, listing.end, listing.start]
    with transaction(db):
        periods = [(listing.start, listing.end), *db.execute(f"SELECT start, end FROM listings {where}", touching)]
        db.execute(f"DELETE FROM listings {where}", touching)
        merged = [repo_id, workflow, min(start for start, _ in periods), max(end for _, end in periods)]
        db.execute("INSERT INTO listings VALUES (?, ?, ?, ?)", merged)


def add_jobs(db: Database, run_id: int, run: Run, jobs: Iterable[Job]) -> None:
    """Store jobs, and the state of the run in which they were listed: when that changes, it is opened again."""
    for job in jobs:
        row = rows.JOB.dump(job)
        db.execute(_PUT_JOB, [run_id, job.conclusion == UNDECIDED, *row])
        db.execute(_REFRESH_JOB, {"run_id": run_id, **dict(zip(rows.JOB.names, row, strict=True))})
    db.execute(
        """UPDATE runs SET opened_attempt = :attempt, opened_conclusion = :conclusion
           WHERE id = :id AND opened_attempt <= :attempt AND (url = '' OR :url != '')""",
        {"attempt": run.attempt, "conclusion": run.conclusion, "url": run.url, "id": run_id},
    )


def put_outcome(db: Database, job_id: int, outcome: Outcome, *, tests_finished: bool) -> None:
    """Store what a job amounts to."""
    db.execute("UPDATE jobs SET outcome = ?, tests_finished = ? WHERE id = ?", [outcome, tests_finished, job_id])
