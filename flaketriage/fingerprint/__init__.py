"""From a failure to a finding: one fingerprint for one cause on any machine, and the facts that later stages need.

Pure. `parts` decides what is hashed, `masks` takes out of it what varies, `facts` and `titles` describe the result.
"""

from dataclasses import replace
from functools import lru_cache

from flaketriage.extract.excerpt import LONGEST_MESSAGE
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import frames
from flaketriage.extract.symptoms import categories
from flaketriage.fingerprint import facts, parts
from flaketriage.fingerprint.stated import Stated
from flaketriage.model.findings import Finding, Role
from flaketriage.model.ids import digest
from flaketriage.words import clipped

__all__ = ["VERSION", "described", "to_finding"]

# Stored with each signature. Raise it when the same text can get another fingerprint.
VERSION = 4


def to_finding(failure: Failure, role: Role, count: int = 1) -> Finding:
    """Fingerprint and describe a failure."""
    category = categories.of(failure)
    hashed = {name: value for name, value in parts.of(failure, category).items() if value}
    words = failure.test, failure.error, clipped(failure.message, LONGEST_MESSAGE), failure.excerpt
    stated = Stated(role, *words, failure.phase, category, hashed, frames.location(failure.frame), failure.command)
    return Finding(
        _fingerprint(tuple(hashed.items())),
        role,
        *words,
        phase=failure.phase,
        category=category,
        line=failure.line,
        count=count,
        parts=tuple(hashed.items()),
        command=failure.command,
        step=failure.step,
        ci_fault=categories.ci_fault_of(failure),
        **facts.of(stated),
    )


@lru_cache(maxsize=256)  # one cause often fails many tests
def _fingerprint(hashed: tuple[tuple[str, str], ...]) -> str:
    return digest("\n".join(f"{name}={value}" for name, value in hashed))


def described(finding: Finding) -> Finding:
    """Return a finding with its facts worked out again. This needs no log, so it serves where the evidence is gone."""
    stated = Stated._make(getattr(finding, name) for name in Stated._fields)
    return replace(finding, **facts.of(stated._replace(parts=dict(finding.parts))))
