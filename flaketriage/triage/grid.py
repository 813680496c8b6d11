"""How each job went in each run, as far as one cause is concerned."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from flaketriage.model.history import Occurrence
from flaketriage.model.runs import Run
from flaketriage.triage.causes import Cause, Scope
from flaketriage.triage.timeline import Timeline, WorkflowJob

MOST_JOBS = 40
MOST_SLOTS = 120  # a run takes one; this many still fit side by side on a laptop
FOLD_SLOTS = 4  # what a stretch of runs takes, when it is folded into one column
_MOST_HITS = MOST_SLOTS // (1 + FOLD_SLOTS) - 3  # each may need a fold beside it, as may the first hit and the end


class Cell(IntEnum):
    """How one job went in one run."""

    NOT_RUN = 0
    PASSED = 1
    FAILED_OTHERWISE = 2
    UNREAD = 3  # nothing that was read says whether the cause was there
    HIT = 4
    HIT_THEN_PASSED = 5


class GridRow(NamedTuple):
    """One job."""

    job: WorkflowJob
    cells: bytes  # a `Cell` for each of the grid's runs
    hits: dict[int, Occurrence]  # by place among those runs


@dataclass(frozen=True, slots=True)
class Grid:
    """The jobs that a cause hit and their siblings, by the runs of their workflows."""

    runs: Sequence[Run]  # oldest first
    columns: Sequence[range]  # places among the runs: one, or a folded stretch
    rows: Sequence[GridRow]
    jobs_left_out: int


class Grids:
    """Builds the grids of one scope, sharing the work between causes."""

    def __init__(self, timeline: Timeline, scope: Scope) -> None:
        self._timeline, self._scope = timeline, scope
        self._runs_of = cache(self._find_runs)
        self._cells_of = cache(self._find_cells)

    def grid(self, cause: Cause) -> Grid:
        """Return the grid of one cause that was seen in the scope."""
        workflows = frozenset(sighting.run.workflow for sighting in cause.seen)
        indexes = self._runs_of(workflows)
        jobs, hits = self._jobs(cause), self._hits(cause, indexes)
        rows = []
        for job in jobs[:MOST_JOBS]:
            cells = self._cells_of(job, workflows, cause.chances.only_logs_read)
            rows.append(_row(job, cells, hits.get(job, {})))
        columns = fold(len(indexes), [bisect_left(indexes, sighting.index) for sighting in cause.seen])
        return Grid([self._timeline.runs[index] for index in indexes], columns, rows, len(jobs) - len(rows))

    def _jobs(self, cause: Cause) -> list[WorkflowJob]:
        """The most hit first."""
        hit = Counter(job for sighting in cause.seen for job in sighting.jobs)
        jobs = {WorkflowJob(job.workflow, name) for job in hit for name in self._timeline.siblings(job)}
        return sorted(jobs, key=lambda job: (-hit[job], job))

    def _hits(self, cause: Cause, indexes: Sequence[int]) -> dict[WorkflowJob, dict[int, Occurrence]]:
        """Where several attempts were hit, the first."""
        hits: dict[WorkflowJob, dict[int, Occurrence]] = {}
        for each in cause.executions:
            job = WorkflowJob(self._timeline.runs[each.run].workflow, each.job)
            hits.setdefault(job, {})[bisect_left(indexes, each.run)] = each
        return hits

    def _find_runs(self, workflows: frozenset[str]) -> list[int]:
        runs = self._timeline.runs
        span = self._timeline.span(self._scope.window)
        return [index for index in span if runs[index].workflow in workflows and self._scope.holds(runs[index])]

    def _find_cells(self, job: WorkflowJob, workflows: frozenset[str], only_logs_read: bool) -> bytes:
        runs = self._timeline.of_job(job)
        # Each layer is painted over those before it.
        layers = [(runs.ran, Cell.FAILED_OTHERWISE), (runs.passed, Cell.PASSED), (runs.unread, Cell.UNREAD)]
        if only_logs_read:  # a job passes with this cause or without it
            read = self._timeline.log_was_read(job)
            layers = [(runs.ran | runs.unread, Cell.UNREAD), *((each & read, cell) for each, cell in layers)]
        indexes = self._runs_of(workflows)
        cells: dict[int, Cell] = {}
        for layer, cell in layers:
            cells.update(dict.fromkeys(layer.after(indexes[0] - 1, indexes[-1] + 1), cell))
        return bytes(cells.get(index, Cell.NOT_RUN) for index in indexes)


def _row(job: WorkflowJob, cells: bytes, hits: dict[int, Occurrence]) -> GridRow:
    marked = bytearray(cells)
    for place, hit in hits.items():
        if hit.passed_at is not None or hit.role == "retried":
            marked[place] = Cell.HIT_THEN_PASSED
        else:
            marked[place] = Cell.HIT
    return GridRow(job, bytes(marked), hits)


def fold(runs: int, hits: Sequence[int]) -> list[range]:
    """Return the columns for so many runs. The first hit, the latest hits and the last run stay single, and as many
    of their neighbours as fit.
    """
    if runs <= MOST_SLOTS:
        return [range(place, place + 1) for place in range(runs)]
    anchors = sorted({hits[0], *hits[-_MOST_HITS:], runs - 1})
    columns = _folded(runs, anchors, 0)
    for reach in range(1, MOST_SLOTS):
        wider = _folded(runs, anchors, reach)
        if sum(map(slots, wider)) > MOST_SLOTS:
            break
        columns = wider
    return columns


def _folded(runs: int, anchors: Sequence[int], reach: int) -> list[range]:
    columns: list[range] = []
    done = 0
    for anchor in anchors:
        start, stop = max(done, anchor - reach), min(runs, anchor + reach + 1)
        if start - done > FOLD_SLOTS:
            columns.append(range(done, start))
            done = start
        columns += [range(place, place + 1) for place in range(done, stop)]
        done = stop
    return columns


def slots(column: range) -> int:
    """Return how wide a column is drawn."""
    return min(len(column), FOLD_SLOTS)
