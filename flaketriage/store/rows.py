"""Turning the model's values into rows, and back.

To store a further field, add its line to a layout here, and its column to the newest step in `migrations.py`.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from sqlite_utils import Database

from flaketriage.model.findings import Finding, Location, Reading
from flaketriage.model.runs import Job, Run, Step

T = TypeVar("T")


def storable(value: Any) -> Any:
    """Replace the lone surrogates that file names and JSON can hold, since SQLite refuses them."""
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="replace").decode()
    return value


class Column(NamedTuple):
    """Where one field is kept, and how, if SQLite has no type for it."""

    name: str
    field: str = ""  # if it is named otherwise
    dump: Callable[[Any], object] = storable
    load: Callable[[Any], object] | None = None


def _flag(name: str) -> Column:
    return Column(name, load=bool)


def _as_json(name: str, shape: Any) -> Column:
    def dump(value: object) -> object:
        return storable(json.dumps(msgspec.to_builtins(value), ensure_ascii=False, separators=(",", ":")))

    return Column(name, dump=dump, load=msgspec.json.Decoder(shape).decode)


class Layout(Generic[T]):
    """The columns in which one kind of value is kept. Fields that have none keep their defaults."""

    def __init__(self, kind: Callable[..., T], *columns: Column) -> None:
        self.names = tuple(each.name for each in columns)
        self.columns = ", ".join(self.names)
        self.slots = ", ".join("?" for _ in columns)
        self._kind = kind
        self._dumpers = {each.field or each.name: each.dump for each in columns}
        self._loaders = {each.field or each.name: each.load for each in columns if each.load}

    def dump(self, value: T) -> list[object]:
        """Return the row for a value."""
        return [dump(getattr(value, field)) for field, dump in self._dumpers.items()]

    def load(self, row: Sequence[Any], **others: object) -> T:
        """Build the value that a row holds. `others` are fields that are kept elsewhere."""
        fields = dict(zip(self._dumpers, row, strict=True))
        for field, load in self._loaders.items():
            fields[field] = load(fields[field])
        return self._kind(**fields, **others)


# In the order of its fields, and all plain, so that a report can build a hundred thousand with `Run(*row)`.
RUN = Layout(
    Run,
    Column("key"),
    Column("created"),
    Column("workflow"),
    Column("workflow_name"),
    Column("event"),
    Column("branch"),
    Column("sha", field="commit"),
    Column("fork"),
    Column("pull"),
    Column("attempt"),
    Column("conclusion"),
    Column("url"),
    Column("title"),
    Column("queued_branch"),
    Column("base"),
)
JOB = Layout(
    Job,
    Column("key"),
    Column("name"),
    Column("attempt"),
    Column("started"),
    Column("ended"),
    Column("conclusion"),
    _flag("executed"),
    Column("url"),
    _as_json("steps", tuple[Step, ...]),
    _flag("is_reporter"),
)
# What an input says besides its findings.
READING = Layout(
    Reading,
    _flag("complete"),
    _flag("shows_pass"),
    _flag("only_summarises"),
    _flag("tests_finished"),
    _as_json("seeds", dict[str, str]),
)
FINDING = Layout(
    Finding,
    Column("fingerprint"),
    Column("role"),
    Column("test"),
    Column("error"),
    Column("message"),
    Column("excerpt"),
    Column("phase"),
    Column("category"),
    Column("line"),
    Column("count"),
    Column("title"),
    Column("symptom"),
    Column("remote_host"),
    _flag("points_outside"),
    _as_json("location", Location | None),
    Column("command"),
    Column("step"),
    Column("shown_values", field="values"),
    Column("ci_fault"),
    _flag("is_general"),
)

# With each column's table, since runs have a title too.
SIGNED_FINDING = ", ".join([*(f"findings.{name}" for name in FINDING.names), "parts"])
FINDINGS_OF_INPUTS = "FROM findings JOIN signatures USING (fingerprint) JOIN inputs ON inputs.id = input_id"


def finding(row: Sequence[Any]) -> Finding:
    """Build a finding from the columns of `SIGNED_FINDING`."""
    return FINDING.load(row[:-1], parts=tuple(json.loads(row[-1]).items()))


def run_id(db: Database, repo_id: int, key: str) -> int:
    """Return the id of a run that is stored."""
    found = db.execute("SELECT id FROM runs WHERE repo_id = ? AND key = ?", [repo_id, storable(key)])
    return int(found.fetchone()[0])


def hung_jobs(db: Database, stored_run: int) -> set[int]:
    """Return the ids of a run's cancelled jobs that turned out to have failed by themselves."""
    sql = "SELECT id FROM jobs WHERE run_id = ? AND conclusion = 'cancelled' AND outcome IN ('failed', 'unexplained')"
    return {row[0] for row in db.execute(sql, [stored_run])}


def jobs_of(db: Database, stored_run: int) -> dict[int, Job]:
    """Return the jobs of every attempt of a run, by id."""
    found = db.execute(f"SELECT id, {JOB.columns} FROM jobs WHERE run_id = ? ORDER BY attempt, id", [stored_run])
    return {row[0]: JOB.load(row[1:]) for row in found}


def jobs_with_ids(db: Database, job_ids: Iterable[int]) -> dict[int, Job]:
    """Return these jobs, by id."""
    sql = f"SELECT id, {JOB.columns} FROM jobs WHERE id IN (SELECT value FROM json_each(?))"
    return {row[0]: JOB.load(row[1:]) for row in db.execute(sql, [json.dumps(list(job_ids))])}
