"""The markers of each CI system. To add a system, add its rows here."""

from enum import Enum, auto
from typing import NamedTuple


class Event(Enum):
    """What a marker says has happened."""

    STEP_BEGAN = auto()
    CLEAN_UP_BEGAN = auto()
    STEP_EXITED = auto()
    INNER_STEP_BEGAN = auto()
    INNER_STEP_EXITED = auto()
    CANCELLED = auto()
    STOPPED = auto()  # by a time limit, or by the runner's shutdown
    ERROR_SHOWN = auto()
    TRYING_AGAIN = auto()
    UPLOADED = auto()
    JOB_PASSED = auto()
    JOB_FAILED = auto()


class MarkerRule(NamedTuple):
    """One kind of line that a CI system writes."""

    event: Event
    trigger: str  # a plain string that is in every such line
    pattern: str  # matched at the start of the line; its groups `text`, `number` and `size` fill a `Marker`


_CODE = r"(?P<number>-?\d{1,12})"

# The first row that matches a line is the one that counts.
SYSTEMS: dict[str, list[MarkerRule]] = {
    "Azure Pipelines": [
        MarkerRule(Event.STEP_BEGAN, "##[section]Starting", r"##\[section\]Starting: (?P<text>.*)"),
        MarkerRule(Event.STEP_EXITED, "##[error]", rf"##\[error\]\w++(?:\.exe)? exited with code '?{_CODE}"),
    ],
    "GitHub Actions": [
        MarkerRule(Event.STEP_BEGAN, "##[group]Run ", r"##\[group\]Run (?P<text>.*)"),
        MarkerRule(Event.CLEAN_UP_BEGAN, "Post job cleanup", r"Post job cleanup"),
        MarkerRule(Event.STEP_EXITED, "##[error]", rf"##\[error\]Process completed with exit code '?{_CODE}"),
        MarkerRule(Event.CANCELLED, "##[error]", r"##\[error\](?P<text>(?:The operation|A task) was canceled.*)"),
        MarkerRule(
            Event.STOPPED,
            "##[error]",
            r".{0,60}?##\[error\](?P<text>.{0,300}(?:has timed out|exceeded the maximum|shutdown signal).*)",
        ),
        MarkerRule(Event.ERROR_SHOWN, "##[error]", r"##\[error\](?P<text>.*)"),
        MarkerRule(Event.TRYING_AGAIN, "##[warning]Attempt", r"##\[warning\]Attempt \d++ failed"),
        MarkerRule(
            Event.UPLOADED,
            "successfully uploaded",
            r"Artifact (?P<text>.{1,300}) has been successfully uploaded!"
            r"(?: Final size is (?P<size>\d{1,18}) bytes\. Artifact ID is (?P<number>\d{1,18}))?",
        ),
        # The post step of a cache only runs in a job that has passed.
        MarkerRule(Event.JOB_PASSED, "Cache hit occurred on the primary key", r"Cache hit occurred on the primary key"),
    ],
    "Travis CI": [
        MarkerRule(Event.STEP_BEGAN, "travis_time:start", r"\$ (?P<text>.*)"),
        MarkerRule(Event.STEP_EXITED, '" exited with ', rf'.*" exited with {_CODE}(?:\.| during)'),
        MarkerRule(Event.STEP_EXITED, '" failed and exited ', rf'.*" failed and exited with {_CODE}(?:\.| during)'),
        MarkerRule(Event.STEP_EXITED, 'The command "', r'The command ".*" failed (?P<number>[1-9]) times'),
        MarkerRule(Event.STOPPED, "No output has been received", r"(?P<text>No output has been received.*)"),
        MarkerRule(Event.STOPPED, "The job exceeded the max", r"(?P<text>The job exceeded the max.*)"),
        MarkerRule(Event.JOB_PASSED, "Done. Your build", r"Done\. Your build exited with 0"),
        MarkerRule(Event.JOB_FAILED, "Done. Your build", r"Done\. Your build exited with"),
    ],
    "GitLab CI": [
        MarkerRule(Event.STEP_EXITED, "ERROR: Job failed", rf"ERROR: Job failed: exit code {_CODE}"),
        MarkerRule(Event.STOPPED, "ERROR: Job failed", r"(?P<text>ERROR: Job failed: execution took.*)"),
        MarkerRule(Event.JOB_PASSED, "Job succeeded", r"Job succeeded"),
        MarkerRule(Event.JOB_FAILED, "ERROR: Job failed", r"ERROR: Job failed"),
    ],
    "Jenkins": [
        MarkerRule(Event.JOB_PASSED, "Finished: ", r"Finished: SUCCESS"),
        MarkerRule(Event.JOB_FAILED, "Finished: ", r"Finished: (?:FAILURE|UNSTABLE|ABORTED)"),
        MarkerRule(Event.JOB_FAILED, "marked build as failure", r"Build step '.*' marked build as failure"),
    ],
    "CircleCI": [
        MarkerRule(Event.STEP_EXITED, "xited with code", rf"Exited with code(?: exit status)? {_CODE}"),
    ],
    "AppVeyor": [
        MarkerRule(Event.STEP_EXITED, "xited with code", rf"Command exited with code {_CODE}"),
    ],
    "Buildkite": [
        MarkerRule(Event.STEP_EXITED, "command exited with", rf"\W++Error: The command exited with status {_CODE}"),
    ],
    # tox goes on to its next environment after a failure, so each of its commands is a step within the step.
    "tox": [
        MarkerRule(Event.INNER_STEP_BEGAN, ": commands[", r"[\w.-]++: commands\[\d++\]> (?P<text>.*)"),
        MarkerRule(Event.INNER_STEP_BEGAN, ": commands[", r"[\w.-]++ run-test: commands\[\d++\] \| (?P<text>.*)"),
        MarkerRule(Event.INNER_STEP_EXITED, ": exit ", rf"[\w.-]++: exit {_CODE} \([\d.]++ seconds\)"),
        MarkerRule(
            Event.INNER_STEP_EXITED,
            "xited with code",
            rf"ERROR: InvocationError for command .*\(exited with code {_CODE}",
        ),
    ],
}
