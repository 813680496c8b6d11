"""Stretches in which a trunk failed one job with one cause, change after change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flaketriage.model.runs import Run
from flaketriage.triage import policy
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.triage.timeline import WorkflowJob


@dataclass(frozen=True, slots=True)
class Breakage:
    """A streak of failures in one job of one trunk that chance does not explain."""

    trunk: str
    job: str
    streak: Sequence[Sighting]
    last_good: Run | None
    mended_by: Run | None

    @property
    def first_bad(self) -> Run:
        """Return the run that began the streak."""
        return self.streak[0].run

    def was_there_at(self, moment: int) -> bool:
        """Tell whether the trunk was broken at that time."""
        return self.first_bad.created <= moment and (self.mended_by is None or moment < self.mended_by.created)


def find(record: TrackRecord) -> list[Breakage]:
    """Return the cause's breakages, oldest first."""
    by_job: dict[tuple[str, WorkflowJob], list[Sighting]] = defaultdict(list)
    for sighting in record.sightings:
        if sighting.trunk:
            for job in sighting.jobs:
                by_job[sighting.trunk, job].append(sighting)
    found: list[Breakage] = []
    for (trunk, job), sightings in sorted(by_job.items()):
        if len(sightings) >= policy.DETERMINISTIC_STREAK:
            found += _TrunkJob(record, trunk, job).breakages(sightings)
    return sorted(found, key=lambda each: each.first_bad.created)


class _TrunkJob:
    """One job on one trunk, as one cause met it."""

    def __init__(self, record: TrackRecord, trunk: str, job: WorkflowJob) -> None:
        self.record, self.timeline, self.trunk, self.job = record, record.timeline, trunk, job
        self.ran = self.timeline.on_trunk(trunk, self.timeline.ran(job))
        self.passed = self.timeline.on_trunk(trunk, self.timeline.passed(job))

    def breakages(self, sightings: Sequence[Sighting]) -> Iterator[Breakage]:
        """Yield the streaks among these sightings that chance does not explain."""
        explained: set[int] = set()
        for streak in self._streaks(sightings):
            before, after = self.passed.last_before(streak[0].index), self.passed.first_after(streak[-1].index)
            # A flake that is known to pass on a re-run can also fail a few times in a row.
            if after is not None and self.record.has_proof:
                continue
            if self._is_no_chance(streak, explained):
                explained |= {each.index for each in streak}
                yield Breakage(self.trunk, self.job.name, streak, self._run(before), self._run(after))

    def _run(self, index: int | None) -> Run | None:
        if index is None:
            return None
        return self.timeline.runs[index]

    def _streaks(self, sightings: Sequence[Sighting]) -> Iterator[list[Sighting]]:
        streak: list[Sighting] = []
        for sighting in sightings:
            if streak and (sighting.proven or not self._follows(streak[-1], sighting)):
                yield streak
                streak = []
            if not sighting.proven:
                streak.append(sighting)
        if streak:
            yield streak

    def _follows(self, earlier: Sighting, later: Sighting) -> bool:
        between = self.ran.first_after(earlier.index, later.index)
        while between is not None and (between, self.job.name) in self.timeline.never_reached_tests:
            between = self.ran.first_after(between, later.index)
        return between is None and self.timeline.is_listed(self.job.workflow, earlier.index, later.index)

    def _is_no_chance(self, streak: Sequence[Sighting], explained: set[int]) -> bool:
        length, start = count_changes(streak), streak[0].index
        if self.record.is_deterministic:
            return length >= policy.DETERMINISTIC_STREAK
        if length < policy.STREAK:
            return False
        earlier = [each for each in self.record.sightings if each.index < start and each.index not in explained]
        hits = [each for each in earlier if self.job.name in each.job_names]
        # Half a sighting is added, since never having seen it in a few runs does not make its rate zero.
        rate = min(1.0, (len(hits) + 0.5) / (self.timeline.ran(self.job).count(0, start) + 1))
        return bool(rate**length * self.ran.count() < policy.UNLIKELY)
