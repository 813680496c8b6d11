"""A job's inputs: its log, its JUnit files and its annotations."""

from typing import Literal, NamedTuple

from flaketriage.model.findings import InputKind, Reading

InputState = Literal["pending", "read", "missing"]


class Input(NamedTuple):
    """One input of a job, and how far we have got with it."""

    kind: InputKind
    key: str  # tells it from the job's other inputs of its kind
    state: InputState
    reading: Reading | None = None  # if it has been read
