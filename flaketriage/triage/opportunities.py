"""How many chances a cause had to appear, and what its absences are worth."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from flaketriage.model.config import Mark
from flaketriage.model.runs import Repo, Window
from flaketriage.triage import policy
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.triage.timeline import WorkflowJob


@dataclass(frozen=True, slots=True)
class Opportunities:
    """The runs in which a cause could have appeared."""

    runs: RunSet
    jobs_retired: bool = False  # the jobs that it hit no longer run, so these are their workflow's runs
    only_logs_read: bool = False  # it fails no job, so it cannot be seen in a log that was not read


class JobCount(NamedTuple):
    """How often a cause hit one job."""

    job: str
    runs: int
    opportunities: int


def find(record: TrackRecord, mark: Mark | None = None) -> Opportunities:
    """Return the runs in which the cause could have appeared."""
    found = _unmarked(record)
    if mark is None or mark.status != "quarantined":
        return found
    # In quarantine it is retried inside its job, which then passes.
    timeline = record.timeline
    rescued = timeline.as_set(timeline.span(Window(mark.at, mark.expires)))
    read = timeline.as_set(list(record.by_run)) | RunSet.union(map(timeline.log_was_read, record.jobs))
    return replace(found, runs=found.runs - (rescued - read))


def _unmarked(record: TrackRecord) -> Opportunities:
    timeline = record.timeline
    seen = timeline.as_set(list(record.by_run))  # one too, even in a job that only a later attempt reached
    if fails_no_job(record):
        return Opportunities(seen | RunSet.union(map(timeline.log_was_read, record.jobs)), only_logs_read=True)
    if all(timeline.of_job(job).is_retired for job in record.jobs):
        workflows = {job.workflow for job in record.jobs}
        return Opportunities(seen | RunSet.union(map(timeline.ran_any_job, workflows)), jobs_retired=True)
    return Opportunities(seen | RunSet.union(map(timeline.ran, record.jobs)))


def fails_no_job(record: TrackRecord) -> bool:
    """Tell whether the cause has only ever been noise, or passed on a retry inside its job."""
    return not any(each.role == "cause" for sighting in record.sightings for each in sighting.occurrences)


def are_known(record: TrackRecord, sightings: Sequence[Sighting]) -> bool:
    """Tell whether all runs around the sightings are stored. Those fetched one by one were chosen for being red."""
    timeline, first, last = record.timeline, sightings[0].index, sightings[-1].index
    if all(timeline.is_listed(workflow, first, last) for workflow in {job.workflow for job in record.jobs}):
        return True
    return all(timeline.is_listed(each.run.workflow, each.index, each.index) for each in sightings)


def how_to_list(repo: Repo) -> str:
    """Say what a person does to get rates."""
    if repo.github_id:
        return f"flaketriage fetch {repo.name}"
    return "list the passing jobs in runs.jsonl"


def telling_silence(record: TrackRecord, chances: Opportunities, stop: int | None = None) -> int | None:
    """Count the clean runs between the last sighting and `stop`, if chance does not explain so many."""
    clean = chances.runs.count(record.sightings[-1].index + 1, stop)
    if clean < _silence_beyond_chance(record.sightings, chances) or not are_known(record, record.sightings[-1:]):
        return None
    if clean < _silence_beyond_pauses(record.sightings, chances):
        return None
    return clean


def silence_needed(sightings: Sequence[Sighting], chances: Opportunities) -> int:
    """Count the clean runs after these sightings that would make the cause quiet."""
    return max(_silence_beyond_chance(sightings, chances), _silence_beyond_pauses(sightings, chances))


def _silence_beyond_chance(sightings: Sequence[Sighting], chances: Opportunities) -> int:
    """Find the least m for which k sightings in n runs, and then none in m, is unlikely: (n / (n + m)) ** k."""
    runs = chances.runs.count(0, sightings[-1].index + 1)
    return math.floor(runs * (math.pow(policy.UNLIKELY, -1 / len(sightings)) - 1)) + 1


def _silence_beyond_pauses(sightings: Sequence[Sighting], chances: Opportunities) -> int:
    longest = 0
    for earlier, later in pairwise(sightings):
        if later.index - earlier.index > longest:  # counting is slower than this, which it cannot exceed
            longest = max(longest, chances.runs.count(earlier.index + 1, later.index))
    return policy.QUIET_GAPS * longest


def only_on(record: TrackRecord) -> list[str]:
    """Return the jobs that it is confined to, when a cause that could hit any of their siblings would hardly be."""
    hit = {job.name for job in record.jobs}
    siblings = frozenset().union(*map(record.timeline.siblings, record.jobs))
    if hit == siblings:
        return []
    choices = math.comb(len(siblings), len(hit))
    log_chance = math.log(choices) + count_changes(record.sightings) * math.log(len(hit) / len(siblings))
    if log_chance >= math.log(policy.UNLIKELY):
        return []
    return sorted(hit)


def by_job(record: TrackRecord, sightings: Sequence[Sighting], span: range) -> list[JobCount]:
    """Count the runs hit and the opportunities of each job that it hit and each sibling, the most hit first."""
    timeline = record.timeline
    chances_in = timeline.ran
    if fails_no_job(record):
        chances_in = timeline.log_was_read
    hits = Counter(job for each in sightings for job in each.jobs)
    counts = []
    for job in {WorkflowJob(each.workflow, name) for each in hits for name in timeline.siblings(each)}:
        chances = chances_in(job).count(span.start, span.stop)
        counts.append(JobCount(job.name, hits[job], max(hits[job], chances)))
    return sorted(counts, key=lambda each: (-each.runs, each.job))
