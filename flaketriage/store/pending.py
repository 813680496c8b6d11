"""What is still to be fetched: always a question about states, never a watermark."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.model.findings import InputKind
from flaketriage.model.inputs import InputState
from flaketriage.model.runs import RED_RUN, Run, Window
from flaketriage.store import rows

MOST_TRIES = 4  # for a job list or an input that does not come: one fetch, and three later ones

IS_RED = f"runs.conclusion IN {RED_RUN}"
# A run shows only its last attempt, so a green one with several has failed before.
MAY_HOLD_FAILURES = """(runs.attempt > 1
    OR runs.conclusion NOT IN ('', 'success', 'skipped', 'neutral', 'action_required', 'unknown'))"""
# Its jobs were asked for while it stood as it does now.
WAS_OPENED = "(opened_attempt = runs.attempt AND opened_conclusion = runs.conclusion AND runs.conclusion != '')"
# It is red, or was before a re-run, and no job is stored. `endings` only spares most runs the subquery.
LACKS_ITS_JOBS = f"""(endings = '' AND ({IS_RED} OR runs.attempt > 1 AND runs.conclusion = 'success')
    AND NOT EXISTS (SELECT 1 FROM jobs WHERE run_id = runs.id))"""
# Format 1 did not count short lists, and took an empty one for whole.
_HAS_WHOLE_JOB_LIST = f"({WAS_OPENED} AND short_job_lists = 0 AND NOT {LACKS_ITS_JOBS})"
HAS_GIVEN_UP = f"({WAS_OPENED} AND short_job_lists >= {MOST_TRIES})"

_STORED_RUNS = f"SELECT id, {MAY_HOLD_FAILURES}, {_HAS_WHOLE_JOB_LIST}, {HAS_GIVEN_UP}, {rows.RUN.columns} FROM runs"


class StoredRun(NamedTuple):
    """A run, and how far fetching it has got."""

    id: int
    may_hold_failures: bool
    has_whole_job_list: bool
    has_given_up: bool  # on its job list, which came short too often
    run: Run


class Asked(NamedTuple):
    """What has come of asking for one input."""

    kind: InputKind
    key: str
    state: InputState
    tries: int

    def is_due(self, *, is_named: bool) -> bool:
        """Say whether to ask for it now. For a run that a person has named, no number of tries is too many."""
        if self.state == "missing":
            return is_named or self.tries < MOST_TRIES
        return self.state in ("pending", "refused")


def runs_since(db: Database, repo_id: int, since: int, workflow: str = "") -> list[StoredRun]:
    """Return the fetched runs from then on, newest first. Dependabot's workflow stands for each of its updates."""
    found = db.execute(
        f"""{_STORED_RUNS} WHERE repo_id = :repo AND created >= :since AND url != ''
            AND (:workflow IN ('', workflow) OR instr(workflow, :workflow || '/') = 1) ORDER BY created DESC""",
        {"repo": repo_id, "since": since, "workflow": workflow},
    )
    return [StoredRun(row[0], row[1], row[2], row[3], Run(*row[4:])) for row in found]


def run(db: Database, run_id: int) -> StoredRun:
    """Return one run."""
    row = db.execute(f"{_STORED_RUNS} WHERE id = ?", [run_id]).fetchone()
    return StoredRun(row[0], row[1], row[2], row[3], Run(*row[4:]))


def note_job_list(db: Database, run_id: int, *, is_whole: bool) -> None:
    """Count a job list that came short. Call it before storing the list: a run that has moved on starts afresh."""
    db.execute(
        f"""UPDATE runs SET short_job_lists = CASE WHEN ? THEN 0 WHEN {WAS_OPENED} THEN short_job_lists + 1 ELSE 1 END
            WHERE id = ?""",
        [is_whole, run_id],
    )


def inputs_by_job(db: Database, run_id: int) -> dict[int, list[Asked]]:
    """Return the inputs that are known of each of a run's jobs."""
    by_job: dict[int, list[Asked]] = defaultdict(list)
    sql = "SELECT job_id, kind, inputs.key, state, tries FROM inputs JOIN jobs ON jobs.id = job_id WHERE run_id = ?"
    for job_id, *asked in db.execute(sql, [run_id]):
        by_job[job_id].append(Asked(*asked))
    return by_job


def jobs_hit_by(db: Database, repo_id: int, fingerprints: Sequence[str]) -> dict[str, set[str]]:
    """Return, by workflow, the names of the jobs that these causes have appeared in. Former ids count too."""
    found = db.execute(
        """WITH given AS (SELECT value FROM json_each(?))
           SELECT DISTINCT workflow, jobs.name FROM findings CROSS JOIN inputs ON inputs.id = input_id
           CROSS JOIN jobs ON jobs.id = job_id CROSS JOIN runs ON runs.id = run_id
           WHERE fingerprint IN (SELECT value FROM given UNION SELECT new FROM lineage WHERE old IN given)
             AND role IN ('cause', 'retried') AND repo_id = ?""",
        [json.dumps(fingerprints), repo_id],
    )
    by_workflow: dict[str, set[str]] = defaultdict(set)
    for workflow, name in found:
        by_workflow[workflow].add(name)
    return by_workflow


def workflows_that_retry(db: Database, repo_id: int, window: Window) -> set[str]:
    """Return the workflows in which a test has been retried inside its job."""
    sql = """SELECT DISTINCT workflow FROM runs JOIN jobs ON run_id = runs.id JOIN inputs ON job_id = jobs.id
             JOIN findings ON input_id = inputs.id WHERE repo_id = ? AND created >= ? AND role = 'retried'"""
    return {row[0] for row in db.execute(sql, [repo_id, window.since])}
