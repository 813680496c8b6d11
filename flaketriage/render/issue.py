"""The report and its news, as Markdown for an issue."""

from collections.abc import Sequence

from flaketriage import times
from flaketriage.render import markdown as md
from flaketriage.render import marker, phrases
from flaketriage.render.findings import headline
from flaketriage.render.marker import Marker
from flaketriage.render.screen import SHORT_ID
from flaketriage.triage.causes import Cause
from flaketriage.triage.news import Item
from flaketriage.triage.report import Report
from flaketriage.words import clipped, counted, listed

LONGEST_BODY = 65_000  # GitHub takes 65,536 characters
MOST_NEWS = 10
MOST_EXCERPT_LINES = 20
_ROOM_FOR_FOOTER = 1000


def report(whole: Report, fresh: Sequence[Item] = (), first_line: str = "", *, unfolded: bool = False) -> str:
    """It fits in an issue, by dropping whole entries from the bottom of the ranking."""
    top = md.paragraphs(first_line, *_header(whole), "### News\n\n" + _news_items(fresh) if fresh else "")
    room = LONGEST_BODY - _size(top) - _ROOM_FOR_FOOTER
    wanted = [cause for cause in whole.causes if unfolded or not phrases.is_folded(cause)]
    rows, details = [], []
    for cause in wanted:
        row, detail = _row(cause, whole), _details(cause)
        room -= _size(" | ".join(row) + detail) + 8
        if room < 0:
            break
        rows.append(row)
        details.append(detail)
    heads = ("Verdict", "Cause", "Runs:", "Re-run ok:", phrases.length(whole.window), "Last seen")
    ranking = md.table(heads, rows) if rows else "Nothing needs attention." * bool(whole.coverage.runs)
    hidden = [] if unfolded else [cause for cause in whole.causes if phrases.is_folded(cause)]
    return md.paragraphs(top, ranking, *details, *_footer(len(wanted) - len(rows), hidden)) + "\n"


def _size(text: str) -> int:
    """In UTF-16 units, which is never less than GitHub counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _header(whole: Report) -> list[str]:
    # An issue is read days later, so it gives dates and never "2 h ago".
    facts = [fact for fact in phrases.header(whole) if not fact.startswith("fetched")]
    fetched_at = whole.coverage.fetched_at
    facts += [f"fetched {times.iso(fetched_at)[:16].replace('T', ' ')} UTC"] if fetched_at else []
    caveats = "\n".join(f"> {md.prose(each)}" for each in phrases.caveats(whole))
    return [f"## CI failures in {md.prose(whole.repo.name)}", " · ".join(facts), caveats]


def _footer(dropped: int, hidden: Sequence[Cause]) -> list[str]:
    return [
        f"**{counted(dropped, 'lower-ranked cause')} did not fit** within GitHub's size limit." * bool(dropped),
        f"Not shown: {phrases.folded(hidden)}." if hidden else "",
        "<sub>Evidence: `flaketriage show ID`. Decisions: `flaketriage mark ID fixed`, or `muted`.</sub>",
    ]


def _row(cause: Cause, whole: Report) -> list[str]:
    state = cause.verdict if cause.status == "active" else f"{cause.verdict}, {cause.status}"
    urgent = cause.verdict in ("broken", "outage") or cause.status == "returned"
    where = phrases.where(cause)
    about = f"{cause.fingerprint[:SHORT_ID]} · {cause.category}" + f" · {md.cell(clipped(where, 80))}" * bool(where)
    return [
        f"**{state}**" if urgent and not phrases.is_folded(cause) else state,
        f"{md.cell(cause.title)}<br><sub>{about}</sub>",
        phrases.runs(cause).replace(" ", "\u00a0"),
        phrases.reruns(cause).replace(" ", "\u00a0"),
        f"`{phrases.sparkline(cause, whole.window, empty='·')}`",
        md.link(times.day(cause.last_seen).replace("-", "\u2011"), next(iter(cause.links), "")),
    ]


def _details(cause: Cause) -> str:
    tests = listed([md.code(clipped(test, 150)) for test, _ in cause.tests.most_common()])
    facts = [*map(md.prose, cause.reasons), *([f"Tests: {tests}"] if tests else []), *job_links(cause)]
    return md.paragraphs(
        f"<details><summary>{cause.fingerprint[:SHORT_ID]} {md.html_code(cause.title)}</summary>",
        "\n".join(f"- {fact}" for fact in facts),
        md.fenced(_shortened(cause.example.excerpt) or headline(cause.example)),
        "</details>",
    )


def _shortened(excerpt: str) -> str:
    lines = excerpt.split("\n")
    half = MOST_EXCERPT_LINES // 2
    return excerpt if len(lines) <= MOST_EXCERPT_LINES else "\n".join([*lines[:half], "…", *lines[-half:]])


def job_links(cause: Cause) -> list[str]:
    days = {hit.url: times.day(hit.ended) for hit in cause.executions}
    return [f"Jobs: {', '.join(md.link(days[url], url) for url in cause.links)}"] if cause.links else []


def _news_items(items: Sequence[Item]) -> str:
    def said(cause: Cause, what: str) -> str:
        latest = md.link("latest job", cause.links[0]) if cause.links else f"last on {times.day(cause.last_seen)}"
        about = f"{cause.fingerprint[:SHORT_ID]}, {counted(len(cause.seen), 'run')}, {latest}"
        return f"- **{what}:** {md.code(cause.title)} ({about})\n  > {md.code(clipped(headline(cause.example), 300))}"

    more = [f"- and {len(items) - MOST_NEWS:,} more"] * (len(items) > MOST_NEWS)
    return "\n".join([*(said(item.cause, item.what) for item in items[:MOST_NEWS]), *more])


def news(items: Sequence[Item], report_url: str) -> str:
    first_line = marker.write(marker.NEWS, Marker(0, [item.keys[0] for item in items]))
    return (
        md.paragraphs(first_line, _news_items(items), f"The ranking is in {md.link('the report', report_url)}.") + "\n"
    )
