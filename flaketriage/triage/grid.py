"""How each job went in each run, as far as one cause is concerned."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from flaketriage.model.history import Occurrence
from flaketriage.model.runs import Run
from flaketriage.triage.causes import Cause, Scope
from flaketriage.triage.timeline import Timeline, WorkflowJob

MOST_WORKFLOWS = 3
MOST_JOBS = 30
MOST_COLUMNS = 120  # this many still fit side by side on a laptop
LATEST_RUNS = 60  # each of these has a column to itself, however many runs there are


class Cell(IntEnum):
    """How one job went in one column."""

    NOT_RUN = 0
    PASSED = 1
    FAILED_OTHERWISE = 2
    UNREAD = 3  # nothing that was read says whether the cause was there
    HIT = 4
    HIT_THEN_PASSED = 5


class GridRow(NamedTuple):
    """One job."""

    job: str
    cells: Sequence[Cell]  # one for each column
    hits: dict[int, list[Occurrence]]  # by column: one for each run hit, newest first


@dataclass(frozen=True, slots=True)
class Grid:
    """The jobs of one workflow that a cause hit, and their siblings, by that workflow's runs."""

    columns: Sequence[Sequence[Run]]  # oldest first
    rows: Sequence[GridRow]
    jobs_left_out: int


class Grids:
    """Builds the grids of one scope, sharing the work between causes."""

    def __init__(self, timeline: Timeline, scope: Scope) -> None:
        self._timeline = timeline
        self._runs_of: dict[str, list[int]] = defaultdict(list)
        for index in timeline.span(scope.window):
            if not scope.is_narrow or scope.holds(timeline.runs[index]):
                self._runs_of[timeline.runs[index].workflow].append(index)
        self._columns_of = cache(lambda workflow: in_columns(self._runs_of[workflow]))
        self._background = cache(self._cells_without_hits)

    def of(self, cause: Cause) -> list[Grid]:
        """Return a grid for each of the workflows that the cause hit most."""
        workflows = Counter(sighting.run.workflow for sighting in cause.seen)
        return [self._grid(cause, workflow) for workflow, _ in workflows.most_common(MOST_WORKFLOWS)]

    def _grid(self, cause: Cause, workflow: str) -> Grid:
        runs = self._timeline.runs
        hits: dict[str, dict[int, Occurrence]] = defaultdict(dict)  # by job and run
        for each in cause.executions:  # newest first, so that a run's first attempt is the one that stays
            if runs[each.run].workflow == workflow:
                hits[each.job][each.run] = each
        siblings = {name for job in hits for name in self._timeline.siblings(WorkflowJob(workflow, job))}
        jobs = sorted(siblings, key=lambda job: (-len(hits[job]), job))
        rows = [self._row(WorkflowJob(workflow, job), hits[job], cause) for job in jobs[:MOST_JOBS]]
        columns = [[runs[index] for index in column] for column in self._columns_of(workflow)]
        return Grid(columns, rows, len(jobs) - len(rows))

    def _row(self, job: WorkflowJob, hits: dict[int, Occurrence], cause: Cause) -> GridRow:
        by_column: dict[int, list[Occurrence]] = {}
        for run, hit in hits.items():
            column = bisect_left(self._columns_of(job.workflow), run, key=lambda indexes: indexes[-1])
            by_column.setdefault(column, []).append(hit)
        cells = list(self._background(job, cause.chances.only_logs_read))
        for column, found in by_column.items():
            cells[column] = Cell.HIT
            if all(each.passed_at is not None or each.role == "retried" for each in found):
                cells[column] = Cell.HIT_THEN_PASSED
        return GridRow(job.name, cells, by_column)

    def _cells_without_hits(self, job: WorkflowJob, only_logs_read: bool) -> list[Cell]:
        runs = self._timeline.of_job(job)
        # Each layer is painted over those before it.
        layers = [(runs.ran, Cell.FAILED_OTHERWISE), (runs.passed, Cell.PASSED), (runs.unread, Cell.UNREAD)]
        if only_logs_read:  # a job passes with this cause or without it
            read = self._timeline.log_was_read(job)
            layers = [(runs.ran | runs.unread, Cell.UNREAD), *((each & read, cell) for each, cell in layers)]
        indexes = self._runs_of[job.workflow]
        by_run: dict[int, Cell] = {}
        for layer, cell in layers:
            by_run.update(dict.fromkeys(layer.after(indexes[0] - 1, indexes[-1] + 1), cell))
        columns = self._columns_of(job.workflow)
        return [_as_one([by_run[index] for index in column if index in by_run]) for column in columns]


def in_columns(runs: Sequence[int]) -> list[Sequence[int]]:
    """Give each run a column. If they are too many, all but the latest share theirs, evenly."""
    if len(runs) <= MOST_COLUMNS:
        return [[run] for run in runs]
    earlier, shared = len(runs) - LATEST_RUNS, MOST_COLUMNS - LATEST_RUNS
    edges = [earlier * number // shared for number in range(shared + 1)]
    return [*(runs[start:stop] for start, stop in pairwise(edges)), *([run] for run in runs[earlier:])]


def _as_one(cells: Sequence[Cell]) -> Cell:
    """What is commonest, but an unread run is never hidden: the cause may have been in it."""
    if Cell.UNREAD in cells:
        return Cell.UNREAD
    return max(sorted(set(cells), reverse=True), key=cells.count, default=Cell.NOT_RUN)
