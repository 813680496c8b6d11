"""The figures behind two pictures: red runs over time, and one cause's time line."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from flaketriage import times
from flaketriage.model.runs import Window
from flaketriage.model.verdicts import Kind
from flaketriage.render.wording import causes, overview
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Report
from flaketriage.triage.summary import Tally, added_up
from flaketriage.words import counted

MOST_BARS = 92  # a quarter of a year by days; longer windows go by whole weeks
MOST_DATES = 6  # under the bars: as many as fit on a phone
MOST_GRID_LINES = 4
TIME_LINE_BINS = 30
TIME_LINE_HEIGHT = 24
_RUNS_AT_FULL_HEIGHT = 3  # at least, so that one run does not look like a flood

# From the bottom of a bar up, so that the flakes share a base line.
KIND_NAMES: dict[Kind, str] = {
    "flake": "Only flakes",
    "outage": "Outage",
    "unclear": "Unclear or not read",
    "broken": "Broken branch",
    "change": "The change's own bug",
}


class Bar(NamedTuple):
    """The runs of one day, or of some weeks."""

    tally: Tally
    is_read: bool
    is_dated: bool  # its date stands under it

    @property
    def caption(self) -> str:
        """Say in words what the bar shows."""
        tally = self.tally
        lines = [f"{overview.dates(tally.period)}: {tally.red_runs:,} of {counted(tally.runs, 'run')} red"]
        lines += [f"{name}: {tally.by_kind[kind]:,}" for kind, name in KIND_NAMES.items() if tally.by_kind[kind]]
        if not self.is_read:
            lines.append("Not fully read")
        return "\n".join(lines)


class Chart(NamedTuple):
    """Red runs by kind over time."""

    bars: Sequence[Bar]
    unit: str  # what one bar covers
    scale: Sequence[int]  # the counts at its grid lines, from the top down to zero


def red_runs_chart(report: Report) -> Chart:
    """Return one bar for each day of the window, or for whole weeks if the days would not fit."""
    days, days_a_bar, unit = report.days, 1, "day"
    if len(days) > MOST_BARS:
        weeks = math.ceil(len(days) / 7 / MOST_BARS)
        days_a_bar, unit = 7 * weeks, counted(weeks, "week").removeprefix("1 ")
    tallies = [added_up(days[start : start + days_a_bar]) for start in range(0, len(days), days_a_bar)]
    dated_every = math.ceil(len(tallies) / MOST_DATES)
    bars = [Bar(each, _is_read(each.period, report), number % dated_every == 0) for number, each in enumerate(tallies)]
    return Chart(bars, unit, _scale(max(each.red_runs for each in tallies)))


def time_line(cause: Cause, window: Window) -> str:
    """Return an SVG path with one upright stroke for each part of the window in which the cause hit."""
    counts = causes.runs_by_bin(cause, window, TIME_LINE_BINS)
    tallest = max(_RUNS_AT_FULL_HEIGHT, *counts)
    strokes = []
    for place, count in enumerate(counts):
        if count:
            height = max(2, round(TIME_LINE_HEIGHT * count / tallest))
            strokes.append(f"M{place}.5 {TIME_LINE_HEIGHT}v-{height}")
    return "".join(strokes)


def unknown_stretches(report: Report) -> str:
    """Return an SVG path that hatches the parts of a time line that are not read."""
    parts = causes.unknown_bins(report.window, report.complete, TIME_LINE_BINS)
    return "".join(f"M{part} {TIME_LINE_HEIGHT}l1 -{TIME_LINE_HEIGHT}" for part in parts)


def short_day(at: int) -> str:
    """Write a date without its year."""
    moment = datetime.fromtimestamp(at, UTC)
    return f"{moment.day} {moment:%b}"


def _is_read(period: Window, report: Report) -> bool:
    """A history starts and ends within a day, so a day counts as read if its listing covers any of it."""
    complete = report.complete
    if complete is None:
        return False
    return complete.since < period.since + times.DAY and complete.until > period.until - times.DAY


def _scale(tallest: int) -> list[int]:
    least = max(1, math.ceil(tallest / MOST_GRID_LINES))
    power = 10 ** (len(str(least)) - 1)
    step = next(power * round_number for round_number in (1, 2, 5, 10) if power * round_number >= least)
    top = max(1, math.ceil(tallest / step)) * step
    return list(range(top, -1, -step))
