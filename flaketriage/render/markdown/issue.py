"""The report and its news, as Markdown for an issue."""

from collections.abc import Sequence

from flaketriage import times
from flaketriage.model.verdicts import Tier
from flaketriage.render.grouping import grouped
from flaketriage.render.markdown import markup as md
from flaketriage.render.markdown import stamp
from flaketriage.render.markdown.bug_report import onset_markdown, owners_fact
from flaketriage.render.wording import by_test, overview, quarantines, ranking
from flaketriage.render.wording import causes as wording
from flaketriage.render.wording.findings import SHORT_ID, headline, joined
from flaketriage.render.wording.ranking import Entry
from flaketriage.triage.by_test import FailingTest
from flaketriage.triage.causes import Cause
from flaketriage.triage.news import Item
from flaketriage.triage.report import Report
from flaketriage.words import clipped, counted, listed

MOST_NEWS = 10
MOST_QUARANTINES = 40
LONGEST_NAME = 150
_ROOM_FOR_FOOTER = 1500
_ROOM_FOR_SEPARATORS = 8  # around one entry
_WHAT_NEXT = "For the evidence: `flaketriage show ID`. To record a decision: `flaketriage mark ID fixed`, or `muted`."


def report_markdown(report: Report, fresh: Sequence[Item] = (), first_line: str = "", *, unfolded: bool = False) -> str:
    """Return the report. It fits in an issue, by dropping whole entries from the bottom of the ranking."""
    top = md.paragraphs(first_line, *_opening(report))
    if fresh:
        top = md.paragraphs(top, "### News", _news_items(fresh))
    entries = ranking.entries(report.causes)
    wanted = [each for each in entries if unfolded or each.cause.needs_attention]
    hidden = [each for each in entries if not unfolded and not each.cause.needs_attention]
    quarantined = _quarantines(report)
    rows, details = _fitted(wanted, report, room=md.LONGEST_BODY - md.size(top + quarantined) - _ROOM_FOR_FOOTER)
    table = md.prose(overview.why_no_rows(report))
    if wanted:
        table = md.table(("Verdict", "Cause", "It hit:", overview.length(report.window), "Last seen"), rows)
    footer = [_did_not_fit(len(wanted) - len(rows), "lower-ranked cause"), _not_shown(hidden)]
    return md.paragraphs(top, table, *details, *footer, quarantined, _key(wanted, report)) + "\n"


def by_test_markdown(report: Report) -> str:
    """Return the failing tests, the flakiest first. It fits in an issue, by dropping the last."""
    top = md.paragraphs(*_opening(report))
    if not report.tests:
        return md.paragraphs(top, md.prose(by_test.why_no_tests(report))) + "\n"
    heads = ("Test", *(f"{head.capitalize()}:" for head in by_test.HEADS), "Causes")
    lines = md.table(heads, [_test_row(test) for test in report.tests]).splitlines(keepends=True)
    kept = md.fitting(lines, md.LONGEST_BODY - md.size(top) - _ROOM_FOR_FOOTER)
    return md.paragraphs(top, "".join(kept).rstrip(), _did_not_fit(len(lines) - len(kept), "more test")) + "\n"


def news_markdown(items: Sequence[Item], report_url: str) -> str:
    """Return the short comment that notifies people of news."""
    keys = [item.keys[0] for item in items]
    first_line = stamp.stamp_line(stamp.NEWS, stamp.Announcements(0, keys))
    pointer = f"The ranking is in {md.link('the report', report_url)}."
    return md.paragraphs(first_line, _news_items(items), pointer) + "\n"


def _opening(report: Report) -> list[str]:
    """An issue is read days later, so it gives dates, and never "2 h ago"."""
    facts = [overview.dates(report.window), *overview.selection(report)]
    if report.coverage.fetched_at:
        facts.append(f"fetched {overview.moment(report.coverage.fetched_at)}")
    share = md.prose(overview.red_share(report))
    return [
        f"## CI failures in {md.prose(report.repo.name)}",
        joined(share and f"**{share}**", md.prose(overview.red_kinds(report.total)), by=" "),
        f"<sub>{md.prose(joined(*facts))}</sub>",
        "\n".join(f"> {md.prose(each)}" for each in overview.caveats(report)),
    ]


def _fitted(entries: Sequence[Entry], report: Report, room: int) -> tuple[list[list[str]], list[str]]:
    rows, details = [], []
    for entry in entries:
        row, detail = _row(entry, report), _details(entry, report)
        room -= md.size(" | ".join(row) + detail) + _ROOM_FOR_SEPARATORS
        if room < 0:
            break
        rows.append(row)
        details.append(detail)
    return rows, details


def _did_not_fit(count: int, noun: str) -> str:
    if not count:
        return ""
    return f"**{counted(count, noun)} did not fit** within GitHub's size limit."


def _not_shown(hidden: Sequence[Entry]) -> str:
    if not hidden:
        return ""
    return f"Not shown: {ranking.not_shown(hidden)}."


def _quarantines(report: Report) -> str:
    if not report.quarantines:
        return ""
    notices = [quarantines.notice(each, report.now) for each in report.quarantines]
    notices.sort(key=lambda notice: not notice.command)  # those that ask something come first
    said = [f"{each.id} {md.code(each.title)}: {each.sentence} {md.code(each.command)}".rstrip() for each in notices]
    return md.paragraphs(f"### {quarantines.HEADING}", f"{quarantines.MEANING}.", md.bullets(said, MOST_QUARANTINES))


def _key(entries: Sequence[Entry], report: Report) -> str:
    if not entries:
        return ""
    meanings = " ".join(f"**{name}:** {meaning}." for name, meaning in ranking.in_sections(entries))
    bars, owners = wording.sparkline_key(report.window, report.complete), ""
    if report.ownership.is_broken:
        owners = f"Owners: {md.prose(report.ownership.problem)}"
    return f"<sub>{joined(meanings, bars, owners, _WHAT_NEXT, by='<br>')}</sub>"


def _row(entry: Entry, report: Report) -> list[str]:
    cause = entry.cause
    facts = [
        cause.fingerprint[:SHORT_ID],
        cause.category,
        entry.company,
        md.cell(clipped(entry.distinction, 80)),
        wording.began(cause, report.window),
        md.cell(clipped(wording.where(cause), 80)),
        listed([md.cell(owner) for owner in report.ownership.of(cause).names], most=2),
    ]
    retries = _unbroken(wording.retries(cause))
    return [
        _state(cause),
        f"**{md.cell(cause.title)}**<br><sub>{joined(*facts)}</sub>",
        joined(_unbroken(wording.runs_hit(cause)), retries and f"<sub>{retries}</sub>", by="<br>"),
        f"`{wording.sparkline(cause, report.window, report.complete)}`",
        md.link(_unbroken(times.day(cause.last_seen)), next(iter(cause.links), "")),
    ]


def _test_row(test: FailingTest) -> list[str]:
    causes = [f"{each.fingerprint[:SHORT_ID]} {each.verdict}: {md.cell(each.title)}" for each in test.causes.values()]
    return [md.cell(clipped(test.name, LONGEST_NAME)), *map(_unbroken, by_test.counts(test)), listed(causes)]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0").replace("-", "\u2011")


def _state(cause: Cause) -> str:
    if cause.tier == Tier.URGENT or cause.status == "returned":
        return f"**{wording.state(cause)}**"
    return wording.state(cause)


def _details(entry: Entry, report: Report) -> str:
    cause = entry.cause
    days = {hit.url: times.day(hit.ended) for hit in cause.executions}
    named = {
        "Tests": listed([md.code(clipped(test, LONGEST_NAME)) for test, _ in cause.tests.most_common()]),
        "Always with": listed([md.code(each.title) for each in entry.alike], most=5),
        "In": md.code(clipped(wording.place(cause), LONGEST_NAME)),
        **owners_fact(report.ownership.of(cause)),
        "Jobs": ", ".join(md.link(days[url], url) for url in cause.links),
    }
    facts = [f"{label}: {fact}" for label, fact in named.items() if fact]
    return md.paragraphs(
        f"<details><summary>{cause.fingerprint[:SHORT_ID]} {md.html_code(cause.title)}</summary>",
        md.bullets([*map(md.prose, cause.reasons), onset_markdown(cause), *facts]),
        md.fenced(md.shortened(wording.evidence(cause))),
        "</details>",
    )


def _news_items(items: Sequence[Item]) -> str:
    said = []
    for same_news in grouped(items, lambda item: item.what):
        entries = ranking.entries([item.cause for item in same_news])
        said += [_news_item(same_news[0].what, entry) for entry in entries]
    return md.bullets(said, MOST_NEWS)


def _news_item(what: str, entry: Entry) -> str:
    cause = entry.cause
    latest = f"last on {times.day(cause.last_seen)}"
    if cause.links:
        latest = md.link("latest job", cause.links[0])
    title = joined(md.code(cause.title), entry.company, by=", ")
    about = f"{cause.fingerprint[:SHORT_ID]}, {counted(len(cause.seen), 'run')}, {latest}"
    return f"**{what}:** {title} ({about})\n  > {md.code(clipped(headline(cause.example), 300))}"
