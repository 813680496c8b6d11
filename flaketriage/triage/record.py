"""What one cause's sightings show, before any verdict."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from flaketriage import times
from flaketriage.model.findings import Category
from flaketriage.triage import policy
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.timeline import Timeline, WorkflowJob


@dataclass
class TrackRecord:
    """One cause's sightings, oldest first, and what follows from them."""

    sightings: Sequence[Sighting]
    timeline: Timeline
    category: Category
    has_outside_symptom: bool  # of the runner, or of a network beyond the job's own machine
    failed_anything: bool

    def only(self, sightings: Sequence[Sighting]) -> "TrackRecord":
        """Return the record that the cause would have with only these sightings."""
        return replace(self, sightings=sightings)

    @cached_property
    def has_proof(self) -> bool:
        """Tell whether it ever passed on a re-run, or on a retry inside the job."""
        return any(each.proven for each in self.sightings)

    @cached_property
    def jobs(self) -> frozenset[WorkflowJob]:
        """Return the jobs that it has hit."""
        return frozenset().union(*(each.jobs for each in self.sightings))

    @cached_property
    def is_deterministic(self) -> bool:
        """Tell whether it looks as if the same code fails with it every time."""
        if self.has_proof or self.has_outside_symptom:
            return False
        repeated = [each for each in self.sightings if each.executions > 1]
        return self.category == "build" or 2 * len(repeated) > len(self.sightings)

    @cached_property
    def simultaneous(self) -> list[Sequence[Sighting]]:
        """Return the spells of a few hours in which it hit several changes."""
        spells: list[Sequence[Sighting]] = []
        start = end = 0
        changes: Counter[str] = Counter()
        in_order = sorted(self.sightings, key=lambda each: each.started)
        while start < len(in_order):
            while end < len(in_order) and in_order[end].started - in_order[start].started <= policy.BURST_SPAN:
                changes[in_order[end].change] += 1
                end += 1
            if len(changes) >= policy.BURST_CHANGES:
                spells.append(in_order[start:end])
                start, changes = end, Counter()
            else:
                oldest = in_order[start].change
                changes[oldest] -= 1
                if not changes[oldest]:
                    del changes[oldest]
                start += 1
        return spells

    @cached_property
    def bursts(self) -> list[Sequence[Sighting]]:
        """Return the spells that look like an outage."""
        if not self.has_outside_symptom and not self.has_proof:
            return []
        bursts = self.simultaneous
        if not self.has_outside_symptom:
            bursts = [spell for spell in bursts if any(each.proven for each in spell)]
        days = {burst[0].started // times.DAY for burst in bursts}
        if len(days) >= policy.BURST_DAYS_OF_A_FLAKE:
            return []
        return bursts

    @cached_property
    def outside_bursts(self) -> Sequence[Sighting]:
        """Return the sightings that belong to no burst."""
        inside = {each.index for burst in self.bursts for each in burst}
        return [each for each in self.sightings if each.index not in inside]

    @cached_property
    def episodes(self) -> int:
        """Count the episodes outside bursts. One ends when a job that it hit next passes."""
        if not self.outside_bursts:
            return 0
        count = 1
        for earlier, later in pairwise(self.outside_bursts):
            if earlier.proven or self.passes(earlier.jobs).first_after(earlier.index, later.index) is not None:
                count += 1
        return count

    def passes(self, jobs: Iterable[WorkflowJob]) -> RunSet:
        """Return the runs in which any of these jobs passed."""
        return self.timeline.in_any(map(self.timeline.passed, jobs))

    def trunk_passed_after(self, sighting: Sighting) -> bool:
        """Tell whether the sighting was on a trunk, on which a job that it hit has passed since."""
        if not sighting.trunk:
            return False
        passes = self.timeline.on_trunk(sighting.trunk, self.passes(sighting.jobs))
        return passes.first_after(sighting.index) is not None

    @cached_property
    def trunks_that_have_it(self) -> list[str]:
        """Return the trunks on which no pass has followed its latest sighting."""
        latest = {each.trunk: each for each in self.sightings if each.trunk}
        return [trunk for trunk, each in latest.items() if not each.proven and not self.trunk_passed_after(each)]
