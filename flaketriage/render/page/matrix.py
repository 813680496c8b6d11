"""Where each mark goes in a cause's grid of job by run. Lengths are in pixels."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from flaketriage.model.runs import Run
from flaketriage.render.page.charts import short_day
from flaketriage.render.wording import overview
from flaketriage.render.wording.causes import SHORT_COMMIT, breakage
from flaketriage.render.wording.findings import joined
from flaketriage.triage.causes import Cause
from flaketriage.triage.grid import MOST_SLOTS, Cell, Grid, GridRow, slots
from flaketriage.words import clipped, counted

NARROWEST_SLOT, WIDEST_SLOT = 7, 20
ROW_HEIGHT = 22  # as in the style sheet, which sets the jobs' names beside the rows
MARGIN = 20  # above the rows for the marks, and below them for the dates
GAP = 2  # between cells
ROOM_FOR_A_DATE = 90
ROOM_FOR_A_LABEL = 80
LONGEST_NAME = 80

CELL_NAMES = {
    Cell.HIT: "Hit by this cause",
    Cell.HIT_THEN_PASSED: "Hit, then passed when tried again",
    Cell.PASSED: "Passed",
    Cell.FAILED_OTHERWISE: "Failed for another reason",
    Cell.UNREAD: "Not read, so unknown",
}


class Column(NamedTuple):
    """One run, or a folded stretch of runs."""

    x: int
    width: int
    caption: str
    url: str = ""
    folded: int = 0  # how many runs


class Strike(NamedTuple):
    """One job that the cause hit, which links to its log."""

    x: int
    y: int
    width: int
    cell: Cell
    caption: str
    url: str


class Label(NamedTuple):
    """Words at a place along the runs."""

    x: int
    text: str
    anchor: str = "start"


class Matrix(NamedTuple):
    """A grid, ready to be drawn."""

    width: int
    height: int
    jobs: Sequence[str]
    jobs_left_out: int
    columns: Sequence[Column]
    paths: dict[Cell, str]  # all the cells of one state that link to no job, as level strokes
    strikes: Sequence[Strike]
    marks: Sequence[Label]  # where it began, and was fixed
    dates: Sequence[Label]


def draw(grid: Grid, cause: Cause) -> Matrix:
    """Place the cells, marks and dates of a cause's grid."""
    slot = min(WIDEST_SLOT, NARROWEST_SLOT * MOST_SLOTS // sum(map(slots, grid.columns)))
    edges = list(accumulate((slot * slots(places) for places in grid.columns), initial=0))
    columns = [_column(grid, places, x, slot) for places, x in zip(grid.columns, edges, strict=False)]
    paths, strikes = _cells(grid, columns)
    marks = [_mark(grid, edges, at, text) for at, text in _events(cause) if at >= grid.runs[0].created]
    return Matrix(
        width=max(edges[-1] + GAP, 2 * ROOM_FOR_A_LABEL),
        height=2 * MARGIN + ROW_HEIGHT * len(grid.rows),
        jobs=_job_names(grid.rows),
        jobs_left_out=grid.jobs_left_out,
        columns=columns,
        paths=paths,
        strikes=strikes,
        marks=_apart(marks, edges[-1]),
        dates=_dates(grid, columns, edges[-1]),
    )


def _job_names(rows: Sequence[GridRow]) -> list[str]:
    if len({row.job.workflow for row in rows}) == 1:
        return [clipped(row.job.name, LONGEST_NAME) for row in rows]
    return [clipped(joined(row.job.workflow.rpartition("/")[2], row.job.name, by=": "), LONGEST_NAME) for row in rows]


def _column(grid: Grid, places: range, x: int, slot: int) -> Column:
    first, last = grid.runs[places[0]], grid.runs[places[-1]]
    if len(places) == 1:
        return Column(x, slot, _about(first), first.url)
    caption = f"{counted(len(places), 'run')}, {short_day(first.created)} to {short_day(last.created)}"
    return Column(x, slot * slots(places), caption, folded=len(places))


def _about(run: Run) -> str:
    return joined(overview.moment(run.created), clipped(run.branch, LONGEST_NAME), run.commit[:SHORT_COMMIT])


def _cells(grid: Grid, columns: Sequence[Column]) -> tuple[dict[Cell, str], list[Strike]]:
    strokes: dict[Cell, list[str]] = defaultdict(list)
    strikes = []
    for number, row in enumerate(grid.rows):
        y = MARGIN + ROW_HEIGHT * number + ROW_HEIGHT // 2
        for places, column in zip(grid.columns, columns, strict=True):
            if not column.folded and places[0] in row.hits:
                strikes.append(_strike(row, places[0], column, y))
                continue
            for cell, x, width in _shares(row.cells[places.start : places.stop], column):
                strokes[cell].append(f"M{x:g} {y}h{width:g}")
    return {cell: "".join(each) for cell, each in strokes.items()}, strikes


def _strike(row: GridRow, place: int, column: Column, y: int) -> Strike:
    cell, hit = Cell(row.cells[place]), row.hits[place]
    caption = f"{CELL_NAMES[cell]}: {clipped(hit.job, LONGEST_NAME)}\n{column.caption}"
    return Strike(column.x + GAP, y, column.width - GAP, cell, caption, hit.url or column.url)


def _shares(cells: bytes, column: Column) -> Iterator[tuple[Cell, float, float]]:
    """Divide a column between the states of its runs. Each gets a pixel first, so that a rare one still shows."""
    counts = {cell: cells.count(cell) for cell in Cell if cell in cells}
    x, spare = float(column.x + GAP), column.width - GAP - len(counts)
    for cell, count in counts.items():
        width = round(1 + spare * count / len(cells), 1)
        if cell != Cell.NOT_RUN:
            yield cell, x, width
        x += width


def _events(cause: Cause) -> list[tuple[int, str]]:
    events = []
    if cause.onset:
        events.append((cause.onset.at, "began"))
    broke = breakage(cause)
    if cause.fixed_at:
        events.append((cause.fixed_at, "marked fixed"))
    elif broke and broke.mended_by:
        events.append((broke.mended_by.created, "passed again"))
    return sorted(events)


def _mark(grid: Grid, edges: Sequence[int], at: int, text: str) -> Label:
    """Just before the first run that was created at that time or later."""
    place = bisect_left(grid.runs, at, key=lambda run: run.created)
    number = bisect_right(grid.columns, place, key=lambda places: places.start) - 1
    places, left, right = grid.columns[number], edges[number], edges[number + 1]
    return Label(left + (right - left) * (place - places.start) // len(places) + GAP // 2, text)


def _apart(marks: Sequence[Label], width: int) -> list[Label]:
    """A mark's words go to its left if the edge, or the next mark, leaves no room on its right."""
    limits = [*(mark.x for mark in marks[1:]), width]
    placed = []
    for mark, limit in zip(marks, limits, strict=False):
        if limit - mark.x < ROOM_FOR_A_LABEL < mark.x:
            mark = mark._replace(anchor="end")
        placed.append(mark)
    return placed


def _dates(grid: Grid, columns: Sequence[Column], width: int) -> list[Label]:
    dates = [Label(GAP, short_day(grid.runs[0].created))]
    for places, column in zip(grid.columns, columns, strict=True):
        day = short_day(grid.runs[places[0]].created)
        has_room = dates[-1].x + ROOM_FOR_A_DATE <= column.x <= width - ROOM_FOR_A_DATE // 2
        if has_room and day != dates[-1].text:
            dates.append(Label(column.x + GAP, day))
    return dates
