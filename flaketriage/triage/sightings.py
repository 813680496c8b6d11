"""Where one cause was seen, and what that shows before any verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from flaketriage import times
from flaketriage.model.findings import Category, Finding
from flaketriage.model.history import Hit
from flaketriage.model.runs import Run
from flaketriage.patterns import pattern
from flaketriage.triage import policy
from flaketriage.triage.timeline import Places, Timeline

_FAR_AWAY = pattern(
    r"(?i)resolv|getaddrinfo|name or service|nodename|lookup|unknownhost|\b(?:5\d\d|429)\b|unreachable|no route"
    r"|handshake|(?:://|host[=:] ?'?|\bto )(?!localhost)[a-z][\w-]*+\.[a-z]"
)
_THIS_MACHINE = pattern(r"localhost|127\.0\.0\.1|::1\b|0\.0\.0\.0|testserver")


@dataclass(slots=True)
class Sighting:
    """All legs and attempts of one run."""

    index: int
    run: Run
    change: str
    trunk: str | None
    hits: list[Hit]
    places: Places
    executions: int
    proven: bool  # the same job passed later in this run, or did not fail at all
    started: int
    ended: int

    @property
    def jobs(self) -> set[str]:
        return {job for _, job in self.places}


def sightings_of(hits: Iterable[Hit], timeline: Timeline) -> list[Sighting]:
    by_run: dict[int, list[Hit]] = defaultdict(list)
    for hit in hits:
        by_run[hit.run].append(hit)
    return [_sighting(index, by_run[index], timeline) for index in sorted(by_run)]


def _sighting(index: int, hits: list[Hit], timeline: Timeline) -> Sighting:
    run, first = timeline.runs[index], hits[0]
    places, executions, proven, started, ended = set(), set(), False, first.started, first.ended
    for hit in hits:  # in one pass, as there can be a hundred thousand sightings
        places.add((run.workflow, hit.job))
        executions.add(hit.job_id)
        proven = proven or hit.passed_at is not None or hit.role != "cause"
        started, ended = hit.started if hit.started < started else started, hit.ended if hit.ended > ended else ended
    change, trunk = timeline.change(run), timeline.trunk(run)
    return Sighting(index, run, change, trunk, hits, frozenset(places), len(executions), proven, started, ended)


def is_external(finding: Finding, category: Category) -> bool:
    """A network or runner symptom. A test that cannot reach its own server may well have broken that server."""
    if category != "network":
        return category == "infra"
    said = f"{finding.error} {finding.message}"
    if finding.phase == "step":
        return "host" in dict(finding.parts) or not _THIS_MACHINE.search(said)
    return bool(_FAR_AWAY.search(said)) and not _THIS_MACHINE.search(said)


def changes(sightings: Iterable[Sighting]) -> int:
    return len({each.change for each in sightings})


@dataclass
class Evidence:
    """One cause's sightings, oldest first, and what follows from them."""

    sightings: Sequence[Sighting]
    category: Category
    external: bool
    timeline: Timeline

    def only(self, sightings: Sequence[Sighting]) -> "Evidence":
        return Evidence(sightings, self.category, self.external, self.timeline)

    @cached_property
    def proofs(self) -> int:
        return sum(each.proven for each in self.sightings)

    @cached_property
    def places(self) -> Places:
        return frozenset().union(*(each.places for each in self.sightings))

    @cached_property
    def deterministic(self) -> bool:
        if self.proofs or self.external:
            return False
        return self.category == "build" or 2 * sum(each.executions > 1 for each in self.sightings) > len(self.sightings)

    @cached_property
    def crowds(self) -> list[Sequence[Sighting]]:
        """Spells of some hours in which several changes were hit."""
        crowds: list[Sequence[Sighting]] = []
        start = end = 0
        seen: Counter[str] = Counter()
        in_order = sorted(self.sightings, key=lambda each: each.started)
        while start < len(in_order):
            while end < len(in_order) and in_order[end].started - in_order[start].started <= policy.BURST_SPAN:
                seen[in_order[end].change] += 1
                end += 1
            if len(seen) >= policy.BURST_CHANGES:
                crowds.append(in_order[start:end])
                start, seen = end, Counter()
            else:
                left = in_order[start].change
                seen[left] -= 1
                if not seen[left]:
                    del seen[left]
                start += 1
        return crowds

    @cached_property
    def bursts(self) -> list[Sequence[Sighting]]:
        """Crowds that look like an outage."""
        crowds = self.crowds if self.external or self.proofs else []
        bursts = [crowd for crowd in crowds if self.external or any(each.proven for each in crowd)]
        days = {burst[0].started // times.DAY for burst in bursts}
        return bursts if len(days) < policy.BURST_DAYS_OF_A_FLAKE else []

    @cached_property
    def outside_bursts(self) -> Sequence[Sighting]:
        inside = {each.index for burst in self.bursts for each in burst}
        return [each for each in self.sightings if each.index not in inside]

    @cached_property
    def episodes(self) -> int:
        """An episode ends when a job that it hit next passes."""
        ends = (
            earlier.proven or self.timeline.passed(earlier.places).find(1, earlier.index + 1, later.index) >= 0
            for earlier, later in pairwise(self.outside_bursts)
        )
        return sum(ends) + bool(self.outside_bursts)

    def next_trunk_pass(self, sighting: Sighting) -> int | None:
        if not sighting.trunk:
            return None
        passes = self.timeline.both(self.timeline.passed(sighting.places), self.timeline.on_trunk(sighting.trunk))
        index = passes.find(1, sighting.index + 1)
        return index if index >= 0 else None

    @cached_property
    def trunks_that_have_it(self) -> list[Sighting]:
        """The latest sighting on each trunk where no pass has followed."""
        latest = {each.trunk: each for each in self.sightings if each.trunk}
        return [each for each in latest.values() if not each.proven and self.next_trunk_pass(each) is None]
