"""Reading what a command printed on this machine."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from flaketriage import reading
from flaketriage.extract.lines.text import LONGEST_LINE, strip_escapes
from flaketriage.inputs.source import Source
from flaketriage.model.findings import Reading


def lines_of(path: Path) -> Iterator[str]:
    """Yield a file's lines as a person saw them, in level memory."""
    with path.open("rb") as file:
        for raw in iter(partial(file.readline, LONGEST_LINE), b""):
            yield strip_escapes(raw).decode(errors="replace").rstrip().rpartition("\r")[2]


def read_as_a_step(command: Sequence[str], status: int | None, output: Path) -> Reading:
    """Read the output as CI would have logged it, so that it gets CI's fingerprints. With no status, it hung."""
    script = " ".join(" ".join(command).split())
    header = f"##[group]Run {script}\n{script}\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n"
    conclusion, ending = "", f"\n##[error]Process completed with exit code {status}.\n"
    if status is None:
        conclusion, ending = "timed_out", "\n##[error]The operation was canceled.\n"

    def chunks() -> Iterator[bytes]:
        yield header.encode(errors="replace")
        yield from Source(str(output), lambda: output.open("rb")).chunks()
        yield ending.encode()

    return reading.read_log(chunks, conclusion)
