"""Where each mark goes in a cause's grid of job by run. Lengths are in pixels."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.runs import Run
from flaketriage.render.page.charts import short_day
from flaketriage.render.wording import overview
from flaketriage.render.wording.causes import breakage, onset_word
from flaketriage.render.wording.findings import joined
from flaketriage.triage.causes import Cause
from flaketriage.triage.grid import LATEST_RUNS, MOST_COLUMNS, Cell, Grid, GridRow
from flaketriage.words import clipped, counted

NARROWEST_COLUMN, WIDEST_COLUMN = 7, 20
ROW_HEIGHT = 22  # as in the style sheet, which sets the jobs' names beside the rows
MARGIN = 20  # above the rows for the marks, and below them for the dates
GAP = 2  # between cells
ROOM_FOR_A_LABEL = 90
LONGEST_NAME = 80

CELL_NAMES = {
    Cell.HIT: "Hit by this cause",
    Cell.HIT_THEN_PASSED: "Hit, then passed when tried again",
    Cell.PASSED: "Passed",
    Cell.FAILED_OTHERWISE: "Failed for another reason",
    Cell.UNREAD: "Not read, so unknown",
}


class Link(NamedTuple):
    """A column or a cell that says what it is, and leads to its run or its job."""

    x: int
    y: int
    caption: str
    url: str
    cell: Cell = Cell.NOT_RUN


class Label(NamedTuple):
    """Words at a place along the runs."""

    x: int
    text: str
    anchor: str = "start"


class Matrix(NamedTuple):
    """A grid, ready to be drawn."""

    grid: Grid
    workflow: str
    step: int  # from one column to the next
    width: int
    height: int
    shared_width: int  # of the columns that stand for several runs each
    runs: Sequence[Link]
    paths: dict[Cell, str]  # all the cells of one state that link to no job, as level strokes
    hits: Sequence[Link]
    marks: Sequence[Label]  # where it began, and was fixed
    dates: Sequence[Label]


def draw(grid: Grid, cause: Cause) -> Matrix:
    """Place the cells, marks and dates of one of a cause's grids."""
    columns, latest = grid.columns, grid.columns[-1][-1]
    step = min(WIDEST_COLUMN, NARROWEST_COLUMN * MOST_COLUMNS // len(columns))
    width = max(step * len(columns) + GAP, 2 * ROOM_FOR_A_LABEL)
    singles = [number for number, runs in enumerate(columns) if len(runs) == 1]
    shared = 0
    if len(singles) < len(columns):
        shared = len(columns) - LATEST_RUNS
    return Matrix(
        grid=grid,
        workflow=clipped(latest.workflow_name or latest.workflow, LONGEST_NAME),
        step=step,
        width=width,
        height=2 * MARGIN + ROW_HEIGHT * len(grid.rows),
        shared_width=step * shared,
        runs=[Link(step * number, MARGIN, _about(columns[number]), columns[number][0].url) for number in singles],
        paths=_paths(grid, step),
        hits=[
            _hit(grid, row, place, column, step) for place, row in enumerate(grid.rows) for column in sorted(row.hits)
        ],
        marks=_marks(grid, cause, step, width),
        dates=_dates(grid, step, width),
    )


def _middle_of_row(place: int) -> int:
    return MARGIN + ROW_HEIGHT * place + ROW_HEIGHT // 2


def _about(runs: Sequence[Run]) -> str:
    first, last = runs[0], runs[-1]
    if len(runs) > 1:
        return f"{counted(len(runs), 'run')}, {short_day(first.created)} to {short_day(last.created)}"
    return joined(overview.moment(first.created), clipped(first.branch, LONGEST_NAME), first.commit[:SHORT_COMMIT])


def _paths(grid: Grid, step: int) -> dict[Cell, str]:
    """Like cells in a row are one stroke, which its dashes cut into cells."""
    strokes: dict[Cell, list[str]] = defaultdict(list)
    for place, row in enumerate(grid.rows):
        x = GAP
        for cell, alike in groupby(row.cells):
            length = step * len(list(alike))
            if cell in (Cell.PASSED, Cell.FAILED_OTHERWISE, Cell.UNREAD):
                strokes[cell].append(f"M{x} {_middle_of_row(place)}h{length - GAP}")
            x += length
    return {cell: "".join(each) for cell, each in strokes.items()}


def _hit(grid: Grid, row: GridRow, place: int, column: int, step: int) -> Link:
    runs, hits, cell = grid.columns[column], row.hits[column], row.cells[column]
    caption = f"{CELL_NAMES[cell]}: {_about(runs)}"
    if len(runs) > 1:
        caption = f"Hit in {len(hits):,} of {_about(runs)}"
    return Link(step * column + GAP, _middle_of_row(place), caption, hits[0].url, cell)


def _events(cause: Cause) -> list[tuple[int, str]]:
    events = []
    if cause.onset:
        events.append((cause.onset.at, onset_word(cause.onset)))
    broke = breakage(cause)
    if cause.fixed_at:
        events.append((cause.fixed_at, "marked fixed"))
    elif broke and broke.mended_by:
        events.append((broke.mended_by.created, "passed again"))
    return sorted(events)


def _marks(grid: Grid, cause: Cause, step: int, width: int) -> list[Label]:
    """Each stands before the first column with a run of its time or later. Its words go left if they must."""
    marks: list[Label] = []
    limit = width
    for at, text in reversed(_events(cause)):
        if at < grid.columns[0][0].created:
            break
        x = step * bisect_left(grid.columns, at, key=lambda runs: runs[-1].created) + GAP // 2
        if limit - x < ROOM_FOR_A_LABEL < x:
            marks.append(Label(x, text, "end"))
            limit = x - ROOM_FOR_A_LABEL
        else:
            marks.append(Label(x, text))
            limit = x
    return marks


def _dates(grid: Grid, step: int, width: int) -> list[Label]:
    dates = [Label(GAP, short_day(grid.columns[0][0].created))]
    for column, runs in enumerate(grid.columns):
        x, day = step * column + GAP, short_day(runs[0].created)
        if dates[-1].x + ROOM_FOR_A_LABEL <= x <= width - ROOM_FOR_A_LABEL // 2 and day != dates[-1].text:
            dates.append(Label(x, day))
    return dates
