"""The ranked causes, for a terminal."""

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
    fitted,
    short_id,
    styled,
    wrapped,
)
from flaketriage.render.screen.overview import opening_lines
from flaketriage.render.wording import overview, quarantines, ranking
from flaketriage.render.wording.causes import (
    NO_BAR,
    SPARK_BINS,
    UNKNOWN_BAR,
    began,
    retries,
    runs_hit,
    sparkline,
    sparkline_key,
    where,
)
from flaketriage.render.wording.findings import SHORT_ID, joined
from flaketriage.render.wording.ranking import Entry, Heading
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Report
from flaketriage.words import listed

NARROWEST_TITLE = 24
ROOMY = 120  # columns, from which the time line is three times as fine
MOST_IN_A_SECTION = 15


def report_lines(report: Report, width: int, *, unfolded: bool) -> Lines:
    """Lay out the ranked causes. Unless `unfolded`, those that need nobody are only counted."""
    yield from opening_lines(report, width)
    rows = ranking.entries(report.causes)
    sections = _sections(rows, unfolded=unfolded)
    shown = [row for members in sections.values() for row in members]
    if shown:
        yield from _table(report, sections, width)
    elif why := overview.why_no_rows(report):
        yield BLANK
        yield from wrapped(why, width)
    if report.quarantines:
        yield BLANK
        yield from _quarantines(report, width)
    if rows:
        yield BLANK
        yield from _footer(report, rows, shown, width)


def _sections(rows: Sequence[Entry], *, unfolded: bool) -> dict[Heading, list[Entry]]:
    if unfolded:
        return ranking.in_sections(rows)
    sections = ranking.in_sections(row for row in rows if row.cause.needs_attention)
    return {heading: members[:MOST_IN_A_SECTION] for heading, members in sections.items()}


def _footer(report: Report, rows: Sequence[Entry], shown: Sequence[Entry], width: int) -> Lines:
    ids = {row.cause.fingerprint for row in shown}
    if shown:
        yield from wrapped(sparkline_key(report.window, report.complete, _bins(width)), width, style="dim")
    if hidden := [row for row in rows if row.cause.fingerprint not in ids]:
        yield from wrapped(f"Not shown: {ranking.not_shown(hidden)} (--all)", width, style="dim")
    if shown and report.ownership.is_broken:
        yield from wrapped(f"Owners: {report.ownership.problem}", width, style="dim")
    if shown:
        yield styled((f"Next: flaketriage show {shown[0].cause.fingerprint[:SHORT_ID]}", "dim"))


def _table(report: Report, sections: dict[Heading, list[Entry]], width: int) -> Lines:
    """Only the figures are a grid: a cause's second line runs beneath them all, and rich has no spanning cells."""
    shown = [row.cause for rows in sections.values() for row in rows]
    heads = [Text(head, "dim") for head in ("it hit", overview.length(report.window), "last seen")]
    head_line, *figures = aligned(
        [heads, *(_figures(cause, report, width) for cause in shown)], ("right", "left", "left")
    )
    room = width - INDENT - GAP - max(len(each) for each in [head_line, *figures])
    title_width = max(NARROWEST_TITLE, min(room, max(Text(cause.title).cell_len for cause in shown)))
    figures_of = dict(zip((cause.fingerprint for cause in shown), figures, strict=True))
    yield BLANK
    yield _beside(Text(), head_line, title_width)
    for number, (heading, rows) in enumerate(sections.items()):
        if number:
            yield BLANK
        yield _heading(heading, width)
        for row in rows:
            yield from _title(row.cause, figures_of[row.cause.fingerprint], title_width, width)
            yield from _facts(row, report, width)


def _heading(heading: Heading, width: int) -> Text:
    return styled((heading.name, "bold"), (fitted(f": {heading.meaning}", width - len(heading.name)), "dim"))


def _quarantines(report: Report, width: int) -> Lines:
    yield _heading(Heading(quarantines.HEADING, quarantines.MEANING), width)
    for each in report.quarantines:
        notice = quarantines.notice(each, report.now)
        yield styled(short_id(notice.id), fitted(notice.title, width - INDENT))
        yield from wrapped(notice.sentence, width, INDENT, style="dim")
        if notice.command:
            yield styled(" " * INDENT, (notice.command, "yellow"))


def _bins(width: int) -> int:
    if width >= ROOMY:
        return 3 * SPARK_BINS
    return SPARK_BINS


def _figures(cause: Cause, report: Report, width: int) -> list[Text]:
    bars = Text(sparkline(cause, report.window, report.complete, _bins(width)), colour_of(cause.category))
    bars.highlight_words([NO_BAR, UNKNOWN_BAR], "dim default")
    return [Text(runs_hit(cause)), bars, Text(times.ago(cause.last_seen, report.window.until))]


def _beside(left: Text, figures: Text, title_width: int) -> Text:
    left.truncate(INDENT + title_width, pad=True)
    return Text.assemble(left, " " * GAP, figures)


def _title(cause: Cause, figures: Text, title_width: int, width: int) -> Lines:
    title = one_line(cause.title)
    start, *more = textwrap.wrap(title, title_width, break_on_hyphens=False) or [""]
    yield _beside(styled(short_id(cause.fingerprint), start), figures, title_width)
    if more:
        yield styled(" " * INDENT, fitted(title.removeprefix(start), width - INDENT))


def _facts(row: Entry, report: Report, width: int) -> Lines:
    cause = row.cause
    facts = [cause.category, ranking.standing(cause), retries(cause), began(cause, report.window), where(cause)]
    said = joined(*facts, listed(report.ownership.of(cause).names, most=2))
    line = styled(" " * INDENT, (fitted(said, width - INDENT), "dim"))
    line.stylize(f"not dim {colour_of(cause.category)}", INDENT, INDENT + len(cause.category))
    yield line
    if row.distinction:
        yield styled(" " * INDENT, (fitted(row.distinction, width - INDENT), "dim"))
    yield from wrapped(row.company, width, INDENT, style="dim")
