"""One cause in full, for a terminal."""

from collections.abc import Iterable

from rich.text import Text

from flaketriage import times
from flaketriage.render import phrases
from flaketriage.render.foreign import one_line
from flaketriage.render.screen import BLANK, Lines, line, quoted, short_id, word, wrapped
from flaketriage.triage.report import Detail
from flaketriage.words import clipped, counted

MOST_ROWS = 8
TIMELINE_BINS = 30


def detail(shown: Detail, width: int) -> Lines:
    cause = shown.cause
    yield line((f"{cause.fingerprint}  ", "cyan"), (one_line(cause.title), "bold"))
    place = f" · {shown.repo.name} · {phrases.period(shown.window, shown.now)}"
    yield line(word(cause.verdict), f" · {cause.status} · ", word(cause.category), place)
    yield from _section("Why", (row for reason in cause.reasons for row in wrapped(reason, width, 2, bullet="- ")))
    yield from _section("When", _when(shown, width))
    yield from _section("Jobs", _jobs(shown))
    yield from _section("Tests", _tests(shown, width))
    yield from _section("Latest excerpt", quoted(cause.example.excerpt, 2, width))
    yield from _section("Seen with", _companions(shown, width))
    yield from _section("Links", (line(f"  {url}") for url in cause.links))
    yield from _section(
        "Fingerprint from", (line((f"  {name:<11}", "dim"), value) for name, value in cause.example.parts)
    )
    others = shown.other_matches[:MOST_ROWS]
    yield from _section(
        "Also matching", (line("  ", short_id(each.fingerprint), one_line(each.title)) for each in others)
    )


def _section(name: str, rows: Iterable[Text]) -> Lines:
    if content := list(rows):
        yield from (BLANK, line((name, "bold")), *content)


def _when(shown: Detail, width: int) -> Lines:
    cause, window = shown.cause, shown.window
    bars = phrases.sparkline(cause, window, TIMELINE_BINS, empty="·")
    yield line(
        (f"  {times.day(window.since)} ", "dim"),
        (bars, word(cause.category)[1]),
        (f" {times.day(window.until)}", "dim"),
    )
    yield from wrapped(phrases.how_often(cause), width, 2)
    yield line(f"  first seen {times.day(cause.first_seen)}, last {times.ago(cause.last_seen, window.until)}")


def _jobs(shown: Detail) -> Lines:
    known = shown.cause.opportunities is not None
    rows = [
        (f"{hit:,} of {chances:,}" if known else f"{hit:,}", name)
        for name, hit, chances in shown.by_job
        if hit or known
    ]
    yield from _counts(rows)


def _tests(shown: Detail, width: int) -> Lines:
    yield from _counts([(f"{count:,}", test) for test, count in shown.cause.tests.most_common()])
    yield from wrapped(phrases.roaming(shown), width, 2)


def _counts(rows: list[tuple[str, str]]) -> Lines:
    size = max((len(count) for count, _ in rows), default=0)
    yield from (line(f"  {count:>{size}}  {one_line(name)}") for count, name in rows[:MOST_ROWS])
    if len(rows) > MOST_ROWS:
        yield line((f"  and {len(rows) - MOST_ROWS:,} more", "dim"))


def _companions(shown: Detail, width: int) -> Lines:
    for each in shown.companions:
        note = f" ({each.role}, {counted(each.jobs, 'job')})"
        yield line(
            "  ",
            short_id(each.fingerprint),
            clipped(one_line(each.title), max(20, width - 10 - len(note))),
            (note, "dim"),
        )
