"""Symptoms that point away from the code."""

from flaketriage.model.findings import Category, Finding
from flaketriage.patterns import pattern

_FAR_AWAY = pattern(
    r"(?i)resolv|getaddrinfo|name or service|nodename|lookup|unknownhost|\b(?:5\d\d|429)\b|unreachable|no route"
    r"|handshake|(?:://|host[=:] ?'?|\bto )(?!localhost)[a-z][\w-]*+\.[a-z]"
)
_THIS_MACHINE = pattern(r"localhost|127\.0\.0\.1|::1\b|0\.0\.0\.0|testserver")


def is_external(finding: Finding, category: Category) -> bool:
    """A network or runner symptom. A test that cannot reach its own server may well have broken that server."""
    if category != "network":
        return category == "infra"
    said = f"{finding.error} {finding.message}"
    if finding.phase == "step":
        return "host" in dict(finding.parts) or not _THIS_MACHINE.search(said)
    return bool(_FAR_AWAY.search(said)) and not _THIS_MACHINE.search(said)
