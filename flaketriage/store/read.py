"""Loading one repository's history for triage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter

import msgspec
from sqlite_utils import Database

from flaketriage.model.findings import Finding
from flaketriage.model.history import History, JobEndings, Listing, Occurrence
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.store import endings, repos, rows

Scope = dict[str, int]  # the values for `:repo` and `:until`
# By run id and job name: each later attempt, and when it passed.
Reruns = Mapping[int, Mapping[str, Mapping[int, int | None]]]

_OF_REPO = "repo_id = :repo AND created <= :until"


def history(db: Database, repo_id: int, until: int) -> History:
    """Load the history as it stood at `until`."""
    scope = {"repo": repo_id, "until": until}
    with db.atomic():  # one state, while a fetch may be writing
        reruns, former_ids = _reruns(db, scope), _former_ids(db)
        index_of, runs, jobs = _runs(db, scope, reruns)
        occurrences = _occurrences(db, scope, index_of, reruns, former_ids)
        return History(
            repo=repos.get(db, repo_id),
            runs=runs,
            jobs=jobs,
            occurrences=occurrences,
            examples={fingerprint: _example(db, each) for fingerprint, each in occurrences.items()},
            listings=listings(db, repo_id),
            former_ids=former_ids,
        )


def listings(db: Database, repo_id: int) -> list[Listing]:
    """Return the periods in which every run is known."""
    found = db.execute("SELECT workflow, start, end FROM listings WHERE repo_id = ?", [repo_id])
    return [Listing(*row) for row in found]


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


def jobs_without_log(db: Database, run_id: int) -> set[str]:
    """Return the keys of the run's jobs whose log has not been read."""
    sql = """SELECT key FROM jobs WHERE run_id = ?
             AND NOT EXISTS (SELECT 1 FROM inputs WHERE job_id = jobs.id AND kind = 'log' AND state = 'read')"""
    return {key for (key,) in db.execute(sql, [run_id])}


def _former_ids(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT old, new FROM lineage").fetchall())


def _reruns(db: Database, scope: Scope) -> Reruns:
    # Names can collide, so a job has passed only if all that share its name have.
    reruns: dict[int, dict[str, dict[int, int | None]]] = defaultdict(dict)
    for run_id, name, attempt, passed_at in db.execute(
        f"""SELECT run_id, name, jobs.attempt, CASE WHEN min(outcome = 'passed') THEN max(ended) END
            FROM runs JOIN jobs ON run_id = runs.id
            WHERE {_OF_REPO} AND runs.attempt > 1 AND jobs.attempt > 1 AND executed AND started <= :until
              AND (outcome != 'neutral' OR jobs.conclusion IN ('failure', 'timed_out'))
            GROUP BY run_id, name, jobs.attempt ORDER BY jobs.attempt""",
        scope,
    ):
        reruns[run_id].setdefault(name, {})[attempt] = passed_at
    return reruns


def _runs(db: Database, scope: Scope, reruns: Reruns) -> tuple[dict[int, int], list[Run], list[JobEndings | None]]:
    """Load each run's index by its id, the runs, and how their jobs ended."""
    passed_later = {run_id: _passed_on_rerun(by_name) for run_id, by_name in reruns.items()}
    unpack = cache(endings.unpack)  # most runs end alike, so each way of ending is built once and shared
    index_of: dict[int, int] = {}
    runs: list[Run] = []
    jobs: list[JobEndings | None] = []
    # Through JSON, since msgspec builds a run in half the time that sqlite3 takes to hand over its columns.
    sql = f"""SELECT id, opened_attempt, endings, json_array({rows.RUN.columns})
              FROM runs WHERE {_OF_REPO} ORDER BY created, id"""
    decode = msgspec.json.Decoder(Run).decode
    for run_id, was_opened, packed, run in db.execute(sql, scope):
        index_of[run_id] = len(runs)
        runs.append(decode(run))
        jobs.append(unpack(packed, passed_later.get(run_id, ())) if was_opened else None)
    return index_of, runs, jobs


def _passed_on_rerun(by_name: Mapping[str, Mapping[int, int | None]]) -> tuple[str, ...]:
    return tuple(name for name, attempts in by_name.items() if any(attempts.values()))


def _occurrences(
    db: Database, scope: Scope, index_of: Mapping[int, int], reruns: Reruns, former_ids: Mapping[str, str]
) -> dict[str, list[Occurrence]]:
    """Load the occurrences of each of today's fingerprints."""
    # Cause by cause, so that what is judged together lies together in memory.
    # A green job's XML can hold failures that it tolerated; they failed nothing.
    found = db.execute(
        """SELECT fingerprint, json_group_array(json_array(
                      run_id, findings.id, jobs.id, name, jobs.attempt, started, ended, jobs.url,
                      CASE WHEN role = 'cause' AND outcome = 'passed' THEN 'noise' ELSE role END,
                      test, category, shown_values))
           FROM findings CROSS JOIN inputs ON inputs.id = input_id CROSS JOIN jobs ON jobs.id = job_id
           WHERE NOT is_repeat AND outcome != 'neutral' AND (jobs.attempt = 1 OR started <= :until)
           GROUP BY fingerprint""",
        scope,
    )
    decode = msgspec.json.Decoder(list[Occurrence]).decode
    occurrences: dict[str, list[Occurrence]] = defaultdict(list)
    for fingerprint, packed in found:
        # `run` holds the run's id until it is placed.
        if of_repo := [each for each in decode(packed) if each.run in index_of]:
            _place(of_repo, index_of, reruns)
            occurrences[former_ids.get(fingerprint, fingerprint)] += of_repo
    return occurrences


def _place(occurrences: Sequence[Occurrence], index_of: Mapping[int, int], reruns: Reruns) -> None:
    """Give each occurrence its run's index, and what came of running its job again."""
    for each in occurrences:
        if each.run in reruns and each.role == "cause":
            attempts = reruns[each.run].get(each.job, {})
            if later := [passed_at for attempt, passed_at in attempts.items() if attempt > each.attempt]:
                each.ran_again, each.next_passed = True, later[0] is not None
                each.passed_at = min((at for at in later if at is not None), default=None)
        each.run = index_of[each.run]


def _example(db: Database, occurrences: Sequence[Occurrence]) -> Finding:
    """Load the newest of these findings that failed a job; or else that was retried; or else of all."""
    failures = [each for each in occurrences if each.role == "cause"]
    candidates = failures or [each for each in occurrences if each.role == "retried"] or occurrences
    newest = max(candidates, key=attrgetter("ended", "finding_id"))
    sql = f"SELECT {rows.SIGNED_FINDING} FROM findings JOIN signatures USING (fingerprint) WHERE id = ?"
    return rows.finding(db.conn.execute(sql, [newest.finding_id]).fetchone())
