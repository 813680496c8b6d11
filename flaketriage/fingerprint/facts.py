"""The typed facts of a finding. They are set once, so that no later stage matches its message or reads its parts."""

from dataclasses import replace

from flaketriage.extract.symptoms import categories, rules
from flaketriage.fingerprint import titles
from flaketriage.model.findings import Finding, Location


def described(finding: Finding) -> Finding:
    """Return the finding with every fact that follows from its words and its parts.

    This needs no log, so it also serves for a stored finding whose evidence is gone.
    """
    parts = dict(finding.parts)
    symptom = categories.symptom(finding.error, finding.message)
    return replace(
        finding,
        title=titles.of(finding),
        symptom=symptom.name if symptom else None,
        remote_host=parts.get("host"),
        points_outside=_points_outside(finding),
        about_other_jobs=_is_about_other_jobs(finding),
        location=finding.location or _hashed_location(parts),
    )


def _points_outside(finding: Finding) -> bool:
    """A test that cannot reach its own server may well have broken that server."""
    said = f"{finding.error} {finding.message}"
    if finding.phase == "step":
        return "host" in dict(finding.parts) or not rules.has("this machine", said)
    return rules.has("far away", said) and not rules.has("this machine", said)


def _is_about_other_jobs(finding: Finding) -> bool:
    return finding.phase == "step" and finding.category == "error" and rules.has("other jobs", finding.message)


def _hashed_location(parts: dict[str, str]) -> Location | None:
    if "file" not in parts:
        return None
    return Location(parts["file"], function=parts.get("function", ""))
