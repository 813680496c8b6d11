"""How many chances a cause had to appear, and what its absences are worth."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from flaketriage.model.runs import Repo
from flaketriage.triage import policy
from flaketriage.triage.sightings import Evidence, Sighting
from flaketriage.triage.timeline import Lane, Place, one


@dataclass(frozen=True, slots=True)
class Exposure:
    lane: Lane  # the runs in which it could have appeared
    retired: bool  # the jobs that it hit no longer run, so the lane is their workflow's
    hidden: bool  # it fails no job, so only logs that were read count

    def count(self, span: range, sightings: Sequence[Sighting]) -> int:
        """A sighting is a chance too, even in a job that only a later attempt reached."""
        return self.lane.count(1, span.start, span.stop) + sum(not self.lane[each.index] for each in sightings)


def of(evidence: Evidence) -> Exposure:
    timeline, places = evidence.timeline, evidence.places
    if all(hit.role != "cause" for each in evidence.sightings for hit in each.hits):
        return Exposure(timeline.log_was_read(places), retired=False, hidden=True)
    if any(job in timeline.recent_jobs(workflow) or not timeline.recent_jobs(workflow) for workflow, job in places):
        return Exposure(timeline.ran(places), retired=False, hidden=False)
    lanes = [timeline.ran_at_all(workflow) for workflow in {workflow for workflow, _ in places}]
    return Exposure(timeline.either(lanes), retired=True, hidden=False)


def is_listed(evidence: Evidence, sightings: Sequence[Sighting]) -> bool:
    """Runs fetched one by one were chosen for being red, and give no rate."""
    return all(evidence.timeline.is_listed(each.run.workflow, each.index, each.index) for each in sightings)


def how_to_list(repo: Repo) -> str:
    """What a person does to get rates."""
    return f"flaketriage fetch {repo.name}" if repo.github_id else "list the passing jobs in runs.jsonl"


def silence(evidence: Evidence, exposure: Exposure) -> int | None:
    """The number of clean runs since the last sighting, if chance does not explain so many."""
    sightings, lane = evidence.sightings, exposure.lane
    last = sightings[-1].index
    before, clean = exposure.count(range(last + 1), sightings), lane.count(1, last + 1)
    if (before / (before + clean)) ** len(sightings) >= policy.UNLIKELY or not is_listed(evidence, sightings[-1:]):
        return None
    longest_gap = max((lane.count(1, a.index + 1, b.index) for a, b in pairwise(sightings)), default=0)
    return clean if clean >= policy.QUIET_GAPS * longest_gap else None


def only_on(evidence: Evidence) -> list[str]:
    """The jobs that it is confined to, when a cause that could hit any of their siblings would hardly do so."""
    hit = {job for _, job in evidence.places}
    siblings = {name for place in evidence.places for name in evidence.timeline.siblings(place)}
    trials = len({each.change for each in evidence.sightings})
    if hit == siblings:
        return []
    log_chance = math.log(math.comb(len(siblings), len(hit))) + trials * math.log(len(hit) / len(siblings))
    return sorted(hit) if log_chance < math.log(policy.UNLIKELY) else []


def by_job(evidence: Evidence, sightings: Sequence[Sighting], span: range) -> list[tuple[str, int, int]]:
    """Name, runs hit and chances for each job that it hit and each sibling of those, the most hit first."""
    timeline, hidden = evidence.timeline, of(evidence).hidden
    hits: Counter[Place] = Counter(place for each in sightings for place in each.places)
    places = {(place[0], name) for place in hits for name in timeline.siblings(place)}
    lanes = {place: timeline.log_was_read(one(place)) if hidden else timeline.ran(one(place)) for place in places}
    rows = [
        (place[1], hits[place], max(hits[place], lane.count(1, span.start, span.stop))) for place, lane in lanes.items()
    ]
    return sorted(rows, key=lambda row: (-row[1], row[0]))
