"""What is quarantined, for how long, and what can be released."""

from dataclasses import dataclass

from flaketriage import times
from flaketriage.model.config import Mark
from flaketriage.model.runs import Window
from flaketriage.triage import opportunities
from flaketriage.triage.causes import Cause, Scope, Triage
from flaketriage.triage.rules import StoredCause


@dataclass(frozen=True, slots=True)
class Quarantine:
    """One quarantine in the config, and what the history says of it."""

    id: str  # as the config has it
    mark: Mark
    cause: Cause | None  # counted over all history; None if it is not stored
    expired: bool
    releasable: bool  # the logs that were read have been free of it for longer than chance explains
    outdated: bool  # its fingerprint has changed, so `run`, which has no database, does not recognise it


def quarantines(triage: Triage, fingerprint_version: int) -> list[Quarantine]:
    """Return every quarantine, the soonest to end first. `fingerprint_version` is that of today's algorithm."""
    marks = {key: mark for key, mark in triage.marks.items() if mark.status == "quarantined"}
    stored = {known_as: each for each in triage.stored_causes for known_as in each.ids if known_as in marks}
    found = [_quarantine(triage, key, stored.get(key), fingerprint_version) for key in marks]
    return sorted(found, key=lambda each: (each.mark.expires, each.id))


def _quarantine(triage: Triage, key: str, stored: StoredCause | None, fingerprint_version: int) -> Quarantine:
    mark = triage.marks[key]
    expired = mark.expires <= triage.now
    if stored is None:
        outdated = mark.fingerprint_version != fingerprint_version
        return Quarantine(key, mark, None, expired, releasable=False, outdated=outdated)
    (cause,) = triage.ranked(Scope(Window(0, times.FOREVER)), [stored])
    releasable = opportunities.telling_silence(cause.chances) is not None
    former_ids = triage.timeline.history.former_ids
    outdated = any(each in former_ids for each in (key, *mark.also))
    return Quarantine(key, mark, cause, expired, releasable, outdated)
