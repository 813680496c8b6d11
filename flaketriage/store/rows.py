"""Between rows and the model's values."""

import json
from collections.abc import Sequence
from typing import Any

from sqlite_utils import Database

from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job

# Each in the order of its dataclass's fields.
RUN_COLUMNS = "key, created, workflow, workflow_name, event, branch, sha, fork, pull, attempt, conclusion, url"
JOB_COLUMNS = "key, name, attempt, started, ended, conclusion, executed, url"
FINDING_COLUMNS = "fingerprint, role, test, error, message, excerpt, phase, category, line, count"

SIGNED_FINDING = f"{FINDING_COLUMNS}, parts"
FINDINGS_OF_INPUTS = "FROM findings JOIN signatures USING (fingerprint) JOIN inputs ON inputs.id = input_id"


def finding_values(each: Finding) -> list[object]:
    return [getattr(each, column) for column in FINDING_COLUMNS.split(", ")]


def finding(row: Sequence[Any]) -> Finding:
    """From the columns of `SIGNED_FINDING`."""
    *values, parts = row
    return Finding(*values, parts=tuple(json.loads(parts).items()))  # type: ignore[misc]


def run_id(db: Database, repo_id: int, key: str) -> int:
    return int(db.execute("SELECT id FROM runs WHERE repo_id = ? AND key = ?", [repo_id, key]).fetchone()[0])


def jobs_of(db: Database, stored_run: int) -> dict[int, Job]:
    found = db.execute(f"SELECT id, {JOB_COLUMNS} FROM jobs WHERE run_id = ? ORDER BY attempt, id", [stored_run])
    return {row[0]: Job(*row[1:]) for row in found}
