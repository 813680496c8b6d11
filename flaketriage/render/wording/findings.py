"""What is said of a finding. It imports nothing of triage, so that `explain` starts quickly."""

from flaketriage.model.findings import Finding
from flaketriage.render.foreign import one_line

SHORT_ID = 6  # digits of a fingerprint: enough for `show`, and few enough to type


def headline(finding: Finding) -> str:
    """Return the line that a person would quote: the error and its message."""
    if finding.error and finding.error not in finding.message:
        return one_line(joined(finding.error, finding.message, by=": "))
    return one_line(finding.message) or "It failed without a message"


def joined(*facts: str, by: str = " · ") -> str:
    """Join the facts that are not empty."""
    return by.join(fact for fact in facts if fact)
