"""The report and its news, as Markdown for an issue."""

from collections.abc import Sequence

from flaketriage import times
from flaketriage.render.markdown import marker
from flaketriage.render.markdown import markup as md
from flaketriage.render.wording import overview, ranking
from flaketriage.render.wording.causes import reruns_passed, runs_hit, sparkline, where
from flaketriage.render.wording.findings import SHORT_ID, headline, joined
from flaketriage.triage.causes import Cause
from flaketriage.triage.news import Item
from flaketriage.triage.report import Report
from flaketriage.words import clipped, counted, listed

MOST_NEWS = 10
_ROOM_FOR_FOOTER = 1000
_ROOM_FOR_SEPARATORS = 8  # around one entry


def report_markdown(report: Report, fresh: Sequence[Item] = (), first_line: str = "", *, unfolded: bool = False) -> str:
    """Return the report. It fits in an issue, by dropping whole entries from the bottom of the ranking."""
    top = md.paragraphs(first_line, *_header(report))
    if fresh:
        top = md.paragraphs(top, "### News", _news_items(fresh))
    wanted = [cause for cause in report.causes if unfolded or cause.needs_attention]
    hidden = [cause for cause in report.causes if not unfolded and not cause.needs_attention]
    rows, details = _entries(wanted, report, room=md.LONGEST_BODY - md.size(top) - _ROOM_FOR_FOOTER)
    return md.paragraphs(top, _table(rows, report), *details, *_footer(len(wanted) - len(rows), hidden)) + "\n"


def news_markdown(items: Sequence[Item], report_url: str) -> str:
    """Return the short comment that notifies people of news."""
    first_line = marker.marker_line(marker.NEWS, marker.Announcements(0, [item.keys[0] for item in items]))
    pointer = f"The ranking is in {md.link('the report', report_url)}."
    return md.paragraphs(first_line, _news_items(items), pointer) + "\n"


def _header(report: Report) -> list[str]:
    facts = overview.scope(report)
    if fetched_at := report.coverage.fetched_at:  # an issue is read days later, so never "2 h ago"
        facts.append(f"fetched {times.iso(fetched_at)[:16].replace('T', ' ')} UTC")
    caveats = "\n".join(f"> {md.prose(each)}" for each in overview.caveats(report))
    return [f"## CI failures in {md.prose(report.repo.name)}", joined(*facts), caveats]


def _entries(causes: Sequence[Cause], report: Report, room: int) -> tuple[list[list[str]], list[str]]:
    rows, details = [], []
    for cause in causes:
        row, detail = _row(cause, report), _details(cause)
        room -= md.size(" | ".join(row) + detail) + _ROOM_FOR_SEPARATORS
        if room < 0:
            break
        rows.append(row)
        details.append(detail)
    return rows, details


def _table(rows: Sequence[Sequence[str]], report: Report) -> str:
    if rows:
        return md.table(("Verdict", "Cause", "Runs:", "Re-run ok:", overview.length(report.window), "Last seen"), rows)
    return md.prose(overview.why_no_rows(report))


def _footer(dropped: int, hidden: Sequence[Cause]) -> list[str]:
    blocks = []
    if dropped:
        blocks.append(f"**{counted(dropped, 'lower-ranked cause')} did not fit** within GitHub's size limit.")
    if hidden:
        blocks.append(f"Not shown: {ranking.not_shown(hidden)}.")
    return [*blocks, "<sub>Evidence: `flaketriage show ID`. Decisions: `flaketriage mark ID fixed`, or `muted`.</sub>"]


def _row(cause: Cause, report: Report) -> list[str]:
    about = joined(cause.fingerprint[:SHORT_ID], cause.category, md.cell(clipped(where(cause), 80)))
    return [
        _state(cause),
        f"{md.cell(cause.title)}<br><sub>{about}</sub>",
        _unbroken(runs_hit(cause)),
        _unbroken(reruns_passed(cause)),
        f"`{sparkline(cause, report.window, empty='·')}`",
        md.link(_unbroken(times.day(cause.last_seen)), next(iter(cause.links), "")),
    ]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0").replace("-", "\u2011")


def _state(cause: Cause) -> str:
    state: str = cause.verdict
    if cause.status != "active":
        state += f", {cause.status}"
    urgent = cause.verdict in ("broken", "outage") or cause.status == "returned"
    if urgent and cause.needs_attention:
        return f"**{state}**"
    return state


def _details(cause: Cause) -> str:
    facts = [md.prose(reason) for reason in cause.reasons]
    if cause.tests:
        facts.append(f"Tests: {listed([md.code(clipped(test, 150)) for test, _ in cause.tests.most_common()])}")
    if cause.links:
        days = {hit.url: times.day(hit.ended) for hit in cause.executions}
        facts.append(f"Jobs: {', '.join(md.link(days[url], url) for url in cause.links)}")
    return md.paragraphs(
        f"<details><summary>{cause.fingerprint[:SHORT_ID]} {md.html_code(cause.title)}</summary>",
        md.bullets(facts),
        md.fenced(md.shortened(cause.example.excerpt) or headline(cause.example)),
        "</details>",
    )


def _news_items(items: Sequence[Item]) -> str:
    said = [_news_item(item) for item in items[:MOST_NEWS]]
    if len(items) > MOST_NEWS:
        said.append(f"and {len(items) - MOST_NEWS:,} more")
    return md.bullets(said)


def _news_item(item: Item) -> str:
    cause = item.cause
    latest = f"last on {times.day(cause.last_seen)}"
    if cause.links:
        latest = md.link("latest job", cause.links[0])
    about = f"{cause.fingerprint[:SHORT_ID]}, {counted(len(cause.seen), 'run')}, {latest}"
    return f"**{item.what}:** {md.code(cause.title)} ({about})\n  > {md.code(clipped(headline(cause.example), 300))}"
