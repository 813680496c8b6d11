"""Loading one repository's history for triage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from sqlite_utils import Database

from flaketriage.model.findings import Finding
from flaketriage.model.history import History, JobEndings, Listing, Occurrence
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.store import repos, rows

Scope = dict[str, int]  # the values for `:repo` and `:until`
# By run id and job name: each later attempt, and when it passed.
Reruns = Mapping[tuple[int, str], Mapping[int, int | None]]

_SEPARATOR = "\x1f"
_OF_REPO = "repo_id = :repo AND created <= :until"
_FIRST_ATTEMPTS = "FROM jobs WHERE run_id = runs.id AND attempt = 1"


def history(db: Database, repo_id: int, until: int) -> History:
    """Load the history as it stood at `until`."""
    scope = {"repo": repo_id, "until": until}
    with db.atomic():  # one state, while a fetch may be writing
        reruns, former_ids = _reruns(db, scope), _former_ids(db)
        index_of, runs, jobs = _runs(db, scope, reruns)
        occurrences, examples = _occurrences(db, scope, index_of, reruns, former_ids)
        return History(
            repo=repos.get(db, repo_id),
            runs=runs,
            jobs=jobs,
            occurrences=occurrences,
            examples=examples,
            listings=listings(db, repo_id),
            green_logs_read=_green_logs_read(db, index_of),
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
    reruns: dict[tuple[int, str], dict[int, int | None]] = defaultdict(dict)
    for run_id, name, attempt, passed_at in db.execute(
        f"""SELECT run_id, name, jobs.attempt, CASE WHEN min(outcome = 'passed') THEN max(ended) END
            FROM runs JOIN jobs ON run_id = runs.id
            WHERE {_OF_REPO} AND runs.attempt > 1 AND jobs.attempt > 1 AND executed AND started <= :until
              AND (outcome != 'neutral' OR jobs.conclusion IN ('failure', 'timed_out'))
            GROUP BY run_id, name, jobs.attempt ORDER BY jobs.attempt""",
        scope,
    ):
        reruns[run_id, name][attempt] = passed_at
    return reruns


def _runs(db: Database, scope: Scope, reruns: Reruns) -> tuple[dict[int, int], list[Run], list[JobEndings | None]]:
    """Load each run's index by its id, the runs, and how their jobs ended.

    A million jobs as objects would take seconds. Most runs end alike, so each way of ending is built once and shared.
    """
    found = db.execute(
        f"""SELECT id, opened_attempt,
                   (SELECT group_concat(name, char(31)) {_FIRST_ATTEMPTS} AND outcome = 'passed'),
                   (SELECT group_concat(CASE WHEN outcome != 'failed' THEN 'u' WHEN tests_finished THEN 't' ELSE 'f' END
                                        || name, char(31))
                    {_FIRST_ATTEMPTS} AND outcome IN ('failed', 'unexplained', 'unread')),
                   {rows.RUN_COLUMNS}
            FROM runs WHERE {_OF_REPO} ORDER BY created, id""",
        scope,
    )
    passed_later: dict[int, tuple[str, ...]] = {}
    for (run_id, name), attempts in reruns.items():
        if any(attempts.values()):
            passed_later[run_id] = (*passed_later.get(run_id, ()), name)
    shared_endings = cache(_endings)
    index_of: dict[int, int] = {}
    runs: list[Run] = []
    jobs: list[JobEndings | None] = []
    for row in found:
        run_id, opened, passed, red = row[:4]
        index_of[run_id] = len(runs)
        runs.append(Run(*row[4:]))
        jobs.append(shared_endings(passed, red, passed_later.get(run_id, ())) if opened else None)
    return index_of, runs, jobs


def _endings(passed: str | None, red: str | None, passed_later: Sequence[str]) -> JobEndings:
    """Unpack the lists of names. A letter leads each red one: `u`nread, `t`ests finished, or `f`ailed before that."""
    by_letter: dict[str, set[str]] = defaultdict(set)
    for each in _split(red):
        by_letter[each[0]].add(each[1:])
    return JobEndings(
        passed=frozenset(_split(passed)),
        failed=frozenset(by_letter["t"] | by_letter["f"]),
        unread=frozenset(by_letter["u"]),
        finished_tests=frozenset(by_letter["t"]),
        passed_later=frozenset(passed_later),
    )


def _split(names: str | None) -> list[str]:
    if names is None:
        return []
    return names.split(_SEPARATOR)


def _occurrences(
    db: Database, scope: Scope, index_of: Mapping[int, int], reruns: Reruns, former_ids: Mapping[str, str]
) -> tuple[dict[str, list[Occurrence]], dict[str, Finding]]:
    """Load each fingerprint's occurrences, and its newest finding: a failure, if it has one."""
    # A green job's XML can hold failures that it tolerated; they failed nothing.
    found = db.execute(
        """SELECT fingerprint, findings.id, run_id, jobs.id, name, jobs.attempt, started, ended, jobs.url,
                   CASE WHEN role = 'cause' AND outcome = 'passed' THEN 'noise' ELSE role END,
                   test, phase, category, shown_values
            FROM findings CROSS JOIN inputs ON inputs.id = input_id CROSS JOIN jobs ON jobs.id = job_id
            WHERE NOT is_repeat AND outcome != 'neutral' AND (jobs.attempt = 1 OR started <= :until)""",
        scope,
    )
    occurrences: dict[str, list[Occurrence]] = defaultdict(list)
    newest: dict[str, tuple[bool, bool, int, int]] = {}
    for fingerprint, finding_id, run_id, *values in found:
        if run_id not in index_of:
            continue
        each = Occurrence(index_of[run_id], *values)
        if each.role == "cause" and (run_id, each.job) in reruns:
            each = _with_reruns(each, reruns[run_id, each.job])
        fingerprint = former_ids.get(fingerprint, fingerprint)
        occurrences[fingerprint].append(each)
        rank = (each.role == "cause", each.role == "retried", each.ended, finding_id)
        newest[fingerprint] = max(rank, newest.get(fingerprint, rank))
    return occurrences, {fingerprint: _finding(db, rank[-1]) for fingerprint, rank in newest.items()}


def _finding(db: Database, finding_id: int) -> Finding:
    sql = f"SELECT {rows.SIGNED_FINDING} FROM findings JOIN signatures USING (fingerprint) WHERE id = ?"
    return rows.finding(db.conn.execute(sql, [finding_id]).fetchone())


def _with_reruns(occurrence: Occurrence, attempts: Mapping[int, int | None]) -> Occurrence:
    later = [passed_at for attempt, passed_at in attempts.items() if attempt > occurrence.attempt]
    if not later:
        return occurrence
    first_pass = min((each for each in later if each is not None), default=None)
    return occurrence._replace(ran_again=True, next_passed=later[0] is not None, passed_at=first_pass)


def _green_logs_read(db: Database, index_of: Mapping[int, int]) -> dict[str, list[int]]:
    """Load the runs in which each job passed and its log or XML was read."""
    found = db.execute(
        """SELECT name, run_id FROM inputs CROSS JOIN jobs ON jobs.id = job_id
           WHERE state = 'read' AND kind != 'annotations' AND outcome = 'passed'"""
    )
    by_name = defaultdict(list)
    for name, run_id in found:
        if run_id in index_of:
            by_name[name].append(index_of[run_id])
    return by_name
