"""The numbers behind the summary, the report by test and the grid."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flaketriage.flows import reports
from flaketriage.model.runs import Window
from flaketriage.render.wording import overview
from flaketriage.render.wording.causes import bar, sparkline
from flaketriage.store import database
from flaketriage.times import DAY, FOREVER, HOUR
from flaketriage.triage import grid
from flaketriage.triage.causes import Scope
from flaketriage.triage.grid import Cell, Grids
from flaketriage.triage.report import Filters
from tests.story import CALM, FLAKY, START, Story


@pytest.fixture
def story():
    with database.in_memory() as db:
        yield Story(db)


def report_of(story, days=None, **narrowing):
    story.triage()  # which lists the runs
    window = Window(story.now - days * DAY + 1, story.now) if days else Window(0, FOREVER)
    return reports.report(story.db, story.repo, story.config, Scope(window, **narrowing), story.now)


def kinds(report):
    return {kind: count for kind, count in report.total.by_kind.items() if count}


@pytest.mark.parametrize(
    ("last", "added"),
    [
        ("X..>.", "flake"),
        ("Xcc", "flake"),
        ("X..>o", "flake"),
        ("XU.", "unclear"),
        ("X?.", "unclear"),
        ("Xo.", "unclear"),
        ("XLU", "change"),
        ("R..", None),
    ],
    ids=[
        "re-run",
        "fail-fast",
        "only the first attempt",
        "unexplained",
        "unread",
        "another",
        "lint",
        "retried in the job",
    ],
)
def test_a_run_is_a_flake_only_if_nothing_else_went_wrong(story, last, added):
    wanted = kinds(report_of(story.tell(FLAKY)))
    assert wanted == {"flake": 3}
    if added:
        wanted[added] = wanted.get(added, 0) + 1
    assert kinds(report_of(story.pulls(last))) == wanted


def test_a_red_run_that_was_never_opened_is_red_and_unclear(story):
    report = report_of(story.tell("... X.. X..>.", opened=False))
    assert (report.total.runs, kinds(report)) == (3, {"unclear": 2})
    assert "not stored or not read" in overview.why_no_rows(report)


def test_the_minutes_are_those_of_the_jobs_that_flakes_failed(story):
    assert report_of(story.tell(FLAKY).pulls("L.. X..>X>.")).total.flake_minutes == 5 * 5


def test_the_days_add_up_and_are_utc_days(story):
    report = report_of(story.tell(FLAKY + CALM), days=7)
    assert sum(day.runs for day in report.days) == report.total.runs == 21
    assert all(day.period.since % DAY == 0 for day in report.days[1:])
    assert len(report.days) == 8


def test_a_window_of_centuries_lists_only_the_days_with_history(story):
    story.tell(FLAKY).triage()
    report = reports.report(story.db, story.repo, story.config, Scope(Window(1, FOREVER - 1)), story.now)
    assert len(report.days) <= 4
    assert report.total.runs == 10


def test_the_trend_needs_both_windows_fully_read(story):
    story.tell(CALM + FLAKY)
    assert overview.trend(report_of(story, days=3)) == "up from 0% in the 3 days before (0 of 9)"
    assert report_of(story, days=4).previous is None
    unread = report_of(story.tell("?..", gap=HOUR), days=3)
    assert (overview.trend(unread), overview.caveats(unread)[0][:11]) == ("", "Partly read")


def test_a_history_that_stops_early_is_partly_read(story):
    story.tell(CALM * 2).triage()
    window = Window(START + 5 * DAY, story.now + DAY)
    report = reports.report(story.db, story.repo, story.config, Scope(window), window.until)
    assert overview.caveats(report)[0].startswith("Only partly covered")
    assert report.previous is None
    assert (overview.trend(report), overview.why_no_rows(report)[:14]) == ("", "No known cause")


def test_flakes_are_not_compared_with_a_window_whose_failures_are_unexplained(story):
    report = report_of(story.tell(FLAKY.replace("X", "U") * 2 + FLAKY), days=3)
    assert overview.comparable(report)
    assert overview.comparable_in_flakes(report) is None


def test_a_sparkline_tells_unread_days_from_clean_ones(story):
    report = report_of(story.tell("... ... ... X..>. ... ..."), days=5)
    assert sparkline(report.causes[0], report.window, report.complete, 5) == "???.▂"


def test_the_tallest_bar_is_full_and_the_least_still_shows():
    assert {(bar(1, tallest), bar(tallest, tallest)) for tallest in range(7, 5000)} == {("▂", "█")}


def test_runs_stored_one_by_one_give_no_share(story):
    story.one_by_one().tell("X.. ...")
    assert "%" not in overview.red_share(report_of(story))


def test_a_branch_narrows_the_summary_and_a_verdict_does_not(story):
    story.tell(FLAKY).pulls("L..")
    assert kinds(report_of(story, branch="main")) == {"flake": 3}
    assert kinds(report_of(story).only(Filters(verdicts=["change"]))) == {"flake": 3, "change": 1}


@pytest.mark.parametrize(
    ("part", "whole", "said"), [(1, 5000, "0.1%"), (4999, 5000, "99.9%"), (0, 9, "0%"), (1, 3, "33%")]
)
def test_a_share_never_rounds_to_none_or_all(part, whole, said):
    assert overview.percent(part, whole) == said


def test_by_test_keeps_flakes_apart_from_other_failures(story):
    (test,) = report_of(story.tell(FLAKY).pulls("CCC CCC", "topic")).tests
    assert (test.name, len(test.flaky), len(test.other), test.opportunities, len(test.causes)) == (
        "test_save",
        3,
        2,
        12,
        2,
    )


def grid_of(story):
    cause = story.cause()
    return Grids(cause.record.timeline, Scope(Window(0, FOREVER))).of(cause)[0]


def test_the_grid_tells_each_way_that_a_job_can_go(story):
    story.tell("X. X.>. o. ?. -. ..").tell("..", opened=False).tell("X.", opened=False)
    hit, sibling = grid_of(story).rows
    assert [Cell(each).name for each in hit.cells] == [
        *("HIT", "HIT_THEN_PASSED", "FAILED_OTHERWISE", "UNREAD", "NOT_RUN", "PASSED", "PASSED", "UNREAD")
    ]
    assert list(sibling.cells) == [Cell.PASSED] * 7 + [Cell.UNREAD]


def test_a_pass_whose_log_was_not_read_says_nothing_of_a_retry(story):
    (row,) = grid_of(story.tell("R . g")).rows
    assert list(row.cells) == [Cell.HIT_THEN_PASSED, Cell.UNREAD, Cell.PASSED]


@given(st.integers(1, 20_000))
def test_columns_lose_no_run_and_keep_the_latest_single(runs):
    columns = grid.in_columns(range(runs))
    assert [run for column in columns for run in column] == list(range(runs))
    assert len(columns) == min(runs, grid.MOST_COLUMNS)
    assert {len(column) for column in columns[-grid.LATEST_RUNS :]} == {1}


def test_a_shared_column_hides_neither_a_hit_nor_an_unread_run(story, monkeypatch):
    monkeypatch.setattr(grid, "MOST_COLUMNS", 4)
    monkeypatch.setattr(grid, "LATEST_RUNS", 1)
    (row,) = grid_of(story.tell(". X . . ? . . o . X")).rows
    assert row.cells == [Cell.HIT, Cell.UNREAD, Cell.PASSED, Cell.HIT]
