"""What every JSON document shares. Keys are added, never renamed or removed."""

import json
from typing import Any

from flaketriage.model.findings import Finding

SCHEMA = 1
Json = dict[str, Any]
_FINDING_KEYS = (
    "source",
    "line",
    "fingerprint",
    "role",
    "test",
    "error",
    "message",
    "excerpt",
    "phase",
    "category",
    "count",
)


def dumps(document: Json) -> str:
    """ASCII only, so that no control or reordering character reaches a terminal."""
    return json.dumps({"schema": SCHEMA, **document}, indent=2).replace("\x7f", "\\u007f")


def finding(each: Finding) -> Json:
    return {key: getattr(each, key) for key in _FINDING_KEYS}
