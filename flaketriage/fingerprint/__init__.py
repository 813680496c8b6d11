"""From a failure to a finding: one fingerprint for one cause on any machine, and the facts that later stages need.

Pure. `parts` decides what is hashed, `masks` takes out of it what varies, `facts` and `titles` describe the result.
"""

from flaketriage.extract.excerpt import LONGEST_MESSAGE
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import frames
from flaketriage.extract.symptoms import categories
from flaketriage.fingerprint import parts
from flaketriage.fingerprint.facts import described
from flaketriage.model.findings import Finding, Role
from flaketriage.model.ids import digest
from flaketriage.words import clipped

__all__ = ["VERSION", "described", "to_finding"]

# Stored with each signature. Raise it when the same text can get another fingerprint.
VERSION = 3


def to_finding(failure: Failure, role: Role, count: int = 1) -> Finding:
    """Fingerprint and describe a failure."""
    category = categories.of(failure)
    hashed = tuple((name, value) for name, value in parts.of(failure, category).items() if value)
    finding = Finding(
        fingerprint=digest("\n".join(f"{name}={value}" for name, value in hashed)),
        role=role,
        test=failure.test,
        error=failure.error,
        message=clipped(failure.message, LONGEST_MESSAGE),
        excerpt=failure.excerpt,
        phase=failure.phase,
        category=category,
        line=failure.line,
        count=count,
        parts=hashed,
        location=frames.location(failure.frame),
        command=failure.command,
        step=failure.step,
        ci_fault=categories.ci_fault_of(failure),
    )
    return described(finding)
