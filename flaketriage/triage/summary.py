"""How CI is doing: how many runs were red, and of which kind, day by day and against the window before."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from flaketriage import times
from flaketriage.model.history import JobEndings, Occurrence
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
        timeline = triage.timeline
        span = timeline.span(scope.window)
        indexes: Sequence[int] = span
        if scope.is_narrow:
            indexes = [index for index in span if scope.holds(timeline.runs[index])]
        known = {cause.fingerprint for cause in judged}
        others = triage.ranked(scope, [each for each in triage.stored_causes if each.fingerprint not in known])
        self._runs, self._attempts = timeline.runs, timeline.history.jobs
        self._failures = _failures_by_run([*judged, *others], span)
        self._indexes = indexes
        self._created = [self._runs[index].created for index in indexes]

    def tally(self, period: Window) -> Tally:
        """Count the runs that were created in a part of the scope's window."""
        start, stop = bisect_left(self._created, period.since), bisect_left(self._created, period.until + 1)
        kinds: Counter[Kind] = Counter()
        seconds_by_job: dict[int, int] = {}
        for index in self._indexes[start:stop]:
            failures = self._failures.get(index, ())
            if _is_red(self._runs[index], self._attempts[index]):
                kinds[_kind(self._attempts[index], failures)] += 1
            for kind, each in failures:
                if kind == "flake":
                    seconds_by_job[each.job_id] = each.ended - each.started
        return Tally(period, stop - start, {kind: kinds[kind] for kind in KINDS}, sum(seconds_by_job.values()))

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
    """Whether its first attempt failed or hung."""
    if run.attempt == 1 and run.conclusion == "success":  # a job that failed in it was allowed to
        return False
    if first is None:  # never opened; people re-run only what was red
        return run.attempt > 1 or run.conclusion in RED_RUN
    return bool(first.failed or first.unread) or (run.attempt == 1 and run.conclusion in RED_RUN)


def _failures_by_run(causes: Iterable[Cause], span: range) -> dict[int, list[tuple[Kind, Occurrence]]]:
    failures = defaultdict(list)
    for cause in causes:
        kind = cause.judgement.verdict.kind
        for each in cause.stored.occurrences:
            if kind and each.role == "cause" and each.run in span:
                failures[each.run].append((kind, each))
    return failures


def _kind(first: JobEndings | None, failures: Sequence[tuple[Kind, Occurrence]]) -> Kind:
    kinds = {kind for kind, each in failures if each.attempt == 1}
    if first is None or first.unread or not kinds:
        kinds.add("unclear")
    return min(kinds, key=KINDS.index)
