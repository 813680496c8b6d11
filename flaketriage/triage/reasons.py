"""Sentences that several judgements give, in words that need no manual."""

from collections import Counter
from collections.abc import Iterable, Sequence

from flaketriage.triage.changes import sort_of
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting
from flaketriage.words import counted

_PROOF_BY_ROLE = {
    "cause": "In {} the same job passed on a re-run.",
    "retried": "In {} it passed when retried inside the job.",
    "noise": "In {} it failed nothing, but a project rule counts it.",
}


def changes(sightings: Iterable[Sighting]) -> str:
    """Say how many changes of each sort the sightings come from, as in "2 commits and 1 pull request"."""
    sorts = Counter(map(sort_of, {each.change for each in sightings}))
    *first, last = [counted(sorts[noun], noun) for noun in sorted(sorts)]
    if first:
        return f"{', '.join(first)} and {last}"
    return last


def proof(sightings: Sequence[Sighting]) -> list[str]:
    """Say how often the same code passed too."""
    runs: Counter[str] = Counter()
    for sighting in sightings:
        if sighting.proven:
            runs.update({each.role for each in sighting.occurrences if each.is_proof})
    runs["noise"] += runs["related"]
    return [said.format(counted(runs[role], "run")) for role, said in _PROOF_BY_ROLE.items() if runs[role]]


def outside_symptom(record: TrackRecord) -> list[str]:
    """Say where the symptom points, if that is away from the code."""
    if not record.has_outside_symptom:
        return []
    if record.category == "infra":
        return ["The symptom points at the runner, not at the code."]
    return ["The symptom points at the network, not at the code."]
