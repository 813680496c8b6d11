"""How CI is doing: how many runs were red, and of which kind, day by day and against the window before."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flaketriage import times
from flaketriage.model.history import JobEndings
from flaketriage.model.runs import RED_RUN, Run, Window
from flaketriage.model.verdicts import Kind
from flaketriage.triage.causes import Cause, Scope, Triage

# A red run is of the first of these among its failures, so that a flake never hides anything beside it.
KINDS: tuple[Kind, ...] = ("change", "broken", "unclear", "outage", "flake")
LONGEST_CALENDAR = 400 * times.DAY  # in a longer window, the days before the first run and after the last are left out


@dataclass(frozen=True, slots=True)
class Tally:
    """The runs of a period, and the red ones among them."""

    period: Window
    runs: int
    by_kind: Mapping[Kind, int]  # the runs whose first attempt failed or hung
    flake_seconds: int  # runner time of the jobs that flakes failed

    @property
    def red_runs(self) -> int:
        """Count the red runs of every kind."""
        return sum(self.by_kind.values())

    @property
    def flake_minutes(self) -> int:
        """Return the runner time lost to flakes."""
        return round(self.flake_seconds / times.MINUTE)


class RedRuns:
    """Sorts the red runs of one scope into kinds."""

    def __init__(self, triage: Triage, scope: Scope, judged: Sequence[Cause] = ()) -> None:
        """Causes that are `judged` already, in any window of this history, are not judged again."""
        runs, endings = triage.timeline.runs, triage.timeline.history.jobs
        indexes: Sequence[int] = triage.timeline.span(scope.window)
        if scope.is_narrow:
            indexes = [index for index in indexes if scope.holds(runs[index])]
        worst, seconds = _by_run(_all_causes(triage, scope, judged), len(runs))
        self._created = [triage.timeline.created[index] for index in indexes]
        self._kinds = [_kind(runs[index], endings[index], worst[index]) for index in indexes]
        self._seconds = [seconds[index] for index in indexes]

    def tally(self, period: Window) -> Tally:
        """Count the runs that were created in a part of the scope's window."""
        start, stop = bisect_left(self._created, period.since), bisect_right(self._created, period.until)
        kinds = Counter(self._kinds[start:stop])
        return Tally(period, stop - start, {kind: kinds[kind] for kind in KINDS}, sum(self._seconds[start:stop]))

    def days(self, window: Window) -> list[Tally]:
        """Count each UTC day of the window. The first and the last may be parts of a day."""
        if window.until - window.since > LONGEST_CALENDAR:
            created = self._created or [window.until]
            window = Window(created[0], created[-1])
        midnights = range(window.since - window.since % times.DAY, window.until + 1, times.DAY)
        return [self.tally(Window(max(at, window.since), min(at + times.DAY - 1, window.until))) for at in midnights]


def added_up(tallies: Sequence[Tally]) -> Tally:
    """Return one tally for periods that follow each other, of which there is at least one."""
    return Tally(
        Window(tallies[0].period.since, tallies[-1].period.until),
        sum(each.runs for each in tallies),
        {kind: sum(each.by_kind[kind] for each in tallies) for kind in KINDS},
        sum(each.flake_seconds for each in tallies),
    )


def _is_red(run: Run, first: JobEndings | None) -> bool:
    """Tell whether its first attempt failed or hung."""
    if run.attempt == 1 and run.conclusion == "success":  # a job that failed in it was allowed to
        return False
    if first is None:  # never opened; people re-run only what was red
        return run.attempt > 1 or run.conclusion in RED_RUN
    return bool(first.failed or first.unread) or (run.attempt == 1 and run.conclusion in RED_RUN)


def _kind(run: Run, first: JobEndings | None, worst: Kind | None) -> Kind | None:
    if not _is_red(run, first):
        return None
    if worst is None:
        return "unclear"
    if first is None or first.unread:
        return min(worst, "unclear", key=KINDS.index)
    return worst


def _all_causes(triage: Triage, scope: Scope, judged: Sequence[Cause]) -> list[Cause]:
    """Judge those that a rule ignores too, since their runs were red all the same."""
    if not triage.timeline.span(scope.window):
        return []
    known = {cause.fingerprint for cause in judged}
    return [*judged, *triage.ranked(scope, [each for each in triage.stored_causes if each.fingerprint not in known])]


def _by_run(causes: Sequence[Cause], size: int) -> tuple[list[Kind | None], list[int]]:
    """Return, for each run, the worst of what failed its first attempt, and the time of the jobs that flakes failed."""
    worst: list[Kind | None] = [None] * size
    seconds, counted_jobs = [0] * size, set()
    for kind in reversed(KINDS):
        of_kind = [cause for cause in causes if cause.judgement.verdict.kind == kind]
        for each in [each for cause in of_kind for each in cause.stored.occurrences if each.role == "cause"]:
            if each.attempt == 1:
                worst[each.run] = kind
            if kind == "flake" and each.job_id not in counted_jobs:
                counted_jobs.add(each.job_id)
                seconds[each.run] += each.ended - each.started
    return worst, seconds
