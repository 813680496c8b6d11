"""One cause in full, for a terminal."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from flaketriage import times
from flaketriage.render.foreign import one_line
from flaketriage.render.screen.layout import (
    BLANK,
    INDENT,
    Lines,
    aligned,
    colour_of,
    coloured,
    fitted,
    quoted,
    short_id,
    styled,
    wrapped,
)
from flaketriage.render.wording import overview
from flaketriage.render.wording.causes import how_often, roaming, sparkline
from flaketriage.triage.report import Detail
from flaketriage.words import counted

MOST_ROWS = 8
TIMELINE_BINS = 30
MARGIN = "  "


def detail_lines(detail: Detail, width: int) -> Lines:
    """Lay out one cause with its evidence."""
    cause = detail.cause
    room = width - len(MARGIN)
    yield styled((f"{cause.fingerprint}  ", "cyan"), (one_line(cause.title), "bold"))
    place = f" · {detail.repo.name} · {overview.period(detail.window, detail.now)}"
    yield styled(coloured(cause.verdict), f" · {cause.status} · ", coloured(cause.category), place)
    yield from _section("Why", _reasons(cause.reasons, room))
    yield from _section("When", _when(detail, room))
    yield from _section("Jobs", _jobs(detail))
    yield from _section("Tests", _tests(detail, room))
    yield from _section("Latest excerpt", quoted(cause.example.excerpt, 0, room))
    yield from _section("Seen with", _companions(detail, room))
    yield from _section("Links", map(styled, cause.links))
    yield from _section("Fingerprint from", _parts(detail))
    yield from _section("Also matching", _other_matches(detail))


def _section(heading: str, lines: Iterable[Text]) -> Lines:
    content = list(lines)
    if not content:
        return
    yield BLANK
    yield styled((heading, "bold"))
    for each in content:
        yield Text.assemble(MARGIN, each)


def _reasons(reasons: Sequence[str], width: int) -> Lines:
    for reason in reasons:
        yield from wrapped(reason, width, bullet="- ")


def _when(detail: Detail, width: int) -> Lines:
    cause, window = detail.cause, detail.window
    bars = sparkline(cause, window, TIMELINE_BINS, empty="·")
    since, until = times.day(window.since), times.day(window.until)
    yield styled((f"{since} ", "dim"), (bars, colour_of(cause.category)), (f" {until}", "dim"))
    yield from wrapped(how_often(cause), width)
    yield styled(f"first seen {times.day(cause.first_seen)}, last {times.ago(cause.last_seen, window.until)}")


def _jobs(detail: Detail) -> Lines:
    if detail.cause.opportunities is None:
        return _counts([(f"{hit:,}", job) for job, hit, _ in detail.by_job if hit])
    return _counts([(f"{hit:,} of {chances:,}", job) for job, hit, chances in detail.by_job])


def _tests(detail: Detail, width: int) -> Lines:
    yield from _counts([(f"{count:,}", test) for test, count in detail.cause.tests.most_common()])
    yield from wrapped(roaming(detail), width)


def _counts(rows: Sequence[tuple[str, str]]) -> Lines:
    yield from aligned([(Text(count), Text(one_line(name))) for count, name in rows[:MOST_ROWS]], ("right", "left"))
    if len(rows) > MOST_ROWS:
        yield styled((f"and {len(rows) - MOST_ROWS:,} more", "dim"))


def _companions(detail: Detail, width: int) -> Lines:
    for each in detail.companions:
        note = f" ({each.role}, {counted(each.jobs, 'job')})"
        yield styled(short_id(each.fingerprint), fitted(each.title, width - INDENT - len(note)), (note, "dim"))


def _parts(detail: Detail) -> list[Text]:
    rows = [(Text(name, "dim"), Text(one_line(value))) for name, value in detail.cause.example.parts]
    return aligned(rows, ("left", "left"))


def _other_matches(detail: Detail) -> Lines:
    for each in detail.other_matches[:MOST_ROWS]:
        yield styled(short_id(each.fingerprint), one_line(each.title))
