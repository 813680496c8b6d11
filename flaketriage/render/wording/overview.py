"""What is said of a whole window: how CI did in it, and how much of it was read."""

from flaketriage import times
from flaketriage.model.runs import Coverage, Window
from flaketriage.model.verdicts import Kind
from flaketriage.triage.opportunities import how_to_list
from flaketriage.triage.report import NO_FILTERS, Report
from flaketriage.triage.summary import KINDS, Tally
from flaketriage.words import counted

FEW_RUNS = 30  # a share of fewer is given with its counts
UNCLEAR_SHARE = 10  # if over a tenth of the red runs are unclear, the flakes among them could turn a trend round
KIND_PHRASES: dict[Kind, str] = {
    "change": "from the change being tested",
    "broken": "from a broken branch",
    "unclear": "unclear or not read",
    "outage": "from an outage",
    "flake": "only from flakes",
}


def period(window: Window, now: int) -> str:
    """Name the window: by its length if it ends now, else by its dates."""
    days = (window.until - window.since) / times.DAY
    ends_now = abs(now - window.until) <= times.MINUTE
    if ends_now and (days < 2 or abs(days - round(days)) <= 0.001):
        return f"last {length(window)}"
    return dates(window)


def dates(window: Window) -> str:
    """Name the window by its first and last day, for a text that is read later."""
    first, last = times.day(window.since), times.day(window.until)
    if first == last:
        return first
    return f"{first} to {last}"


def moment(at: int) -> str:
    """Write a time to the minute."""
    return f"{times.iso(at)[:16].replace('T', ' ')} UTC"


def length(window: Window) -> str:
    """Say how long the window is."""
    seconds = window.until - window.since + 1
    if seconds < 2 * times.DAY:
        return times.span(seconds)
    return f"{round(seconds / times.DAY)} days"


def percent(part: int, whole: int) -> str:
    """Write a share. It never rounds to none or to all."""
    share = 100 * part / max(1, whole)
    if 0 < share < 1:
        return f"{max(share, 0.1):.1f}%"
    if 99 < share < 100:
        return f"{min(share, 99.9):.1f}%"
    return f"{share:.0f}%"


def narrowing(report: Report) -> list[str]:
    """Name the workflow and the branch to which the counts are confined."""
    named = {"workflow": report.scope.workflow, "branch": report.scope.branch}
    return [f"{what} {name}" for what, name in named.items() if name]


def selection(report: Report) -> list[str]:
    """Name all that narrows the report: its runs, and its rows."""
    filters = report.filters
    named = {"verdict": " or ".join(filters.verdicts), "symptom": " or ".join(filters.categories), "test": filters.test}
    return [*narrowing(report), *(f"only {what} {name}" for what, name in named.items() if name)]


def red_share(report: Report) -> str:
    """Say how many runs were red, and how that has changed: the sentence that opens every report."""
    total = report.total
    if not total.runs:
        return ""
    if not report.has_shares:
        return f"{total.red_runs:,} of the {counted(total.runs, 'stored run')} were red at first try."
    share = f"{percent(total.red_runs, total.runs)} of runs were red at first try"
    counts = f"({total.red_runs:,} of {total.runs:,})"
    if change := trend(report):
        return f"{share} {counts}, {change}."
    return f"{share} {counts}."


def comparable(report: Report) -> Tally | None:
    """Return the window before, if there is a trend to show."""
    if report.previous and report.previous.runs:
        return report.previous
    return None


def comparable_in_flakes(report: Report) -> Tally | None:
    """Return the window before, if nearly every red run of both is understood."""
    before = comparable(report)
    if before and all(each.by_kind["unclear"] * UNCLEAR_SHARE <= each.red_runs for each in (before, report.total)):
        return before
    return None


def trend(report: Report) -> str:
    """Compare the share of red runs with that of the window before, where that is fair."""
    before, total = comparable(report), report.total
    if before is None:
        return ""
    was, then = percent(before.red_runs, before.runs), f"in the {length(report.window)} before"
    if before.runs < FEW_RUNS:
        then += f" ({before.red_runs} of {before.runs})"
    if was == percent(total.red_runs, total.runs):
        return f"the same as {then}"
    if before.red_runs / before.runs < total.red_runs / total.runs:
        return f"up from {was} {then}"
    return f"down from {was} {then}"


def red_kinds(total: Tally) -> str:
    """Say what made the runs red, flakes first, and what the flakes cost."""
    if not total.red_runs:
        return ""
    others = [f"{total.by_kind[kind]:,} {KIND_PHRASES[kind]}" for kind in KINDS[:-1] if total.by_kind[kind]]
    kinds = ", ".join([f"{total.by_kind['flake']:,} {KIND_PHRASES['flake']}", *others])
    if not total.flake_minutes:
        return f"Of those: {kinds}."
    return f"Of those: {kinds}. Flakes cost {counted(total.flake_minutes, 'runner minute')}."


def caveats(report: Report) -> list[str]:
    """Return the reasons why the numbers may fall short of the truth."""
    if not report.coverage.runs:
        return [f"No runs in this window. {_what_is_stored(report.stored)}"]
    if not report.total.runs:
        return [f"No run in this window is of {' and '.join(narrowing(report))}."]
    return [*_unread_runs(report), *_unread_jobs(report.coverage)]


def why_no_rows(report: Report) -> str:
    """Say why no cause has a row. That is good news only as far as the window was read and understood."""
    if not report.total.runs:
        return ""
    if report.filters._replace(limit=None) != NO_FILTERS:
        return "No cause fits these filters."
    gaps = []
    if _unexplained(report.coverage):
        gaps.append("not every failed job is explained")
    elif report.total.by_kind["unclear"] and not report.all_causes:
        gaps.append("nothing says why the red runs were red")
    if _unread_runs(report) or report.coverage.cancellations_unread or report.coverage.undecided:
        gaps.append("part of the window is not stored or not read")
    if gaps:
        return f"No known cause needs attention, but {' and '.join(gaps)}."
    if report.total.red_runs or report.all_causes:
        return "Nothing needs attention now."
    return "No job failed."


def _what_is_stored(stored: Window | None) -> str:
    if stored is None:
        return "None is stored."
    return f"Stored: {times.day(stored.since)} to {times.day(stored.until)}. Try --since all."


def _unread_runs(report: Report) -> list[str]:
    complete = report.complete
    if pending := report.coverage.runs_pending:
        said = f"Partly read: {counted(pending, 'run')} not read yet, so the causes' counts are too low."
        if report.coverage.cancellations_unread:  # another fetch would be refused too
            return [said]
        return [f"{said} Fetch again."]
    if complete is None:
        return [f"These runs were stored one by one, so there are no rates. For those: {how_to_list(report.repo)}"]
    if not report.has_passes:
        return ["No passing job is stored, so the runs that passed may be missing. List them in runs.jsonl."]
    if not report.is_covered:
        return [f"Only partly covered: every run is stored from {moment(complete.since)} to {moment(complete.until)}."]
    return []


def _unexplained(coverage: Coverage) -> int:
    return coverage.unexplained + coverage.jobs_unread


def _unread_jobs(coverage: Coverage) -> list[str]:
    notes = []
    if unexplained := _unexplained(coverage):
        notes.append(f"No cause is known for {unexplained:,} of {counted(coverage.failed_jobs, 'failed job')}.")
    if coverage.logs_missing:
        notes.append(f"{counted(coverage.logs_missing, 'log')} expired or missing.")
    if coverage.undecided:
        notes.append(f"{counted(coverage.undecided, 'job')} showed neither a failure nor a pass, and may be red.")
    if coverage.cancellations_unread:
        cancelled = counted(coverage.cancellations_unread, "cancelled job")
        notes.append(f"{cancelled} may have hung: no annotation says why. Reading those needs checks: read.")
    return notes
