"""The ranked report, for a terminal."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from flaketriage import times
from flaketriage.render import phrases
from flaketriage.render.foreign import one_line
from flaketriage.render.screen import BLANK, INDENT, SHORT_ID, Lines, line, short_id, word, wrapped
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Report
from flaketriage.words import clipped

NARROWEST_TITLE = 24
ROOMY = 100  # columns
MOST_IN_A_SECTION = 15


def report(whole: Report, width: int, *, unfolded: bool) -> Lines:
    yield from _header(whole, width)
    sections = phrases.in_sections([each for each in whole.causes if unfolded or not phrases.is_folded(each)])
    sections = {name: causes[: None if unfolded else MOST_IN_A_SECTION] for name, causes in sections.items()}
    shown = [cause for causes in sections.values() for cause in causes]
    if shown:
        yield from _Table(whole, shown, width).lines(sections)
    elif whole.coverage.runs:
        yield BLANK
        yield line("Nothing needs attention." if whole.causes else "No failures match." if unfolded else "No failures.")
    yield from _footer(whole, shown, width)


def _header(whole: Report, width: int) -> Lines:
    rows = [whole.repo.name]
    for fact in phrases.header(whole):
        rows[-1:] = [f"{rows[-1]} · {fact}"] if len(rows[-1]) + len(fact) + 3 <= width else [rows[-1], fact]
    yield line((whole.repo.name, "bold"), rows[0].removeprefix(whole.repo.name))
    yield from map(line, rows[1:])
    for caveat in phrases.caveats(whole):
        yield from wrapped(caveat, width, style="yellow")


def _footer(whole: Report, shown: Sequence[Cause], width: int) -> Lines:
    ids = {cause.fingerprint for cause in shown}
    hidden = [cause for cause in whole.causes if cause.fingerprint not in ids]
    yield from [BLANK] * bool(whole.causes)
    if hidden:
        yield from wrapped(f"Not shown: {phrases.folded(hidden)} (--all)", width, style="dim")
    if shown:
        yield line((f"Next: flaketriage show {shown[0].fingerprint[:SHORT_ID]}", "dim"))


class _Table:
    """Each cause has a row of figures, and under it a line that may run beneath them all."""

    def __init__(self, whole: Report, shown: Sequence[Cause], width: int) -> None:
        self.width = width
        self.heads = ("runs", "re-run ok", phrases.length(whole.window), "last")
        self.figures = {cause.fingerprint: self._figures(cause, whole) for cause in shown}
        self.sizes = [max(len(row[column]) for row in (self.heads, *self.figures.values())) for column in range(4)]
        room = width - INDENT - sum(size + 2 for size in self.sizes)
        self.title_size = max(NARROWEST_TITLE, min(room, max(cell_len(cause.title) for cause in shown)))

    def _figures(self, cause: Cause, whole: Report) -> tuple[str, ...]:
        last = times.ago(cause.last_seen, whole.window.until)
        runs = phrases.runs(cause).replace(" ", "" if self.width < ROOMY else " ")
        return runs, phrases.reruns(cause), phrases.sparkline(cause, whole.window), last

    def _cells(self, row: Sequence[str]) -> list[str]:
        runs, reruns, spark, _ = self.sizes
        return [f"  {row[0]:>{runs}}  {row[1]:>{reruns}}  ", f"{row[2]:<{spark}}", f"  {row[3]}"]

    def lines(self, sections: dict[str, list[Cause]]) -> Lines:
        for index, (name, causes) in enumerate(sections.items()):
            yield BLANK
            heads = "" if index else "".join(self._cells(self.heads))
            yield line((name.ljust(INDENT + self.title_size if heads else 0), "bold"), (heads, "dim"))
            for cause in causes:
                yield from self._row(cause)

    def _row(self, cause: Cause) -> Lines:
        first, *rest = textwrap.wrap(one_line(cause.title), self.title_size, break_on_hyphens=False) or [""]
        counts, spark, last = self._cells(self.figures[cause.fingerprint])
        yield line(
            short_id(cause.fingerprint),
            set_cell_size(first, self.title_size),
            counts,
            (spark, word(cause.category)[1]),
            last,
        )
        if rest:
            yield line(" " * INDENT, clipped(one_line(cause.title).removeprefix(first).strip(), self.width - INDENT))
        heading_says_less = cause.status != "active" and cause.verdict not in ("change", "noise")
        facts = [cause.verdict * heading_says_less, cause.status * bool(cause.mark), one_line(phrases.where(cause))]
        said = "".join(f" · {fact}" for fact in facts if fact)
        yield line(
            " " * INDENT,
            word(cause.category),
            (clipped(said, max(20, self.width - INDENT - len(cause.category))), "dim"),
        )
