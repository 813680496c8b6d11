"""Logs as other tools export them: `gh run view --log`, and Docker's JSON lines."""

import json
import re

from flaketriage.extract.ci.systems import NEXT_JOB
from flaketriage.extract.lines import text

# gh puts the job and the step before each line.
_HAS_COLUMNS = re.compile(rb"(?m)^[^\t\n]++\t[^\t\n]++\t[^\d\n]{0,9}\d{4}-\d\d-\d\dT")
_COLUMNS = re.compile(rb"\n[^\t\n]++\t[^\t\n]++\t")
_STEP_HEADER = b"##[group]Run "
_OPENING = 1000  # bytes


def has_columns(head: bytes) -> bool:
    """Return whether a log that begins so was printed by `gh run view --log`."""
    return bool(_HAS_COLUMNS.search(head, 0, _OPENING))


def without_columns(data: bytes) -> bytes:
    """Return the lines without their job and step, and with a mark on a step that opens another job."""
    pieces = data.split(_STEP_HEADER)
    for index, before in enumerate(pieces[:-1]):
        jobs = [line.partition(b"\t")[0] for line in before.rsplit(b"\n", 2)[1:] if b"\t" in line]
        if len(set(jobs)) > 1:
            pieces[index] += NEXT_JOB.encode()
    return _COLUMNS.sub(b"\n", b"\n" + _STEP_HEADER.join(pieces))[1:]


def is_json_lines(head: bytes) -> bool:
    """Return whether a log that begins so is a container's, as Docker stores it."""
    return head.startswith(b'{"log":')


def without_json(data: bytes) -> bytes:
    """Return what the container wrote, line for line."""
    return text.strip_escapes(b"".join(_written(line) + b"\n" for line in data.split(b"\n")[:-1]))


def _written(line: bytes) -> bytes:
    try:
        written: str = json.loads(line)["log"]
        return written.removesuffix("\n").replace("\n", " ").encode(errors="replace")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return line
