"""The failing tests, for a terminal."""

from rich.text import Text

from flaketriage.render.foreign import one_line
from flaketriage.render.screen.layout import BLANK, GAP, LEAST_ROOM, Lines, aligned, styled, wrapped
from flaketriage.render.screen.overview import opening_lines
from flaketriage.render.wording import by_test
from flaketriage.render.wording.findings import SHORT_ID
from flaketriage.triage.by_test import FailingTest
from flaketriage.triage.report import Report
from flaketriage.words import counted

MOST_TESTS = 30
MOST_CAUSES = 2  # named beside one test


def by_test_lines(report: Report, width: int, *, unfolded: bool) -> Lines:
    """Lay out the tests, the flakiest first. Unless `unfolded`, only the first few."""
    yield from opening_lines(report, width)
    tests = report.tests
    if not unfolded:
        tests = tests[:MOST_TESTS]
    if tests:
        yield BLANK
        yield from _table(tests, width)
        yield BLANK
        if hidden := len(report.tests) - len(tests):
            yield styled((f"Not shown: {counted(hidden, 'more test')} (--all)", "dim"))
        yield styled((f"Next: flaketriage show {next(iter(tests[0].causes))[:SHORT_ID]}", "dim"))
    elif why := by_test.why_no_tests(report):
        yield BLANK
        yield from wrapped(why, width)


def _table(tests: list[FailingTest], width: int) -> Lines:
    heads = [Text(head, "dim") for head in by_test.HEADS]
    rows = [[Text(count) for count in by_test.counts(test)] for test in tests]
    head_line, *figures = aligned([heads, *rows], ("right", "right"))
    margin = max(len(each) for each in [head_line, *figures]) + GAP
    room = max(LEAST_ROOM, width - margin)
    yield _padded(head_line, margin) + Text("test, and its causes", "dim")
    for test, counts in zip(tests, figures, strict=True):
        yield _padded(counts, margin) + styled((_end_of(test.name, room), "bold"))
        yield from _causes(test, margin, room)


def _padded(counts: Text, margin: int) -> Text:
    return counts + " " * (margin - len(counts))


def _end_of(name: str, room: int) -> str:
    """A test's own name comes last in its id."""
    name = one_line(name)
    if len(name) <= room:
        return name
    return "…" + name[1 - room :]


def _causes(test: FailingTest, margin: int, room: int) -> Lines:
    for cause in list(test.causes.values())[:MOST_CAUSES]:
        line = styled((cause.fingerprint[:SHORT_ID], "cyan"), (f" {cause.verdict}: {one_line(cause.title)}", "dim"))
        line.truncate(room, overflow="ellipsis")
        yield Text(" " * margin) + line
    if len(test.causes) > MOST_CAUSES:
        yield styled(" " * margin, (f"and {len(test.causes) - MOST_CAUSES:,} more", "dim"))
