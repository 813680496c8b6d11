"""Which causes get a row, under which heading, and what is said of the rest."""

from collections import Counter
from collections.abc import Sequence

from flaketriage.triage.causes import Cause

_FOLDED_LABELS = {"change": "caused by their own change", "noise": "noise", "outage": "past outage", "broken": "mended"}


def in_sections(causes: Sequence[Cause]) -> dict[str, list[Cause]]:
    """Sort ranked causes under their headings."""
    sections: dict[str, list[Cause]] = {}
    for cause in causes:
        sections.setdefault(_heading(cause), []).append(cause)
    return sections


def _heading(cause: Cause) -> str:
    if cause.status == "returned":
        return "Returned"
    if cause.verdict in ("change", "noise"):
        return cause.judgement.verdict.heading
    if cause.status == "quiet":
        return "Quiet"
    if cause.status != "active":
        return "Marked"
    if cause.category == "unknown":
        return "Unexplained"
    return cause.judgement.verdict.heading


def not_shown(causes: Sequence[Cause]) -> str:
    """Count the causes that have no row, by the reason."""
    labels = Counter(_folded_label(cause) for cause in causes)
    return ", ".join(f"{count:,} {label}" for label, count in labels.items())


def _folded_label(cause: Cause) -> str:
    if cause.status in ("fixed", "muted"):
        return cause.status
    if not cause.needs_attention:
        return _FOLDED_LABELS.get(cause.verdict, "quiet")
    return f"more {cause.verdict}"
