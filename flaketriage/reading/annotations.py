"""Reading a job's annotations, which are all there is when its log is gone."""

import json
import zlib
from collections.abc import Sequence

from flaketriage.extract.lines.redact import redact
from flaketriage.extract.log import annotations
from flaketriage.fingerprint import to_finding
from flaketriage.model.findings import Reading


def read_annotations(messages: Sequence[str]) -> Reading:
    """Find the cause that a job's annotations name, if they name one."""
    failure = annotations.cause(messages)
    if failure is None:
        return Reading()
    evidence = json.dumps([redact(message) for message in messages])
    return Reading((to_finding(failure, "cause"),), zlib.compress(evidence.encode()))
