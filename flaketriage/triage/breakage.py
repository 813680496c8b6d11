"""Stretches in which a trunk failed one job with one cause, change after change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flaketriage.model.runs import Run
from flaketriage.triage import policy
from flaketriage.triage.sightings import Evidence, Sighting, changes
from flaketriage.triage.timeline import Lane, Place, one


@dataclass(frozen=True, slots=True)
class Breakage:
    trunk: str
    job: str
    streak: Sequence[Sighting]
    last_good: Run | None
    mended_by: Run | None

    @property
    def first_bad(self) -> Run:
        return self.streak[0].run

    def was_there_at(self, moment: int) -> bool:
        return self.first_bad.created <= moment and (self.mended_by is None or moment < self.mended_by.created)


def find(evidence: Evidence) -> list[Breakage]:
    """Oldest first."""
    by_job: dict[tuple[str, Place], list[Sighting]] = defaultdict(list)
    for sighting in evidence.sightings:
        if sighting.trunk:
            for place in sighting.places:
                by_job[sighting.trunk, place].append(sighting)
    found = [each for key in sorted(by_job) for each in _in_job(evidence, *key, by_job[key])]
    return sorted(found, key=lambda each: each.first_bad.created)


def _in_job(evidence: Evidence, trunk: str, place: Place, sightings: list[Sighting]) -> Iterator[Breakage]:
    if len(sightings) < policy.DETERMINISTIC_STREAK:
        return
    timeline = evidence.timeline
    ran = timeline.both(timeline.ran(one(place)), timeline.on_trunk(trunk))
    passed = timeline.both(timeline.passed(one(place)), timeline.on_trunk(trunk))
    explained: set[int] = set()
    for streak in _streaks(evidence, place, sightings, ran):
        before, after = passed.rfind(1, 0, streak[0].index), passed.find(1, streak[-1].index)
        # A flake that is known to pass on a re-run can also fail a few times in a row.
        if (after < 0 or not evidence.proofs) and _is_no_chance(evidence, place, streak, ran, explained):
            explained |= {each.index for each in streak}
            last_good, mended_by = (timeline.runs[index] if index >= 0 else None for index in (before, after))
            yield Breakage(trunk, place[1], streak, last_good, mended_by)


def _streaks(evidence: Evidence, place: Place, sightings: list[Sighting], ran: Lane) -> Iterator[list[Sighting]]:
    streak: list[Sighting] = []
    for sighting in sightings:
        if streak and (sighting.proven or not _follows(evidence, place, streak[-1], sighting, ran)):
            yield streak
            streak = []
        streak += [] if sighting.proven else [sighting]
    if streak:
        yield streak


def _follows(evidence: Evidence, place: Place, earlier: Sighting, later: Sighting, ran: Lane) -> bool:
    timeline = evidence.timeline
    between = ran.find(1, earlier.index + 1, later.index)
    while between >= 0 and (between, place[1]) in timeline.never_reached_tests:
        between = ran.find(1, between + 1, later.index)
    return between < 0 and timeline.is_listed(place[0], earlier.index, later.index)


def _is_no_chance(evidence: Evidence, place: Place, streak: list[Sighting], ran: Lane, explained: set[int]) -> bool:
    length, start = changes(streak), streak[0].index
    if evidence.deterministic:
        return length >= policy.DETERMINISTIC_STREAK
    if length < policy.STREAK:
        return False
    earlier = sum(
        each.index < start and each.index not in explained and place[1] in each.jobs for each in evidence.sightings
    )
    # Half a sighting is added, since never having seen it in a few runs does not make its rate zero.
    rate = min(1.0, (earlier + 0.5) / (evidence.timeline.ran(one(place)).count(1, 0, start) + 1))
    return bool(rate**length * ran.count(1) < policy.UNLIKELY)
