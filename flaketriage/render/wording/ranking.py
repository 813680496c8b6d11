"""Which causes get a row, under which heading, and what is said of the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flaketriage.model.verdicts import Kind, Tier
from flaketriage.render.wording.findings import headline
from flaketriage.triage.causes import Cause, together
from flaketriage.words import counted

MEANINGS = {
    "Returned": "it was marked as fixed, and has come back",
    "Broken": "it fails a main branch, commit after commit",
    "Outage": "it hit many runs within hours, whatever they tested",
    "Recurring": "a flake that comes and goes",
    "Unclear": "too little is known to say",
    "One-off": "it came once, and went away",
    "Unexplained": "the log gives no reason",
    "Quiet": "it has stopped, which does not prove a fix",
    "Marked": "a person has decided about it",
    "Caused by their own change": "a pull request's own bug",
    "Noise": "error output that failed nothing",
}
_ONCE_QUIET: dict[Kind | None, str] = {"outage": "past outage", "broken": "mended"}


class Entry(NamedTuple):
    """One row of a ranking: a cause, and any others that have only ever come in the same jobs."""

    cause: Cause
    alike: Sequence[Cause]
    has_namesake: bool  # another row has the same title

    @property
    def distinction(self) -> str:
        """Return its message, if that is needed to tell it from another row."""
        if not self.has_namesake:
            return ""
        return headline(self.cause.example)

    @property
    def company(self) -> str:
        """Say how many other causes the row stands for."""
        if not self.alike:
            return ""
        return f"with {counted(len(self.alike), 'more failure')} in the same jobs"


def entries(causes: Sequence[Cause]) -> list[Entry]:
    """Return the rows for these ranked causes."""
    rows = together(causes)
    titles = Counter(first.title for first, *_ in rows)
    return [Entry(first, rest, titles[first.title] > 1) for first, *rest in rows]


def in_sections(rows: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Sort ranked rows under their headings."""
    sections: dict[str, list[Entry]] = {}
    for row in rows:
        sections.setdefault(heading(row.cause), []).append(row)
    return sections


def heading(cause: Cause) -> str:
    """Return the name of the section that the cause belongs in."""
    if cause.status == "returned":
        return "Returned"
    if _never_needs_anyone(cause):
        return cause.judgement.verdict.heading
    if cause.status == "quiet":
        return "Quiet"
    if cause.status != "active":
        return "Marked"
    if cause.category == "unknown":
        return "Unexplained"
    return cause.judgement.verdict.heading


def short_heading(cause: Cause) -> str:
    """Return its heading in a word or two."""
    if cause.judgement.verdict.kind == "change" and cause.status != "returned":
        return "Own change"
    return heading(cause)


def standing(cause: Cause) -> str:
    """Say what the cause's heading leaves out of its verdict and status."""
    facts: list[str] = []
    if cause.status != "active" and not _never_needs_anyone(cause):
        facts.append(cause.verdict)
    if cause.mark and cause.status not in ("active", "quiet", "returned"):
        facts.append(cause.status)
    return ", ".join(facts)


def not_shown(rows: Iterable[Entry]) -> str:
    """Count the rows that are left out, by the reason."""
    labels = Counter(_folded_label(row.cause) for row in rows)
    return ", ".join(f"{count:,} {label}" for label, count in labels.items())


def _folded_label(cause: Cause) -> str:
    if cause.status in ("fixed", "muted"):
        return cause.status
    if cause.needs_attention:
        return f"more {cause.verdict}"
    if _never_needs_anyone(cause):
        return cause.judgement.verdict.heading.lower()
    return _ONCE_QUIET.get(cause.judgement.verdict.kind, "quiet")


def _never_needs_anyone(cause: Cause) -> bool:
    return cause.judgement.verdict.tier > Tier.AT_REST
