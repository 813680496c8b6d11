"""How many chances a cause had to appear, and what its absences are worth."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from flaketriage.model.runs import Repo
from flaketriage.triage import policy
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.triage.timeline import Timeline, WorkflowJob


@dataclass(frozen=True, slots=True)
class Opportunities:
    """The runs in which a cause could have appeared."""

    runs: RunSet
    jobs_retired: bool = False  # the jobs that it hit no longer run, so these are their workflow's runs
    only_logs_read: bool = False  # it fails no job, so it cannot be seen in a log that was not read

    def count(self, span: range, sightings: Sequence[Sighting]) -> int:
        """Count those in the span. A sighting is one too, even in a job that only a later attempt reached."""
        unexpected = [each for each in sightings if each.index not in self.runs]
        return self.runs.count(span.start, span.stop) + len(unexpected)


class JobCount(NamedTuple):
    """How often a cause hit one job."""

    job: str
    runs: int
    opportunities: int


def find(record: TrackRecord) -> Opportunities:
    """Return the runs in which the cause could have appeared."""
    timeline = record.timeline
    if _fails_no_job(record):
        return Opportunities(timeline.in_any(map(timeline.log_was_read, record.jobs)), only_logs_read=True)
    if all(_is_retired(job, timeline) for job in record.jobs):
        workflows = {job.workflow for job in record.jobs}
        return Opportunities(timeline.in_any(map(timeline.ran_any_job, workflows)), jobs_retired=True)
    return Opportunities(timeline.in_any(map(timeline.ran, record.jobs)))


def _fails_no_job(record: TrackRecord) -> bool:
    return not any(each.role == "cause" for sighting in record.sightings for each in sighting.occurrences)


def _is_retired(job: WorkflowJob, timeline: Timeline) -> bool:
    recent = timeline.recent_jobs(job.workflow)
    return bool(recent) and job.name not in recent


def are_known(record: TrackRecord, sightings: Sequence[Sighting]) -> bool:
    """Tell whether all runs around the sightings are stored. Those fetched one by one were chosen for being red."""
    return all(record.timeline.is_listed(each.run.workflow, each.index, each.index) for each in sightings)


def how_to_list(repo: Repo) -> str:
    """Say what a person does to get rates."""
    if repo.github_id:
        return f"flaketriage fetch {repo.name}"
    return "list the passing jobs in runs.jsonl"


def telling_silence(record: TrackRecord, chances: Opportunities) -> int | None:
    """Count the clean runs since the last sighting, if chance does not explain so many."""
    sightings, last = record.sightings, record.sightings[-1].index
    before, clean = chances.count(range(last + 1), sightings), chances.runs.count(last + 1)
    if (before / (before + clean)) ** len(sightings) >= policy.UNLIKELY or not are_known(record, sightings[-1:]):
        return None
    gaps = [chances.runs.count(earlier.index + 1, later.index) for earlier, later in pairwise(sightings)]
    if clean < policy.QUIET_GAPS * max(gaps, default=0):
        return None
    return clean


def only_on(record: TrackRecord) -> list[str]:
    """Return the jobs that it is confined to, when a cause that could hit any of their siblings would hardly be."""
    hit = {job.name for job in record.jobs}
    siblings = {name for job in record.jobs for name in record.timeline.siblings(job)}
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
    if _fails_no_job(record):
        chances_in = timeline.log_was_read
    hits = Counter(job for each in sightings for job in each.jobs)
    counts = []
    for job in {WorkflowJob(each.workflow, name) for each in hits for name in timeline.siblings(each)}:
        chances = chances_in(job).count(span.start, span.stop)
        counts.append(JobCount(job.name, hits[job], max(hits[job], chances)))
    return sorted(counts, key=lambda each: (-each.runs, each.job))
