"""The lines that open a report in a terminal, by cause or by test."""

from flaketriage import times
from flaketriage.render.screen.layout import Lines, styled, wrapped
from flaketriage.render.wording import overview
from flaketriage.triage.report import Report

LONGEST_SENTENCE = 120  # columns; in a wider terminal the eye loses its line


def opening_lines(report: Report, width: int) -> Lines:
    """Say what is reported on, how CI did, and what was not read."""
    yield from _title(report, width)
    width = min(width, LONGEST_SENTENCE)
    yield from wrapped(overview.red_share(report), width, style="bold")
    yield from wrapped(overview.red_kinds(report.total), width)
    for caveat in overview.caveats(report):
        yield from wrapped(caveat, width, style="yellow")


def _title(report: Report, width: int) -> Lines:
    facts = [overview.period(report.window, report.now), *overview.selection(report)]
    if report.coverage.fetched_at:
        facts.append(f"fetched {times.ago(report.coverage.fetched_at, report.now)}")
    row = styled((report.repo.name, "bold"))
    for fact in facts:
        if len(row) + len(f" · {fact}") <= width:
            row += styled(f" · {fact}")
        else:
            yield row
            row = styled(fact)
    yield row
