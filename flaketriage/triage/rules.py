"""A project's rules, applied on reading. What is stored never changes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property

from flaketriage.model.config import Rule
from flaketriage.model.findings import Category, Finding
from flaketriage.model.history import History, Occurrence
from flaketriage.model.ids import digest


@dataclass
class StoredCause:
    """A cause before it is judged: one fingerprint, or several that a rule has grouped."""

    fingerprint: str
    example: Finding
    occurrences: list[Occurrence] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # all that it answers to: today's first, then members and former ones
    name: str = ""
    forced_category: Category | None = None
    ignored: bool = False
    promoted: bool = False

    @property
    def title(self) -> str:
        """Return the name that a rule gave it, or else its own."""
        return self.name or self.example.title

    @cached_property
    def failures(self) -> list[Occurrence]:
        """Return the occurrences that failed something, or that a rule counts as if they had."""
        if self.promoted:
            return self.occurrences
        return [each for each in self.occurrences if each.role in ("cause", "retried")]

    @property
    def category(self) -> Category:
        """Return the category that a rule gave it, or else its commonest."""
        return self.forced_category or Counter([each.category for each in self.occurrences]).most_common(1)[0][0]


def apply(rules: Sequence[Rule], history: History) -> list[StoredCause]:
    """Return the history's causes as the rules name and group them, the commonest first."""
    former_ids = defaultdict(list)
    for old, new in history.former_ids.items():
        former_ids[new].append(old)
    by_id: dict[str, StoredCause] = {}
    for fingerprint in sorted(history.occurrences, key=lambda each: (-len(history.occurrences[each]), each)):
        example, occurrences = history.examples[fingerprint], history.occurrences[fingerprint]
        fitting = [rule for rule in rules if _fits(rule, example, occurrences)]
        own_id, name = _identity(fingerprint, fitting)
        cause = by_id.setdefault(own_id, StoredCause(own_id, example, ids=[own_id], name=name))
        cause.occurrences += occurrences
        cause.ids += [each for each in (fingerprint, *former_ids[fingerprint]) if each != own_id]
        _amend(cause, fitting)
    return list(by_id.values())


def matches(wanted: str, text: str) -> bool:
    """Tell whether the text holds a substring, in which `*` and `?` are wildcards.

    Case is ignored. Brackets are literal, as test ids hold them.
    """
    return fnmatchcase(text.casefold(), f"*{wanted.casefold().replace('[', '[[]')}*")


def _fits(rule: Rule, example: Finding, occurrences: Sequence[Occurrence]) -> bool:
    said = example.message
    if example.error:
        said = f"{example.error}: {said}"
    if not matches(rule.match, said):
        return False
    return not rule.test or any(matches(rule.test, each.test or "") for each in occurrences)


def _identity(fingerprint: str, fitting: Sequence[Rule]) -> tuple[str, str]:
    """Return the id and name of the first group that the rules put it in, or else its own id."""
    for rule in fitting:
        if rule.group:
            return digest(f"group={rule.group}"), rule.group
    return fingerprint, ""


def _amend(cause: StoredCause, rules: Sequence[Rule]) -> None:
    # Where two rules set the same thing, the earlier in the file wins.
    for rule in reversed(rules):
        cause.name = rule.name or cause.name
        cause.forced_category = rule.category or cause.forced_category
        cause.ignored |= rule.ignore
        cause.promoted |= rule.promote
