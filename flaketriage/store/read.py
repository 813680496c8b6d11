"""Loading one repository's history for triage."""

import json
from collections import defaultdict
from functools import cache

from sqlite_utils import Database

from flaketriage.model.findings import Finding
from flaketriage.model.history import FirstAttempt, History, Listing, Occurrence
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.store import repos, rows

_SEPARATOR = "\x1f"
_OF_REPO = "repo_id = :repo AND created <= :until"


def history(db: Database, repo_id: int, until: int) -> History:
    """Load the history as it stood at `until`."""
    scope = {"repo": repo_id, "until": until}
    with db.atomic():  # one state, while a fetch may be writing
        index_of, runs, jobs = _runs(db, scope)
        former_ids = _former_ids(db)
        occurrences, examples = _occurrences(db, scope, index_of, former_ids)
        logs_read = _logs_read(db, occurrences, index_of)
        return History(
            repos.get(db, repo_id), runs, jobs, occurrences, examples, listings(db, repo_id), logs_read, former_ids
        )


def _former_ids(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT old, new FROM lineage").fetchall())


def listings(db: Database, repo_id: int) -> list[Listing]:
    """Return the periods in which every run is known."""
    return [
        Listing(*row) for row in db.execute("SELECT workflow, start, end FROM listings WHERE repo_id = ?", [repo_id])
    ]


def _runs(db: Database, scope: dict[str, int]) -> tuple[dict[int, int], list[Run], list[FirstAttempt | None]]:
    """A million jobs as objects would take seconds. Most runs end alike, so each pattern is built once and shared."""
    names = "SELECT group_concat(name, char(31)) FROM jobs WHERE run_id = runs.id AND attempt = 1 AND outcome ="
    found = db.execute(
        f"""SELECT id, opened_attempt, ({names} 'passed'), ({names} 'failed'), {rows.RUN_COLUMNS}
            FROM runs WHERE {_OF_REPO} ORDER BY created, id""",
        scope,
    ).fetchall()

    @cache
    def first_attempt(*names: str | None) -> FirstAttempt:
        return FirstAttempt(*(frozenset(each.split(_SEPARATOR) if each else ()) for each in names))

    jobs = [first_attempt(row[2], row[3]) if row[1] else None for row in found]
    return {row[0]: index for index, row in enumerate(found)}, [Run._make(row[4:]) for row in found], jobs


def _occurrences(
    db: Database, scope: dict[str, int], index_of: dict[int, int], former_ids: dict[str, str]
) -> tuple[dict[str, list[Occurrence]], dict[str, Finding]]:
    # A green job's XML can hold failures that it tolerated; they failed nothing.
    found = db.execute(
        """SELECT fingerprint, findings.id, run_id, jobs.id, name, jobs.attempt, started, ended, jobs.url,
                   CASE WHEN role = 'cause' AND outcome = 'passed' THEN 'noise' ELSE role END, test, phase, category
            FROM findings CROSS JOIN inputs ON inputs.id = input_id CROSS JOIN jobs ON jobs.id = job_id
            WHERE NOT is_repeat AND outcome != 'neutral' AND (jobs.attempt = 1 OR started <= :until)""",
        scope,
    )
    later = _later_executions(db, scope)
    occurrences: dict[str, list[Occurrence]] = defaultdict(list)
    newest: dict[str, tuple[bool, bool, int, int]] = {}
    for fingerprint, finding_id, run_id, *values in found:
        if (index := index_of.get(run_id)) is not None:
            occurrence = Occurrence(index, *values)
            if occurrence.role == "cause" and (run_id, occurrence.job) in later:
                occurrence = _with_proof(occurrence, later[run_id, occurrence.job])
            fingerprint = former_ids.get(fingerprint, fingerprint)
            occurrences[fingerprint].append(occurrence)
            rank = (occurrence.role == "cause", occurrence.role == "retried", occurrence.ended, finding_id)
            newest[fingerprint] = max(rank, newest.get(fingerprint, rank))
    sql = f"SELECT {rows.SIGNED_FINDING} FROM findings JOIN signatures USING (fingerprint) WHERE id = ?"
    return occurrences, {
        digest: rows.finding(db.conn.execute(sql, rank[-1:]).fetchone()) for digest, rank in newest.items()
    }


def _later_executions(db: Database, scope: dict[str, int]) -> dict[tuple[int, str], dict[int, int | None]]:
    """By run and job name: each later attempt, and when it passed. Names can collide, so all that share one must."""
    later: dict[tuple[int, str], dict[int, int | None]] = defaultdict(dict)
    for run_id, name, attempt, passed_at in db.execute(
        f"""SELECT run_id, name, jobs.attempt, CASE WHEN min(outcome = 'passed') THEN max(ended) END
            FROM runs JOIN jobs ON run_id = runs.id
            WHERE {_OF_REPO} AND runs.attempt > 1 AND jobs.attempt > 1 AND executed AND started <= :until
              AND jobs.conclusion NOT IN ('', 'skipped')
            GROUP BY run_id, name, jobs.attempt ORDER BY jobs.attempt""",
        scope,
    ):
        later[run_id, name][attempt] = passed_at
    return later


def _with_proof(occurrence: Occurrence, executions: dict[int, int | None]) -> Occurrence:
    after = [passed_at for attempt, passed_at in executions.items() if attempt > occurrence.attempt]
    return occurrence._replace(
        ran_again=bool(after), next_passed=bool(after and after[0]), passed_at=next(filter(None, after), None)
    )


def _logs_read(
    db: Database, occurrences: dict[str, list[Occurrence]], index_of: dict[int, int]
) -> dict[str, list[int]]:
    """Only what fails no job is counted against these, so most histories need few."""
    names = json.dumps(
        list({occurrence.job for each in occurrences.values() for occurrence in each if occurrence.role != "cause"})
    )
    found = db.execute(
        """SELECT name, json_group_array(run_id) FROM inputs CROSS JOIN jobs ON jobs.id = job_id
           WHERE :names != '[]' AND state = 'read' AND kind != 'annotations'
             AND name IN (SELECT value FROM json_each(:names))
           GROUP BY name""",
        {"names": names},
    )
    return {name: [index_of[run] for run in json.loads(runs) if run in index_of] for name, runs in found}


def jobs_with_findings(db: Database, run_id: int) -> list[tuple[Job, Outcome, list[Finding]]]:
    """Load every job of every attempt of one run."""
    former_ids = _former_ids(db)
    outcomes = dict(db.execute("SELECT id, outcome FROM jobs WHERE run_id = ?", [run_id]).fetchall())
    findings: dict[int, list[Finding]] = defaultdict(list)
    for job_id, fingerprint, *row in db.execute(
        f"""SELECT job_id, {rows.SIGNED_FINDING} {rows.FINDINGS_OF_INPUTS} JOIN jobs ON jobs.id = job_id
            WHERE run_id = ? AND NOT is_repeat ORDER BY kind DESC, input_id, ordinal""",
        [run_id],
    ):
        findings[job_id].append(rows.finding([former_ids.get(fingerprint, fingerprint), *row]))
    return [(job, outcomes[job_id], findings[job_id]) for job_id, job in rows.jobs_of(db, run_id).items()]


def unreadable_cancellations(db: Database, run_id: int) -> set[str]:
    """Return the keys of cancelled jobs whose annotations could not be had: they may have been hangs."""
    sql = """SELECT jobs.key FROM jobs JOIN inputs ON job_id = jobs.id
             WHERE run_id = ? AND conclusion = 'cancelled' AND kind = 'annotations' AND state = 'missing'"""
    return {row[0] for row in db.execute(sql, [run_id])}
