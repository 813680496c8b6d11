"""What a CI system, or tox, writes into a log: where steps begin, and how they and the job ended."""

from dataclasses import dataclass
from typing import Literal

from flaketriage.extract.cursor import Line
from flaketriage.patterns import pattern

TRIGGERS = (
    "##[group]Run ",
    "##[error]",
    "##[section]Starting",
    "##[warning]Attempt",
    "Post job cleanup",
    "successfully uploaded",
    "Cache hit occurred on the primary key",
    "travis_time:start",
    'The command "',
    '\n" exited with ',  # the end of a command of several lines
    '\n" failed and exited with ',
    "Done. Your build",
    "No output has been received",
    "The job exceeded the max",
    "Finished: ",
    "marked build as failure",
    "ERROR: Job failed",
    "Job succeeded",
    "xited with code",
    "command exited with",
    ": commands[",
    " run-test: ",
    ": exit ",
)

Kind = Literal[
    "begin",
    "post",
    "exit",
    "error",
    "cancel",
    "limit",
    "again",
    "upload",
    "job passed",
    "job failed",
    "inner begin",
    "inner exit",
]


@dataclass(frozen=True, slots=True)
class Marker:
    kind: Kind
    text: str = ""
    number: int | None = None  # an exit code or an artifact's id
    size: int = 0  # of an artifact


_MARKERS: list[tuple[Kind, str]] = [
    ("begin", r"##\[(?:group\]Run|section\]Starting:) (?P<text>.*)|\$ (?P<command>.*)"),
    ("post", r"Post job cleanup"),
    ("exit", r"##\[error\](?:Process completed with exit|\w++(?:\.exe)? exited with) code '?(?P<number>-?\d{1,12})"),
    ("exit", r"(?:The command \".*|.*\") (?:failed and )?exited with (?P<number>\d{1,3})(?:\.| during)"),
    ("exit", r"(?:Exited with code(?: exit status)?|Command exited with code) (?P<number>-?\d{1,12})"),
    ("exit", r"(?:\W++Error: The command exited with status|ERROR: Job failed: exit code) (?P<number>\d{1,3})"),
    ("exit", r"The command \".*\" failed (?P<number>[1-9]) times"),
    ("job failed", r"Build step '.*' marked build as failure"),
    # tox goes on to its next environment after a failure, so each of its commands is a step within the step.
    ("inner begin", r"[\w.-]++(?:: commands\[\d++\]>| run-test: commands\[\d++\] \|) (?P<text>.*)"),
    ("inner exit", r"[\w.-]++: exit (?P<number>-?\d{1,12}) \([\d.]++ seconds\)"),
    ("inner exit", r"ERROR: InvocationError for command .*\(exited with code (?P<number>-?\d{1,12})"),
    ("cancel", r"##\[error\](?P<text>(?:The operation|A task) was canceled.*)"),
    ("limit", r".{0,60}?##\[error\](?P<text>.{0,300}(?:has timed out|exceeded the maximum|shutdown signal).*)"),
    (
        "limit",
        r"(?P<text>(?:No output has been received|The job exceeded the max|ERROR: Job failed: execution took).*)",
    ),
    ("again", r"##\[warning\]Attempt \d++ failed"),
    ("error", r"##\[error\](?P<text>.*)"),
    (
        "upload",
        r"Artifact (?P<text>.{1,300}) has been successfully uploaded!"
        r"(?: Final size is (?P<size>\d{1,18}) bytes\. Artifact ID is (?P<number>\d{1,18}))?",
    ),
    # The post step of a cache only runs in a job that has passed.
    (
        "job passed",
        r"Cache hit occurred on the primary key|Done\. Your build exited with 0|Finished: SUCCESS|Job succeeded",
    ),
    ("job failed", r"Done\. Your build exited with|Finished: (?:FAILURE|UNSTABLE|ABORTED)|ERROR: Job failed"),
]
_COMPILED = [(kind, pattern(source)) for kind, source in _MARKERS]


def read(hit: Line) -> Marker | None:
    for kind, marker in _COMPILED:
        if found := marker.match(hit.text):
            parts = found.groupdict()
            text, number = parts.get("text") or parts.get("command") or "", parts.get("number")
            return Marker(kind, text.strip(), int(number) if number else None, int(parts.get("size") or 0))
    return None
