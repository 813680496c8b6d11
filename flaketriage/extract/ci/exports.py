"""Logs as other tools export them: `gh run view --log`, and Docker's JSON lines."""

import json
import re

from flaketriage.extract.ci.systems import NEXT_JOB
from flaketriage.extract.lines import text
from flaketriage.extract.lines.sweeps import Sweep

# gh puts the job and the step before each line.
_HAS_COLUMNS = re.compile(rb"(?m)^[^\t\n]++\t[^\t\n]++\t[^\d\n]{0,9}\d{4}-\d\d-\d\dT")
_COLUMNS = Sweep(r"\n[^\t\n]++\t[^\t\n]++\t", by=b"\n")
_STEP_HEADER = re.compile(rb"##\[group\]Run ")
_OPENING = 1000  # bytes


def has_columns(head: bytes) -> bool:
    """Return whether a log that begins so was printed by `gh run view --log`."""
    return b"\t" in head[:_OPENING] and bool(_HAS_COLUMNS.search(head, 0, _OPENING))


def without_columns(data: bytes) -> bytes:
    """Return the lines without their job and step, and with a mark on a step that opens another job."""
    marked = _STEP_HEADER.sub(_marked_if_first, data)
    return _COLUMNS.over(b"\n" + marked)[1:]


def _marked_if_first(header: re.Match[bytes]) -> bytes:
    data = header.string
    own_line = data.rfind(b"\n", 0, header.start()) + 1
    previous_line = data.rfind(b"\n", 0, max(own_line - 1, 0)) + 1
    job, tab, _ = data[own_line : header.start()].partition(b"\t")
    if tab and not data.startswith(job + tab, previous_line) and b"\t" in data[previous_line:own_line]:
        return NEXT_JOB.encode() + header[0]
    return header[0]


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
