"""Stretches in which a trunk failed one job with one cause, change after change."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from flaketriage.model.runs import Run
from flaketriage.triage import policy
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.triage.timeline import Timeline, WorkflowJob


@dataclass(frozen=True, slots=True)
class Breakage:
    """A streak of failures on one trunk that chance does not explain."""

    trunk: str
    streak: Sequence[Sighting]
    last_good: Run | None
    mended_by: Run | None
    relapses: int  # how often it came back after a pass or two

    @property
    def first_bad(self) -> Run:
        """Return the run that began the streak."""
        return self.streak[0].run

    def was_there_at(self, moment: int) -> bool:
        """Tell whether the trunk was broken at that time."""
        return self.first_bad.created <= moment and (self.mended_by is None or moment < self.mended_by.created)

    def explains(self, sighting: Sighting) -> bool:
        """Tell whether the sighting came while the trunk was broken, or so soon after that it may lack the mend."""
        created = sighting.run.created
        if self.mended_by is None:
            return self.was_there_at(created)
        return self.first_bad.created <= created <= self.mended_by.created + policy.STALE_MERGES


def find(record: TrackRecord) -> list[Breakage]:
    """Return the cause's breakages, oldest first. Those of several jobs at one time are one."""
    found: list[Breakage] = []
    for trunk, sightings in record.by_trunk.items():
        in_jobs: list[Breakage] = []
        for job, of_job in sorted(_by_job(sightings, record.timeline).items()):
            if len(of_job) >= policy.CERTAIN_STREAK:
                in_jobs += _TrunkJob(record, trunk, job).breakages(of_job)
        found += _joined(in_jobs)
    return sorted(found, key=lambda each: each.streak[0].index)


def _by_job(sightings: Iterable[Sighting], timeline: Timeline) -> dict[WorkflowJob, list[Sighting]]:
    """Return the sightings that left each job red, or that failed a sibling first, so that fail-fast stopped it."""
    by_job: dict[WorkflowJob, list[Sighting]] = defaultdict(list)
    stopped_the_rest = []
    for sighting in sightings:
        for job in sighting.jobs:
            if sighting.left_red(job):
                by_job[job].append(sighting)
        if _stopped_the_rest(sighting, timeline):
            stopped_the_rest.append(sighting)
    for job, of_job in by_job.items():
        if stopped := [each for each in stopped_the_rest if _is_sibling(job, each, timeline)]:
            by_job[job] = sorted([*of_job, *stopped], key=lambda each: each.index)
    return by_job


def _stopped_the_rest(sighting: Sighting, timeline: Timeline) -> bool:
    """Tell whether none of the siblings of the jobs that it hit came to an end."""
    endings = timeline.history.jobs[sighting.index]
    if sighting.proven or endings is None:
        return False
    siblings = timeline.siblings(min(sighting.jobs))
    return siblings.isdisjoint(endings.passed) and siblings & endings.names == sighting.job_names


def _is_sibling(job: WorkflowJob, sighting: Sighting, timeline: Timeline) -> bool:
    if job in sighting.jobs or job.workflow != sighting.run.workflow:
        return False
    return sighting.job_names <= timeline.siblings(job)


def _joined(breakages: Iterable[Breakage]) -> list[Breakage]:
    joined: list[Breakage] = []
    for each in sorted(breakages, key=lambda each: each.streak[0].index):
        if joined and joined[-1].was_there_at(each.first_bad.created):
            each = _overlaid(joined.pop(), each)
        joined.append(each)
    return joined


def _overlaid(earlier: Breakage, later: Breakage) -> Breakage:
    by_run = {each.index: each for each in (*earlier.streak, *later.streak)}
    mended_by = None
    if earlier.mended_by and later.mended_by:
        mended_by = max(earlier.mended_by, later.mended_by, key=lambda run: run.created)
    return Breakage(
        earlier.trunk,
        [by_run[index] for index in sorted(by_run)],
        earlier.last_good,
        mended_by,
        max(earlier.relapses, later.relapses),
    )


class _TrunkJob:
    """One job on one trunk, as one cause met it."""

    def __init__(self, record: TrackRecord, trunk: str, job: WorkflowJob) -> None:
        self.record, self.timeline, self.trunk, self.job = record, record.timeline, trunk, job
        self.possible_passes = record.possible_passes(job, trunk)

    def breakages(self, sightings: Sequence[Sighting]) -> Iterator[Breakage]:
        """Yield the streaks that chance does not explain, each with its relapses."""
        streaks = deque(self._streaks(sightings))
        explained = RunSet()
        while streaks:
            streak = streaks.popleft()
            if not self._is_broken(streak, explained):
                continue
            relapses = 0
            while streaks and self._is_relapse(streak, streaks[0]):
                streak += streaks.popleft()
                relapses += 1
            explained |= self._as_set(streak)
            last_good = self._first_pass(self.possible_passes.before(streak[0].index))
            yield Breakage(self.trunk, streak, last_good, self._mended_by(streak[-1], relapses), relapses)

    def _is_broken(self, streak: Sequence[Sighting], explained: RunSet) -> bool:
        if len(streak) < policy.CERTAIN_STREAK or self._is_outage(streak):
            return False
        # A flake that is known to pass on a re-run can also fail a few times in a row.
        if self.record.has_proof and self._mended_by(streak[-1], relapses=0):
            return False
        return self._is_no_chance(streak, explained)

    def _is_relapse(self, streak: Sequence[Sighting], later: Sequence[Sighting]) -> bool:
        """Tell whether the job failed again after a pass or two, and has failed most runs since the streak began."""
        if not self.timeline.is_listed(self.job.workflow, streak[-1].index, later[0].index):
            return False
        passes = list(self._passes(self.possible_passes.after(streak[-1].index, later[0].index)))
        ran = self.timeline.on_trunk(self.trunk, self.timeline.ran(self.job))
        fails_most = 2 * (len(streak) + len(later)) > ran.count(streak[0].index, later[-1].index + 1)
        return len(passes) < policy.PASSES_BEYOND_LUCK and fails_most

    def _streaks(self, sightings: Sequence[Sighting]) -> list[list[Sighting]]:
        streaks: list[list[Sighting]] = []
        for sighting in sightings:
            if streaks and self._follows(streaks[-1][-1], sighting):
                streaks[-1].append(sighting)
            else:
                streaks.append([sighting])
        return streaks

    def _follows(self, earlier: Sighting, later: Sighting) -> bool:
        if self._first_pass(self.possible_passes.after(earlier.index, later.index)):
            return False
        return self.timeline.is_listed(self.job.workflow, earlier.index, later.index)

    def _passes(self, indexes: Iterable[int]) -> Iterator[Run]:
        for index in indexes:
            sighting = self.record.by_run.get(index)
            if index not in self.record.left_out and not (sighting and sighting.left_red(self.job)):
                yield self.timeline.runs[index]

    def _first_pass(self, indexes: Iterable[int]) -> Run | None:
        return next(self._passes(indexes), None)

    def _mended_by(self, last: Sighting, relapses: int) -> Run | None:
        """Return the job's next pass, unless passes have been luck. If it has not run since, others speak for it."""
        passes = list(islice(self._passes(self.possible_passes.after(last.index)), policy.PASSES_BEYOND_LUCK))
        if relapses >= policy.RELAPSES_THAT_SHOW_LUCK and 0 < len(passes) < policy.PASSES_BEYOND_LUCK:
            return None
        if passes:
            return passes[0]
        index = self.record.next_pass(last, self.trunk)
        if index is None and self.timeline.of_job(self.job).is_retired:
            later = self.timeline.on_trunk(self.trunk, self.timeline.ran_any_job(self.job.workflow)).after(last.index)
            index = next((each for each in later if each not in self.record.by_run), None)
        if index is None or index == last.index:
            return None
        return self.timeline.runs[index]

    def _is_outage(self, streak: Sequence[Sighting]) -> bool:
        """Tell whether a burst holds the whole streak. A known flake's proof does not make an outage of its streak."""
        if self.record.outside_bursts and not self.record.has_outside_symptom:
            return False
        runs = {each.index for each in streak}
        return any(runs <= {each.index for each in burst} for burst in self.record.bursts)

    def _is_no_chance(self, streak: Sequence[Sighting], explained: RunSet) -> bool:
        def count_earlier(runs: RunSet) -> int:
            return (runs - explained).count(0, streak[0].index)

        length = count_changes(streak)
        if length >= policy.CERTAIN_STREAK and self.record.is_deterministic:
            return True
        on_every_leg = count_changes(filter(self.record.fails_every_leg, streak)) >= policy.CERTAIN_STREAK
        if on_every_leg and 2 * count_earlier(self._runs_on_every_leg) <= count_earlier(self.record.runs):
            return True
        if length < policy.STREAK:
            return False
        ran = self.timeline.ran(self.job)
        # Half a sighting is added, since never having seen it in a few runs does not make its rate zero.
        rate = min(1.0, (count_earlier(self._runs_hit) + 0.5) / (ran.count(0, streak[0].index) + 1))
        return bool(rate**length * self.timeline.on_trunk(self.trunk, ran).count() < policy.UNLIKELY)

    @cached_property
    def _runs_on_every_leg(self) -> RunSet:
        return self._as_set(filter(self.record.fails_every_leg, self.record.sightings))

    @cached_property
    def _runs_hit(self) -> RunSet:
        """Return the runs, on any branch, that would have carried a streak of this job on, or passed on a re-run."""
        sightings = self.record.sightings
        hit = [each for each in sightings if self.job in each.jobs]
        return self._as_set([*hit, *_by_job(sightings, self.timeline)[self.job]])

    def _as_set(self, sightings: Iterable[Sighting]) -> RunSet:
        return self.timeline.as_set([each.index for each in sightings])
