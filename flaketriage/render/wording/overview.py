"""What is said of a whole window: how long it is, and how much of it was read."""

from flaketriage import times
from flaketriage.model.runs import Coverage, Window
from flaketriage.triage.opportunities import how_to_list
from flaketriage.triage.report import Report
from flaketriage.words import counted

UNLISTED_SHARE = 20  # a window that lacks under a twentieth of its length is not called partly read


def period(window: Window, now: int) -> str:
    """Name the window: by its length if it ends now, else by its dates."""
    days = (window.until - window.since) / times.DAY
    ends_now = abs(now - window.until) <= times.MINUTE
    if ends_now and (days < 2 or abs(days - round(days)) <= 0.001):
        return f"last {length(window)}"
    return f"{times.day(window.since)} to {times.day(window.until)}"


def length(window: Window) -> str:
    """Say how long the window is."""
    seconds = window.until - window.since
    if seconds < 2 * times.DAY:
        return times.span(seconds)
    return f"{round(seconds / times.DAY)} days"


def scope(report: Report) -> list[str]:
    """Return the facts about what the report rests on."""
    coverage = report.coverage
    facts = [period(report.window, report.now), counted(coverage.runs, "run")]
    if coverage.failed_jobs:
        explained = coverage.failed_jobs - coverage.unexplained - coverage.jobs_unread
        facts.append(f"{explained * 100 // coverage.failed_jobs}% of failed jobs explained")
    return facts


def caveats(report: Report) -> list[str]:
    """Return the reasons why the numbers may fall short of the truth."""
    if not report.coverage.runs:
        return [f"No runs in this window. {_what_is_stored(report.stored)}"]
    return [*_unread_runs(report), *_unread_jobs(report.coverage)]


def why_no_rows(report: Report) -> str:
    """Say why no cause has a row. That is good news only as far as the window was read and understood."""
    coverage = report.coverage
    if not coverage.runs:
        return ""
    if report.filtered:
        return "No cause fits these filters."
    gaps = []
    if unexplained := coverage.unexplained + coverage.jobs_unread:
        gaps.append(f"nothing explains {counted(unexplained, 'failed job')}")
    if _unread_runs(report) or coverage.cancellations_unread:
        gaps.append("not every run was read")
    if gaps:
        return f"No known cause needs attention, but {' and '.join(gaps)}."
    if coverage.failed_jobs or report.causes:
        return "Nothing needs attention."
    return "No job failed."


def _unread_jobs(coverage: Coverage) -> list[str]:
    notes = []
    if coverage.logs_missing:
        notes.append(f"{counted(coverage.logs_missing, 'log')} expired or missing.")
    if coverage.cancellations_unread:
        cancelled = counted(coverage.cancellations_unread, "cancelled job")
        notes.append(f"{cancelled} may have hung: annotations could not be read. The token needs `checks: read`.")
    return notes


def _what_is_stored(stored: Window | None) -> str:
    if stored is None:
        return "None is stored."
    return f"Stored: {times.day(stored.since)} to {times.day(stored.until)}. Try --since all."


def _unread_runs(report: Report) -> list[str]:
    coverage, window = report.coverage, report.window
    if coverage.runs_pending:
        pending = counted(coverage.runs_pending, "run")
        return [f"Partly read: {pending} not read yet, so counts are too low."]
    if coverage.complete_since is None:
        return [f"These runs were stored one by one, so there are no rates. For those: {how_to_list(report.repo)}"]
    if coverage.complete_since > window.since + (window.until - window.since) // UNLISTED_SHARE:
        return [f"Partly read: runs are only complete from {times.day(coverage.complete_since)}."]
    return []
