"""A project's rules, applied on reading. What is stored never changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from flaketriage.model.config import Rule
from flaketriage.model.findings import Category, Finding
from flaketriage.model.history import History, Hit
from flaketriage.model.ids import digest
from flaketriage.triage import titles


@dataclass
class Subject:
    """What gets a verdict: one fingerprint, or several that a rule has grouped."""

    fingerprint: str
    example: Finding
    hits: list[Hit]
    members: list[str] = field(default_factory=list)  # every id that it answers to, former ones too
    name: str = ""
    forced_category: Category | None = None
    ignored: bool = False
    promoted: bool = False

    @property
    def title(self) -> str:
        return self.name or titles.of(self.example)

    @property
    def failing_hits(self) -> list[Hit]:
        return self.hits if self.promoted else [hit for hit in self.hits if hit.role in ("cause", "retried")]

    @property
    def category(self) -> Category:
        return self.forced_category or Counter(hit.category for hit in self.hits).most_common(1)[0][0]


def subjects(history: History, rules: Sequence[Rule]) -> list[Subject]:
    former: dict[str, list[str]] = {}
    for old, new in history.former_ids.items():
        former.setdefault(new, []).append(old)
    by_id: dict[str, Subject] = {}
    for fingerprint in sorted(history.hits, key=lambda each: (-len(history.hits[each]), each)):
        example, hits = history.examples[fingerprint], history.hits[fingerprint]
        fitting = list(_fitting(rules, example, hits))
        group = next((rule.group for rule in fitting if rule.group), "")
        own_id = digest(f"group={group}") if group else fingerprint
        subject = by_id.setdefault(own_id, Subject(own_id, example, [], [own_id], group))
        subject.hits += hits
        subject.members += [each for each in (fingerprint, *former.get(fingerprint, ())) if each != own_id]
        _apply(subject, fitting)
    return list(by_id.values())


def _apply(subject: Subject, rules: Sequence[Rule]) -> None:
    """Where two rules set the same thing, the earlier in the file wins."""
    for rule in reversed(rules):
        subject.name = rule.name or subject.name
        subject.forced_category = rule.category or subject.forced_category
        subject.ignored |= rule.ignore
        subject.promoted |= rule.promote


def _fitting(rules: Sequence[Rule], example: Finding, hits: Sequence[Hit]) -> Iterator[Rule]:
    said = f"{example.error}: {example.message}" if example.error else example.message
    for rule in rules:
        if matches(rule.match, said) and (not rule.test or any(matches(rule.test, hit.test or "") for hit in hits)):
            yield rule


def matches(wanted: str, text: str) -> bool:
    """A substring, in which `*` and `?` are wildcards. Case is ignored; brackets are literal, as test ids hold them."""
    return fnmatchcase(text.casefold(), f"*{wanted.casefold().replace('[', '[[]')}*")
