"""Matching what an older reader found to what today's finds, so that old ids keep their meaning."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from flaketriage import fingerprint
from flaketriage.extract.lines.redact import redact
from flaketriage.fingerprint.masks import mask, mask_values
from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.model.ids import digest

# What can be unchanged about a finding, the surest first. None where a finding has no such thing.
_TRAITS: tuple[Callable[[Finding], Hashable], ...] = (
    lambda each: each.fingerprint,
    lambda each: each.line and (each.line, each.test, each.role),
    lambda each: each.test and (each.test, each.phase, each.role),
    lambda each: each.line and (each.line, each.role),
    lambda each: each.test and (each.test, each.role),
    lambda each: each.message and (each.message, each.role),
    lambda each: each.role == "cause" and (each.phase, each.test),
    lambda each: each.line,
)
_FREE_TEXT_PARTS = ("message", "expression")


def successors(old: Sequence[Finding], new: Sequence[Finding]) -> Iterator[tuple[str, str]]:
    """Pair the old fingerprints of one input with its new ones."""
    indexes = [{trait(each): each.fingerprint for each in reversed(new) if trait(each)} for trait in _TRAITS]
    new_causes = {each.fingerprint for each in new if each.role == "cause"}
    has_one_cause = len(new_causes) == len({each.fingerprint for each in old if each.role == "cause"}) == 1
    for each in old:
        found = [index[trait(each)] for trait, index in zip(_TRAITS, indexes, strict=True) if trait(each) in index]
        if each.role == "cause" and has_one_cause:
            yield each.fingerprint, min(new_causes)
        elif found:
            yield each.fingerprint, found[0]


def renamed(became: Mapping[str, Counter[str]]) -> dict[str, str]:
    """Return what each fingerprint that is gone has become. After a split, that is its largest part."""
    alive = {new for parts in became.values() for new in parts}
    return {old: parts.most_common(1)[0][0] for old, parts in became.items() if old not in alive}


def likenesses(finding: Finding) -> list[str]:
    """Return hashes by which a failure whose evidence is gone is recognised when it comes again under a new id.

    They are made of its words alone, which are all that is left of it: one with its test and, if other tests can
    share it, one with its place.
    """
    if finding.category == "unknown":
        return []
    parts = dict(finding.parts)
    said = mask(finding.message)
    if finding.category == "assertion":
        said = parts.get("expression") or mask_values(finding.message)
    has_failed = finding.role in ("cause", "retried")
    what = f"{has_failed}\n{(finding.error or '').rpartition('.')[2]}\n{said}"
    hashes = [digest(f"{what}\n{testids.name(finding.test or '')}")]
    if "function" in parts and "test" not in parts:
        hashes.append(digest(f"{what}\n{parts.get('file')}\n{parts['function']}"))
    return hashes


def refreshed(finding: Finding) -> Finding:
    """Return a finding whose evidence is gone, with today's secrets removed and today's facts. It keeps its id."""
    texts = {name: getattr(finding, name) for name in ("test", "error", "message", "excerpt", "command", "values")}
    redacted = {name: redact(text) for name, text in texts.items() if text and redact(text) != text}
    finding = replace(finding, **redacted)  # type: ignore[arg-type]
    parts = {name: redact(value) for name, value in finding.parts}
    if redacted:
        # These were masked, or had their spaces taken out, so that a secret's label may be past recognising.
        parts |= {name: mask(finding.message) for name in _FREE_TEXT_PARTS if name in parts}
    return fingerprint.described(replace(finding, parts=tuple(parts.items())))
