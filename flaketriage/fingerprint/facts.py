"""The typed facts of a finding. They are set once, so that no later stage matches its message or reads its parts."""

from dataclasses import replace

from flaketriage.extract.symptoms import categories
from flaketriage.fingerprint import titles
from flaketriage.model.findings import Finding, Location
from flaketriage.patterns import pattern

_FAR_AWAY = pattern(
    r"(?i)resolv|getaddrinfo|name or service|nodename|lookup|unknownhost|\b(?:5\d\d|429)\b|unreachable|no route"
    r"|handshake|(?:://|host[=:] ?'?|\bto )(?!localhost)[a-z][\w-]*+\.[a-z]"
)
_THIS_MACHINE = pattern(r"localhost|127\.0\.0\.1|::1\b|0\.0\.0\.0|testserver")
_ABOUT_OTHERS = pattern(r"(?i)\b(?:jobs?|checks?|tests?|builds?|workflows?|needs|results?|status|dependenc\w+|ci)\b")


def described(finding: Finding) -> Finding:
    """Return the finding with every fact that follows from its words and its parts.

    This needs no log, so it also serves for a stored finding whose evidence is gone.
    """
    parts = dict(finding.parts)
    return replace(
        finding,
        title=titles.of(finding),
        symptom=categories.symptom_in(f"{finding.error or ''}: {finding.message}"),
        remote_host=parts.get("host"),
        points_outside=_points_outside(finding),
        about_other_jobs=_is_about_other_jobs(finding),
        location=finding.location or _hashed_location(parts),
    )


def _points_outside(finding: Finding) -> bool:
    """A test that cannot reach its own server may well have broken that server."""
    said = f"{finding.error} {finding.message}"
    if finding.phase == "step":
        return "host" in dict(finding.parts) or not _THIS_MACHINE.search(said)
    return bool(_FAR_AWAY.search(said)) and not _THIS_MACHINE.search(said)


def _is_about_other_jobs(finding: Finding) -> bool:
    return finding.phase == "step" and finding.category == "error" and bool(_ABOUT_OTHERS.search(finding.message))


def _hashed_location(parts: dict[str, str]) -> Location | None:
    if "file" not in parts:
        return None
    return Location(parts["file"], function=parts.get("function", ""))
