"""What one cause's sightings show, before any verdict."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from flaketriage import times
from flaketriage.model.findings import Category, Finding
from flaketriage.triage import bursts, policy
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.timeline import JobRuns, Timeline, WorkflowJob

Episode = Sequence[Sighting]


@dataclass
class TrackRecord:
    """One cause's sightings, oldest first, and what follows from them."""

    sightings: Sequence[Sighting]
    timeline: Timeline
    example: Finding
    category: Category
    failed_anything: bool
    left_out: frozenset[int] = frozenset()  # runs with a sighting that does not count, and so with no pass either

    def only(self, sightings: Sequence[Sighting]) -> "TrackRecord":
        """Return the record that the cause would have with only these sightings."""
        dropped = self.by_run.keys() - {each.index for each in sightings}
        return replace(self, sightings=sightings, left_out=self.left_out | dropped)

    @cached_property
    def by_run(self) -> Mapping[int, Sighting]:
        """Return the sightings by the index of their run."""
        return {each.index: each for each in self.sightings}

    @cached_property
    def runs(self) -> RunSet:
        """Return the runs in which it was seen."""
        return self.timeline.as_set(list(self.by_run))

    @cached_property
    def by_trunk(self) -> Mapping[str, Sequence[Sighting]]:
        """Return the sightings on each trunk."""
        by_trunk = defaultdict(list)
        for each in self.sightings:
            if each.trunk:
                by_trunk[each.trunk].append(each)
        return by_trunk

    @cached_property
    def jobs(self) -> frozenset[WorkflowJob]:
        """Return the jobs that it has hit."""
        return frozenset().union(*[each.jobs for each in self.sightings])

    @cached_property
    def has_proof(self) -> bool:
        """Tell whether it ever passed on a re-run, or on a retry inside the job."""
        return any(each.proven for each in self.sightings)

    @property
    def has_outside_symptom(self) -> bool:
        """Tell whether it looks like trouble with the runner, or with a network beyond the job's own machine."""
        return self.category == "infra" or (self.category == "network" and self.example.points_outside)

    @cached_property
    def is_deterministic(self) -> bool:
        """Tell whether it looks as if the same code fails with it every time."""
        if self.has_proof or self.has_outside_symptom:
            return False
        if self.category == "build":
            return True
        repeated = [each for each in self.sightings if each.executions > 1]
        if 2 * len(repeated) <= len(self.sightings):
            return False
        return len(list(self.came_and_went())) < policy.TRUNK_EPISODES_OF_A_FLAKE

    def fails_every_leg(self, sighting: Sighting) -> bool:
        """Tell whether the sighting failed several jobs, while none that the cause has ever hit passed."""
        if len(sighting.jobs) < 2:
            return False
        return not any(sighting.index in self.timeline.passed(job) for job in self.jobs - sighting.jobs)

    @cached_property
    def simultaneous(self) -> list[Sequence[Sighting]]:
        """Return the spells of a few hours in which it hit several changes."""
        return bursts.simultaneous(self.sightings)

    @cached_property
    def bursts(self) -> list[Sequence[Sighting]]:
        """Return the spells that look like an outage."""
        if not self.has_outside_symptom and not self.has_proof:
            return []
        spells = self.simultaneous
        if not self.has_outside_symptom:
            spells = [spell for spell in spells if any(each.proven for each in spell)]
        days = {spell[0].started // times.DAY for spell in spells}
        if len(days) >= policy.BURST_DAYS_OF_A_FLAKE:
            return []
        return spells

    @cached_property
    def outside_bursts(self) -> Sequence[Sighting]:
        """Return the sightings that belong to no burst."""
        if not self.bursts:
            return self.sightings
        inside = {each.index for burst in self.bursts for each in burst}
        return [each for each in self.sightings if each.index not in inside]

    def episodes(self) -> Iterator[Episode]:
        """Yield the episodes outside bursts, oldest first. One ends when a job that it hit next passes."""
        return self._split_at_passes(self.outside_bursts, trunk=None)

    def came_and_went(self) -> Iterator[Episode]:
        """Yield the episodes on a trunk that a pass on the same trunk has ended."""
        for trunk, sightings in self.by_trunk.items():
            for episode in self._split_at_passes(sightings, trunk):
                if episode[-1] is not sightings[-1] or trunk not in self.trunks_that_have_it:
                    yield episode

    @cached_property
    def trunks_that_have_it(self) -> list[str]:
        """Return the trunks on which no pass has followed its latest sighting."""
        return [trunk for trunk, sightings in self.by_trunk.items() if self.next_pass(sightings[-1], trunk) is None]

    def next_pass(self, sighting: Sighting, trunk: str | None, stop: int | None = None) -> int | None:
        """Return the first run, from the sighting's own on, in which a job that it hit passed as far as it goes."""
        if sighting.proven:
            return sighting.index
        first = None
        for job in sighting.jobs:
            passes = self.possible_passes(job, trunk)
            index = passes.first_after(sighting.index, stop)
            while index is not None and self._goes_on_in(index, sighting):
                index = passes.first_after(index, stop)
            if index is not None:
                first = stop = index
        return first

    def _goes_on_in(self, index: int, sighting: Sighting) -> bool:
        """Tell whether one of the sighting's jobs fails with it again in that run, whatever the others do."""
        if index in self.by_run:
            return not self.by_run[index].jobs.isdisjoint(sighting.jobs)
        return index in self.left_out

    def possible_passes(self, job: WorkflowJob, trunk: str | None) -> RunSet:
        """Return the runs in which the job got far enough to show the cause. Its own sightings are among them."""
        runs = self.timeline.of_job(job)
        passes = runs.got_through_tests
        if self.example.phase == "step":
            passes = self._passes_of_step(job, runs)
        if trunk:
            return self.timeline.on_trunk(trunk, passes)
        return passes

    def _passes_of_step(self, job: WorkflowJob, runs: JobRuns) -> RunSet:
        if self.example.ci_fault == "invalid" and not runs.ever_passed.count():
            return self.timeline.ran_any_job(job.workflow)  # a workflow that cannot start has no job to pass
        if self._comes_after_tests:
            return runs.ever_passed
        return runs.got_through_tests

    @cached_property
    def _comes_after_tests(self) -> bool:
        """Tell whether it fails a step that follows the tests, and that is skipped when one of those fails."""
        for sighting in self.sightings:
            endings = self.timeline.history.jobs[sighting.index]
            if endings and sighting.job_names & endings.finished_tests:
                return True
        return False

    def _split_at_passes(self, sightings: Sequence[Sighting], trunk: str | None) -> Iterator[Episode]:
        start = 0
        for end, (earlier, later) in enumerate(pairwise(sightings), 1):
            if self.next_pass(earlier, trunk, stop=later.index + 1) is not None:
                yield sightings[start:end]
                start = end
        if sightings:
            yield sightings[start:]
