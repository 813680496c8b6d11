"""The ranked report, for a terminal."""

import textwrap
from collections.abc import Sequence

from rich.text import Text

from flaketriage import times
from flaketriage.render.foreign import one_line
from flaketriage.render.screen.layout import (
    BLANK,
    GAP,
    INDENT,
    Lines,
    aligned,
    colour_of,
    coloured,
    fitted,
    short_id,
    styled,
    wrapped,
)
from flaketriage.render.wording import overview, ranking
from flaketriage.render.wording.causes import reruns_passed, runs_hit, sparkline, where
from flaketriage.render.wording.findings import SHORT_ID
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Report

NARROWEST_TITLE = 24
ROOMY = 100  # columns
MOST_IN_A_SECTION = 15


def report_lines(report: Report, width: int, *, unfolded: bool) -> Lines:
    """Lay out the ranked causes. Unless `unfolded`, those that need nobody are only counted."""
    yield from _header(report, width)
    sections = _sections(report.causes, unfolded=unfolded)
    shown = [cause for causes in sections.values() for cause in causes]
    if shown:
        yield from _table(report, sections, width)
    elif why := overview.why_no_rows(report):
        yield BLANK
        yield from wrapped(why, width)
    yield from _footer(report, shown, width)


def _sections(causes: Sequence[Cause], *, unfolded: bool) -> dict[str, list[Cause]]:
    if unfolded:
        return ranking.in_sections(causes)
    sections = ranking.in_sections([cause for cause in causes if cause.needs_attention])
    return {heading: members[:MOST_IN_A_SECTION] for heading, members in sections.items()}


def _header(report: Report, width: int) -> Lines:
    facts = overview.scope(report)
    if report.coverage.fetched_at:
        facts.append(f"fetched {times.ago(report.coverage.fetched_at, report.now)}")
    row = styled((report.repo.name, "bold"))
    for fact in facts:
        if len(row) + len(f" · {fact}") <= width:
            row.append(f" · {fact}")
        else:
            yield row
            row = styled(fact)
    yield row
    for caveat in overview.caveats(report):
        yield from wrapped(caveat, width, style="yellow")


def _footer(report: Report, shown: Sequence[Cause], width: int) -> Lines:
    ids = {cause.fingerprint for cause in shown}
    hidden = [cause for cause in report.causes if cause.fingerprint not in ids]
    if report.causes:
        yield BLANK
    if hidden:
        yield from wrapped(f"Not shown: {ranking.not_shown(hidden)} (--all)", width, style="dim")
    if shown:
        yield styled((f"Next: flaketriage show {shown[0].fingerprint[:SHORT_ID]}", "dim"))


def _table(report: Report, sections: dict[str, list[Cause]], width: int) -> Lines:
    """Only the figures are a grid: a cause's second line runs beneath them all, and rich has no spanning cells."""
    shown = [cause for causes in sections.values() for cause in causes]
    heads = [Text(head, "dim") for head in ("runs", "re-run ok", overview.length(report.window), "last")]
    rows = [heads, *(_figures(cause, report, width) for cause in shown)]
    head_line, *figures = aligned(rows, ("right", "right", "left", "left"))
    room = width - INDENT - GAP - max(len(each) for each in [head_line, *figures])
    title_width = max(NARROWEST_TITLE, min(room, max(Text(cause.title).cell_len for cause in shown)))
    figures_of = dict(zip((cause.fingerprint for cause in shown), figures, strict=True))
    for heading, causes in sections.items():
        yield BLANK
        if causes[0] is shown[0]:
            yield _beside(styled((heading, "bold")), head_line, title_width)
        else:
            yield styled((heading, "bold"))
        for cause in causes:
            yield from _title(cause, figures_of[cause.fingerprint], title_width, width)
            yield _facts(cause, width)


def _figures(cause: Cause, report: Report, width: int) -> list[Text]:
    runs = runs_hit(cause)
    if width < ROOMY:
        runs = runs.replace(" ", "")
    return [
        Text(runs),
        Text(reruns_passed(cause)),
        Text(sparkline(cause, report.window), colour_of(cause.category)),
        Text(times.ago(cause.last_seen, report.window.until)),
    ]


def _beside(left: Text, figures: Text, title_width: int) -> Text:
    left.truncate(INDENT + title_width, pad=True)
    return Text.assemble(left, " " * GAP, figures)


def _title(cause: Cause, figures: Text, title_width: int, width: int) -> Lines:
    title = one_line(cause.title)
    start, *more = textwrap.wrap(title, title_width, break_on_hyphens=False) or [""]
    yield _beside(styled(short_id(cause.fingerprint), start), figures, title_width)
    if more:
        yield styled(" " * INDENT, fitted(title.removeprefix(start), width - INDENT))


def _facts(cause: Cause, width: int) -> Text:
    facts: list[str] = []
    if cause.status != "active" and cause.verdict not in ("change", "noise"):  # its heading gives only the status
        facts.append(cause.verdict)
    if cause.mark:
        facts.append(cause.status)
    said = "".join(f" · {fact}" for fact in [*facts, where(cause)] if fact)
    if not said:
        return styled(" " * INDENT, coloured(cause.category))
    room = width - INDENT - len(cause.category) - 1
    return styled(" " * INDENT, coloured(cause.category), " ", (fitted(said, room), "dim"))
