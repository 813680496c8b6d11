"""A job's inputs: its log, its JUnit files and its annotations."""

from typing import Literal, NamedTuple

from flaketriage.model.findings import Finding, InputKind, Reading

InputState = Literal[
    "pending",  # known of, and not asked for yet
    "read",
    "missing",  # asked for in vain, and to be asked for a few more times
    "refused",  # the token may not read it, so every fetch asks again
    "gone",  # for good: expired, unreadable, or explained by an annotation
]

UNDECIDED = "unknown"  # the conclusion of an ingested job of which neither a person nor its inputs say how it ended


class Input(NamedTuple):
    """One input of a job, and how far we have got with it."""

    kind: InputKind
    key: str  # tells it from the job's other inputs of its kind
    state: InputState
    reading: Reading | None = None  # if it has been read

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Return what was found in it, which is nothing until it is read."""
        if self.reading is None:
            return ()
        return self.reading.findings


class ReaderVersion(NamedTuple):
    """Which parsers and which fingerprint algorithm read an input."""

    parser: int
    fingerprint: int

    @property
    def overall(self) -> int:
        """Return a number that rises whenever either version does."""
        return self.parser + self.fingerprint
