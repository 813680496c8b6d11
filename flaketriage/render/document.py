"""What every JSON document shares. It imports nothing of triage, so that `explain` starts quickly."""

import json
from typing import Any

from flaketriage.model.findings import Finding, Location

SCHEMA = 1
Document = dict[str, Any]


def dumps(document: Document) -> str:
    """Return the document as JSON in plain ASCII, so that no control or reordering character reaches a terminal."""
    return json.dumps({"schema": SCHEMA, **document}, indent=2).replace("\x7f", "\\u007f")


def finding_json(finding: Finding) -> Document:
    """Return a finding's public keys."""
    return {
        "source": finding.source,
        "line": finding.line,
        "fingerprint": finding.fingerprint,
        "role": finding.role,
        "test": finding.test,
        "error": finding.error,
        "message": finding.message,
        "excerpt": finding.excerpt,
        "phase": finding.phase,
        "category": finding.category,
        "count": finding.count,
        "location": location_json(finding.location),
    }


def location_json(location: Location | None) -> Document | None:
    """Return the innermost frame in the project's own code."""
    if location is None:
        return None
    return {"path": location.path, "line": location.line, "function": location.function or None}
