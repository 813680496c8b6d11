"""What is worth a notification."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from flaketriage.model.ids import digest
from flaketriage.triage.causes import Cause


class Item(NamedTuple):
    cause: Cause
    what: str
    keys: Sequence[str]  # today's first, then those that it had under its former ids


def notable(causes: Sequence[Cause]) -> list[Item]:
    """Everything that would be news to someone who knew nothing, in rank order."""
    items = []
    for cause in causes:
        if event := _event(cause):
            items.append(Item(cause, event[0], [digest(f"{each} {event}")[:8] for each in cause.subject.members]))
    return items


def _event(cause: Cause) -> tuple[str, object] | None:
    """What happened, and what would make a second time a second event."""
    if cause.status == "returned" and cause.mark:
        return "Returned", cause.mark.at
    if cause.status == "active" and cause.verdict == "broken":
        mends = [each.mended_by.commit for each in cause.judgement.breakages if each.mended_by]
        return "Newly broken", mends[-1:]
    return ("Newly recurring", None) if cause.status == "active" and cause.verdict == "recurring" else None


def fresh(items: Sequence[Item], announced: Collection[str], since: int) -> list[Item]:
    """Not yet announced, and with evidence that is new, not just newly fetched."""
    return [item for item in items if not any(key in announced for key in item.keys) and _latest(item.cause) > since]


def _latest(cause: Cause) -> int:
    return max(max(hit.ended, hit.passed_at or 0) for hit in cause.executions)
