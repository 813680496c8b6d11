"""What is worth a notification."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from flaketriage.model.ids import digest
from flaketriage.triage.causes import Cause


class Item(NamedTuple):
    """One piece of news."""

    cause: Cause
    what: str
    keys: Sequence[str]  # today's first, then those that it had under its former ids


def notable(causes: Sequence[Cause]) -> list[Item]:
    """Return everything that would be news to someone who knew nothing, in rank order."""
    items = []
    for cause in causes:
        if event := _event(cause):
            items.append(Item(cause, event[0], [digest(f"{each} {event}")[:8] for each in cause.ids]))
    return items


def fresh(items: Sequence[Item], announced: Collection[str], since: int) -> list[Item]:
    """Return the items that are not yet announced, and whose sightings are new, not just newly fetched."""
    unannounced = [item for item in items if set(item.keys).isdisjoint(announced)]
    return [item for item in unannounced if _latest(item.cause) > since]


def _event(cause: Cause) -> tuple[str, object] | None:
    """Return what happened, and what would make a second time a second event. Both go into posted keys."""
    if cause.status == "returned" and cause.mark:
        return "Returned", cause.mark.at
    judgement = cause.judgement
    # A quarantine is for a flake. That it has become a breakage is news all the same.
    hidden = cause.status == "quarantined" and not all(each.mended_by for each in judgement.breakages)
    if judgement.rests_on_breakages and (cause.status == "active" or hidden):
        mends = [each.mended_by.commit for each in judgement.breakages if each.mended_by]
        return judgement.verdict.news, mends[-1:]
    if cause.status == "active" and judgement.verdict.news:
        return judgement.verdict.news, None
    return None


def _latest(cause: Cause) -> int:
    return max(max(each.ended, each.passed_at or 0) for each in cause.executions)
