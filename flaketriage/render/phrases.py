"""Wording that the terminal and Markdown share."""

import math
from collections.abc import Sequence

from flaketriage import times
from flaketriage.model import testids
from flaketriage.model.runs import Window
from flaketriage.triage.causes import FOLDED, Cause, group
from flaketriage.triage.exposure import how_to_list
from flaketriage.triage.report import Detail, Report
from flaketriage.words import counted, listed

SPARK_BINS = 10
_BARS = "▁▂▃▄▅▆▇█"
_HEADINGS = {
    "broken": "Broken",
    "outage": "Outage",
    "recurring": "Recurring",
    "one-off": "One-off",
    "unclear": "Unclear",
}


def sparkline(cause: Cause, window: Window, bins: int = SPARK_BINS, empty: str = " ") -> str:
    """Runs hit in each part of the window. A bar is one run high, unless the tallest would not fit."""
    counts = [0] * bins
    for each in cause.seen:
        counts[
            min(bins - 1, max(0, (each.run.created - window.since) * bins // max(1, window.until - window.since)))
        ] += 1
    step = max(1.0, max(counts) / len(_BARS))
    return "".join(_BARS[math.ceil(count / step) - 1] if count else empty for count in counts)


def period(window: Window, now: int) -> str:
    days = (window.until - window.since) / times.DAY
    if abs(now - window.until) > times.MINUTE or (days >= 2 and abs(days - round(days)) > 0.001):
        return f"{times.day(window.since)} to {times.day(window.until)}"
    return f"last {round(days)} days" if days >= 2 else f"last {times.span(window.until - window.since)}"


def length(window: Window) -> str:
    days = round((window.until - window.since) / times.DAY)
    return f"{days} days" if days >= 2 else times.span(window.until - window.since)


def header(report: Report) -> list[str]:
    coverage = report.coverage
    facts = [period(report.window, report.now), counted(coverage.runs, "run")]
    if coverage.failed_jobs:
        explained = coverage.failed_jobs - coverage.unexplained - coverage.jobs_unread
        facts.append(f"{explained * 100 // coverage.failed_jobs}% of failed jobs explained")
    return facts + ([f"fetched {times.ago(coverage.fetched_at, report.now)}"] if coverage.fetched_at else [])


def caveats(report: Report) -> list[str]:
    """Why the numbers may fall short of the truth."""
    coverage, window = report.coverage, report.window
    notes = []
    if not coverage.runs:
        stored = report.stored
        held = (
            f"Stored: {times.day(stored.since)} to {times.day(stored.until)}. Try --since all."
            if stored
            else "None is stored."
        )
        return [f"No runs in this window. {held}"]
    if coverage.runs_pending:
        notes.append(
            f"Partly read: {counted(coverage.runs_pending, 'run')} not read yet, so counts are too low. Fetch again."
        )
    elif coverage.complete_since is None:
        how = how_to_list(report.repo)
        notes.append(f"These runs were stored one by one, so there are no rates. For those: {how}")
    elif coverage.complete_since > window.since + (window.until - window.since) // 20:
        notes.append(f"Partly read: runs are only complete from {times.day(coverage.complete_since)}.")
    if coverage.logs_missing:
        notes.append(f"{counted(coverage.logs_missing, 'log')} expired or missing.")
    return notes


def heading(cause: Cause) -> str:
    if cause.status == "returned":
        return "Returned"
    if cause.status != "active" and cause.verdict not in ("change", "noise"):
        return "Quiet" if cause.status == "quiet" else "Marked"
    if cause.verdict in ("change", "noise"):
        return "Noise" if cause.verdict == "noise" else "Caused by their own change"
    return "Unexplained" if cause.category == "unknown" else _HEADINGS[cause.verdict]


def in_sections(causes: Sequence[Cause]) -> dict[str, list[Cause]]:
    sections: dict[str, list[Cause]] = {}
    for cause in causes:
        sections.setdefault(heading(cause), []).append(cause)
    return sections


def is_folded(cause: Cause) -> bool:
    return group(cause) >= FOLDED


def folded(causes: Sequence[Cause]) -> str:
    def label(cause: Cause) -> str:
        if cause.status in ("fixed", "muted"):
            return cause.status
        labels = {"change": "caused by their own change", "noise": "noise", "outage": "past outage", "broken": "mended"}
        return labels.get(cause.verdict, "quiet") if is_folded(cause) else f"more {cause.verdict}"

    labels = [label(cause) for cause in causes]
    return ", ".join(f"{labels.count(each):,} {each}" for each in dict.fromkeys(labels))


def runs(cause: Cause) -> str:
    return f"{len(cause.seen):,}" + (f" / {cause.opportunities:,}" if cause.opportunities is not None else "")


def reruns(cause: Cause) -> str:
    in_job = sum(hit.role == "retried" for hit in cause.executions)
    return f"{cause.retry_passes} of {cause.reruns}" if cause.reruns else f"{in_job} in job" if in_job else "–"


def where(cause: Cause) -> str:
    """The most telling thing about where it strikes."""
    if cause.verdict == "broken":
        latest = cause.judgement.breakages[-1]
        return f"{latest.trunk} from {latest.first_bad.commit[:7]}"
    if cause.only_on:
        return f"only on {listed(cause.only_on, most=2)}"
    tests = list(dict.fromkeys(testids.name(test) for test, _ in cause.tests.most_common()))
    return "" if len(tests) == 1 and tests[0] in cause.title else listed(tests, most=1)


def how_often(cause: Cause) -> str:
    count, chances = len(cause.seen), cause.opportunities
    runs_hit = f"{count:,} of {counted(chances, 'run')} ({count / chances:.1%})" if chances else counted(count, "run")
    lost = f", {counted(cause.minutes_lost, 'runner minute')} lost" if cause.minutes_lost else ""
    return f"{runs_hit}, {counted(len(cause.executions), 'job')}, {counted(cause.changes, 'change')}{lost}"


def roaming(detail: Detail) -> str:
    if detail.roams is None:
        return ""
    return "It roams between tests, so each may be a bystander." if detail.roams else "It is the same test every time."
