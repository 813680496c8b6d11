"""Spells of a few hours in which one cause hit several changes."""

from collections import Counter
from collections.abc import Sequence

from flaketriage.triage import policy
from flaketriage.triage.sightings import Sighting


def simultaneous(sightings: Sequence[Sighting]) -> list[Sequence[Sighting]]:
    """Return each spell in which the sightings came from several changes, oldest first."""
    in_order = sorted(sightings, key=lambda each: each.started)
    spells: list[Sequence[Sighting]] = []
    start = end = 0
    changes: Counter[str] = Counter()
    while start < len(in_order):
        began = in_order[start].started
        while end < len(in_order) and in_order[end].started <= began + policy.BURST_SPAN:
            changes[in_order[end].change] += 1
            end += 1
        if len(changes) >= policy.BURST_CHANGES:
            while end < len(in_order) and in_order[end].started <= began + policy.BURST_SPAN + policy.BURST_TAIL:
                end += 1
            spells.append(in_order[start:end])
            start, changes = end, Counter()
        else:
            _forget(changes, in_order[start].change)
            start += 1
    return spells


def _forget(changes: Counter[str], change: str) -> None:
    changes[change] -= 1
    if not changes[change]:
        del changes[change]
