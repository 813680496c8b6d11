"""Turns one job's inputs into its findings and its outcome.

`logs`, `reports` and `annotations` read one input each, `join` makes one account of them, `outcomes` says what the job
amounts to, and `lineage` matches an older reader's findings to today's. Pure: no network, database, clock or terminal.
"""

import json
import zlib
from collections.abc import Sequence

from flaketriage.extract.log import evidence
from flaketriage.model.findings import InputKind, Reading
from flaketriage.model.runs import Step
from flaketriage.reading.annotations import read_annotations
from flaketriage.reading.logs import read_log
from flaketriage.reading.reports import read_junit

__all__ = ["read_again", "read_annotations", "read_junit", "read_log"]


def read_again(kind: InputKind, kept: bytes, conclusion: str, steps: Sequence[Step] = ()) -> Reading:
    """Read the evidence that an earlier reading kept, and pack it anew, with what is a secret by now removed."""
    if kind == "log":
        return read_log(lambda: evidence.restore(kept), conclusion, steps=steps, keep=True)
    if kind == "junit":
        return read_junit([evidence.restore(kept)], keep=True)
    return read_annotations(json.loads(zlib.decompress(kept)))
