"""Which causes get a row, under which heading, and what is said of the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flaketriage.model.verdicts import Kind, Status, Tier
from flaketriage.render.wording.findings import headline
from flaketriage.triage.causes import Cause, together
from flaketriage.words import counted


class Heading(NamedTuple):
    """The name of a section of the ranking, and what it means."""

    name: str
    meaning: str


_UNEXPLAINED = Heading("Unexplained", "the log gives no reason")
_BY_STATUS: dict[Status, Heading] = {
    "returned": Heading("Returned", "it was marked as fixed, and has come back"),
    "quarantined": Heading("Quarantined", "a flake that is retried until it is fixed"),
    "quiet": Heading("Quiet", "it has stopped, which does not prove a fix"),
    "fixed": Heading("Fixed", "a person marked it as fixed"),
    "muted": Heading("Muted", "a person asked not to be shown it"),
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


def in_sections(rows: Iterable[Entry]) -> dict[Heading, list[Entry]]:
    """Sort ranked rows under their headings."""
    sections: dict[Heading, list[Entry]] = {}
    for row in rows:
        sections.setdefault(heading(row.cause), []).append(row)
    return sections


def heading(cause: Cause) -> Heading:
    """Return the heading of the section that the cause belongs in."""
    if _goes_by_status(cause):
        return _BY_STATUS[cause.status]
    if cause.category == "unknown" and not _never_needs_anyone(cause):
        return _UNEXPLAINED
    return Heading(cause.judgement.verdict.heading, cause.judgement.verdict.meaning)


def short_heading(cause: Cause) -> str:
    """Return its heading in a word or two."""
    if cause.judgement.verdict.kind == "change" and not _goes_by_status(cause):
        return "Own change"
    return heading(cause).name


def standing(cause: Cause) -> str:
    """Say what the cause's heading leaves out: its verdict, or a person's decision."""
    if _goes_by_status(cause):
        return cause.verdict
    if cause.status in ("active", "quiet"):
        return ""
    return cause.status


def not_shown(rows: Iterable[Entry]) -> str:
    """Count the rows that are left out, by the reason."""
    labels = Counter(_folded_label(row.cause) for row in rows)
    return ", ".join(f"{count:,} {label}" for label, count in labels.items())


def _folded_label(cause: Cause) -> str:
    if cause.status in ("fixed", "muted"):
        return cause.status
    if cause.needs_attention:
        return f"more {cause.verdict}"
    if not cause.record.failed_anything:
        return "that failed no job"
    if _never_needs_anyone(cause):
        return cause.judgement.verdict.heading.lower()
    return _ONCE_QUIET.get(cause.judgement.verdict.kind, "quiet")


def _goes_by_status(cause: Cause) -> bool:
    return cause.status == "returned" or (cause.status != "active" and not _never_needs_anyone(cause))


def _never_needs_anyone(cause: Cause) -> bool:
    return cause.judgement.verdict.tier > Tier.AT_REST
