"""How many chances a cause had to appear, and what its absences are worth."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from flaketriage.model.config import Mark
from flaketriage.model.runs import Repo, Window
from flaketriage.triage import policy
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.triage.timeline import WorkflowJob


@dataclass(frozen=True)
class Opportunities:
    """The runs in which a cause could have appeared."""

    record: TrackRecord
    left_out: RunSet  # by a quarantine, or by a report's scope

    @cached_property
    def runs(self) -> RunSet:
        """Return the runs in which a job that it has hit passed, or failed readably."""
        return self._with_sightings(map(self.record.timeline.ran, self.record.jobs))

    @cached_property
    def reached(self) -> RunSet:
        """Return those in which the job got far enough to show it. One that died while installing is no clean run."""
        record = self.record
        return self._with_sightings(record.possible_passes(job, trunk=None) for job in record.jobs) - self.unread

    @cached_property
    def only_logs_read(self) -> bool:
        """Tell whether it fails no job, and so cannot be seen in a log that was not read."""
        return fails_no_job(self.record)

    @cached_property
    def jobs_retired(self) -> bool:
        """Tell whether the jobs that it hit no longer run, so that their workflow's runs are counted."""
        return not self.only_logs_read and all(self.record.timeline.of_job(job).is_retired for job in self.record.jobs)

    @cached_property
    def unread(self) -> RunSet:
        """Return the runs in which such a job failed, or may have, and nothing says why."""
        unread = RunSet.union(self.record.timeline.of_job(job).unread for job in self.record.jobs)
        return unread - self.record.runs - self.left_out

    def share_of_failures_read(self, start: int, stop: int | None) -> float:
        """Weigh the passes of a period. Where the failures among them went unread, they do not show it absent."""
        if self.only_logs_read:
            return 1.0
        failed = RunSet.union(runs.ran - runs.passed for runs in map(self.record.timeline.of_job, self.record.jobs))
        read = failed.count(start, stop)
        return (read + 1) / (read + self.unread.count(start, stop) + 1)

    def _with_sightings(self, of_jobs: Iterable[RunSet]) -> RunSet:
        timeline, jobs = self.record.timeline, self.record.jobs
        if self.only_logs_read:
            read = RunSet.union(map(timeline.log_was_read, jobs))
            found = read & RunSet.union(of_jobs)
        elif self.jobs_retired:
            found = RunSet.union(timeline.ran_any_job(job.workflow) for job in jobs)
        else:
            found = RunSet.union(of_jobs)
        # A sighting is one too, even in a job that only a later attempt reached.
        return (found | self.record.runs) - self.left_out


class JobCount(NamedTuple):
    """How often a cause hit one job."""

    job: str
    runs: int
    opportunities: int


def find(record: TrackRecord, mark: Mark | None = None) -> Opportunities:
    """Return the runs in which the cause could have appeared."""
    if mark is None or mark.status != "quarantined":
        return Opportunities(record, RunSet())
    # In quarantine it is retried inside its job, which then passes.
    timeline = record.timeline
    in_quarantine = timeline.as_set(timeline.span(Window(mark.at, mark.expires)))
    return Opportunities(record, in_quarantine - record.runs - RunSet.union(map(timeline.log_was_read, record.jobs)))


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


def telling_silence(chances: Opportunities, stop: int | None = None, *, weigh_unread: bool = True) -> int | None:
    """Count the clean runs between the last sighting and `stop`, if chance does not explain so many."""
    sightings = chances.record.sightings
    start = sightings[-1].index + 1
    if _is_shorter_than_a_pause(sightings, (stop or len(chances.record.timeline.runs)) - start):
        return None
    clean = chances.reached.count(start, stop)
    if clean < _silence_beyond_chance(sightings, chances, 0) or not are_known(chances.record, sightings[-1:]):
        return None
    needed = silence_needed(sightings, chances)
    if clean < needed or (weigh_unread and clean * chances.share_of_failures_read(start, stop) < needed):
        return None
    return clean


def _is_shorter_than_a_pause(sightings: Sequence[Sighting], runs_since: int) -> bool:
    """Compare them in runs of any kind. That settles it for most causes, and spares counting their opportunities."""
    indexes = [each.index for each in sightings]
    return any(later - earlier - 1 > runs_since for earlier, later in pairwise(indexes))


def silence_needed(sightings: Sequence[Sighting], chances: Opportunities, counted_from: int = 0) -> int:
    """Count the clean runs after these sightings that chance would not explain."""
    return max(_silence_beyond_chance(sightings, chances, counted_from), _silence_beyond_pauses(sightings, chances))


def _silence_beyond_chance(sightings: Sequence[Sighting], chances: Opportunities, counted_from: int) -> int:
    """Find the least m for which k sightings in n runs, and then none in m, is unlikely: (n / (n + m)) ** k."""
    runs = chances.reached.count(counted_from, sightings[-1].index + 1)
    return math.floor(runs * (math.pow(policy.UNLIKELY, -1 / len(sightings)) - 1)) + 1


def _silence_beyond_pauses(sightings: Sequence[Sighting], chances: Opportunities) -> int:
    longest = 0
    for earlier, later in sorted(pairwise(each.index for each in sightings), key=lambda pair: pair[0] - pair[1]):
        if later - earlier <= longest:  # the rest are narrower still, and counting is slow
            break
        longest = max(longest, chances.reached.count(earlier + 1, later))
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
