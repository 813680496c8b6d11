"""The markers of each CI system. To add a system, add its rows here."""

from enum import Enum, auto
from typing import NamedTuple


class Event(Enum):
    """What a marker says has happened."""

    JOB_BEGAN = auto()
    STEP_BEGAN = auto()
    NEXT_JOBS_STEP_BEGAN = auto()
    CLEAN_UP_BEGAN = auto()
    STEP_EXITED = auto()
    INNER_STEP_BEGAN = auto()
    INNER_STEP_EXITED = auto()
    TOOL_EXITED = auto()  # one of several that a step runs has failed
    FAILURE_TOLD = auto()  # where CI gives no result, this shows that something failed
    PART_BEGAN = auto()  # of a composite action; it can hold several steps
    PART_PASSED = auto()  # or was allowed to fail
    PART_FAILED = auto()
    STEPS_OVERLAP = auto()
    CANCELLED = auto()
    TIMED_OUT = auto()
    SHUT_DOWN = auto()
    COMMAND_REFUSED = auto()  # the runner then fails the step, whatever its exit code
    ERROR_SHOWN = auto()
    PYTHON_SET_UP = auto()
    TRYING_AGAIN = auto()
    ATTEMPT_FAILED = auto()
    RETRY_PASSED = auto()
    UPLOAD_NAMED = auto()
    UPLOADED = auto()
    JOB_ENDED = auto()
    JOB_PASSED = auto()
    JOB_FAILED = auto()


class MarkerRule(NamedTuple):
    """One kind of line that a CI system writes."""

    event: Event
    trigger: str  # a plain string that is in every such line
    pattern: str  # matched at the start of the line; its groups `text`, `number` and `size` fill a `Marker`


_CODE = r"(?P<number>-?\d{1,12})"

_PART_END = r"##\[end-action id=(?P<text>[^;\]]*+);outcome=\w++;conclusion="
_SHUTDOWN = "The runner has received a shutdown signal|Operating system is shutting down"
_TIME_LIMIT = r"The (?:action|task|job)\b.{0,300}(?:has timed out|exceeded the maximum)"

NEXT_JOB = "##[job]"  # our own mark, where only gh's columns showed that another job began
ACTIONS = "GitHub Actions"
# These also speak inside a step of Actions, where any other system's marker is some program's output.
WITHIN_ACTIONS = (ACTIONS, "tox", "nox", "make", "checkers", "flaketriage run")

# The first row that matches a line is the one that counts.
SYSTEMS: dict[str, list[MarkerRule]] = {
    "Azure Pipelines": [
        # Old logs of Actions open with one such section, which is no step.
        MarkerRule(Event.STEP_BEGAN, "##[section]Starting", r"##\[section\]Starting: (?!Request a run)(?P<text>.*)"),
        MarkerRule(Event.STEP_EXITED, "##[error]", rf"##\[error\]\w++(?:\.exe)? exited with code '?{_CODE}"),
        MarkerRule(Event.JOB_ENDED, "##[section]Finishing", r"##\[section\]Finishing: Finalize Job"),
    ],
    ACTIONS: [
        MarkerRule(Event.JOB_BEGAN, "Current runner version", r"\W{0,3}Current runner version: "),
        MarkerRule(Event.STEP_BEGAN, "##[group]Run ", r"##\[group\]Run (?P<text>.*)"),
        MarkerRule(Event.NEXT_JOBS_STEP_BEGAN, NEXT_JOB, r"##\[job\]##\[group\]Run (?P<text>.*)"),
        MarkerRule(Event.CLEAN_UP_BEGAN, "Post job cleanup", r"Post job cleanup\.?\s*+$"),
        MarkerRule(Event.JOB_ENDED, "Cleaning up orphan", r"Cleaning up orphan processes"),
        MarkerRule(
            Event.STEP_EXITED,
            "Process completed with",
            rf"##\[error\]Process completed with exit code '?{_CODE}",
        ),
        MarkerRule(Event.CANCELLED, "##[error]", r"##\[error\](?P<text>(?:The operation|A task) was canceled.*)"),
        MarkerRule(Event.TIMED_OUT, "##[error]", rf".{{0,60}}?##\[error\](?P<text>{_TIME_LIMIT}.*)"),
        MarkerRule(Event.SHUT_DOWN, "##[error]", rf".{{0,60}}?##\[error\](?P<text>(?:{_SHUTDOWN}).*)"),
        MarkerRule(Event.COMMAND_REFUSED, "##[error]", r"##\[error\]Unable to process (?:file )?command '"),
        MarkerRule(Event.ERROR_SHOWN, "##[error]", r"##\[error\](?P<text>.*)"),
        MarkerRule(Event.PYTHON_SET_UP, "Successfully set", r"Successfully set ?up (?:CPython|PyPy|GraalPy) "),
        MarkerRule(Event.TRYING_AGAIN, "##[warning]Attempt", r"##\[warning\]Attempt \d++ failed"),
        MarkerRule(Event.PART_BEGAN, "##[start-action", r"##\[start-action .*\bid=(?P<text>[^;\]]*+)"),
        MarkerRule(Event.PART_PASSED, "##[end-action", _PART_END + "success"),
        MarkerRule(Event.PART_FAILED, "##[end-action", _PART_END + "failure"),
        MarkerRule(Event.STEPS_OVERLAP, "Waiting for background step", r"Waiting for background step"),
        MarkerRule(
            Event.UPLOAD_NAMED,
            "successfully finalized",
            r"Artifact (?P<text>.{1,300}?)(?:\.zip)? successfully finalized\. Artifact ID (?P<number>\d{1,18})",
        ),
        MarkerRule(
            Event.UPLOADED,
            "successfully uploaded",
            r"Artifact (?P<text>.{1,300}) has been successfully uploaded!"
            r"(?: Final size is (?P<size>\d{1,18}) bytes\. Artifact ID is (?P<number>\d{1,18}))?",
        ),
    ],
    "the web page of Actions": [
        MarkerRule(Event.STEP_EXITED, "Process completed with", rf"Error: Process completed with exit code {_CODE}"),
    ],
    "Travis CI": [
        MarkerRule(Event.STEP_BEGAN, "travis_time:start", r"\$ (?P<text>.*)"),
        MarkerRule(Event.STEP_EXITED, '" exited with ', rf'.*" exited with {_CODE}(?:\.| during)'),
        MarkerRule(Event.STEP_EXITED, '" failed and exited ', rf'.*" failed and exited with {_CODE}(?:\.| during)'),
        MarkerRule(Event.STEP_EXITED, 'The command "', r'The command ".*" failed (?P<number>[1-9]) times'),
        MarkerRule(Event.TIMED_OUT, "No output has been received", r"(?P<text>No output has been received.*)"),
        MarkerRule(Event.TIMED_OUT, "The job exceeded the max", r"(?P<text>The job exceeded the max.*)"),
        MarkerRule(Event.JOB_PASSED, "Done. Your build", r"Done\. Your build exited with 0"),
        MarkerRule(Event.JOB_FAILED, "Done. Your build", r"Done\. Your build exited with"),
    ],
    "GitLab CI": [
        MarkerRule(Event.JOB_BEGAN, "Running with gitlab-runner", r"Running with gitlab-runner"),
        MarkerRule(Event.STEP_EXITED, "ERROR: Job failed", rf"ERROR: Job failed: exit code {_CODE}"),
        MarkerRule(Event.TIMED_OUT, "ERROR: Job failed", r"(?P<text>ERROR: Job failed: execution took.*)"),
        MarkerRule(Event.JOB_PASSED, "Job succeeded", r"Job succeeded\s*+$"),
        MarkerRule(Event.JOB_FAILED, "ERROR: Job failed", r"ERROR: Job failed"),
    ],
    "Jenkins": [
        MarkerRule(Event.JOB_BEGAN, "Started by ", r"Started by (?:user|timer|an SCM|upstream|remote|Git)"),
        MarkerRule(Event.JOB_PASSED, "Finished: ", r"Finished: SUCCESS\s*+$"),
        MarkerRule(Event.JOB_FAILED, "Finished: ", r"Finished: (?:FAILURE|UNSTABLE|ABORTED|NOT_BUILT)"),
        MarkerRule(Event.JOB_FAILED, "marked build as failure", r"Build step '.*' marked build as failure"),
    ],
    "CircleCI": [
        MarkerRule(Event.STEP_EXITED, "xited with code", rf"Exited with code(?: exit status)? {_CODE}"),
        MarkerRule(Event.TIMED_OUT, "Too long with no output", r"(?P<text>Too long with no output \(exceeded.*)"),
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
    "nox": [
        MarkerRule(Event.INNER_STEP_BEGAN, "nox > Running session", r"nox > Running session (?P<text>.*)"),
        MarkerRule(Event.INNER_STEP_EXITED, "nox > Command ", rf"nox > Command .* failed with exit code {_CODE}$"),
    ],
    "flaketriage run": [
        MarkerRule(
            Event.ATTEMPT_FAILED,
            "flaketriage: status ",
            rf"flaketriage: status {_CODE} came only from quarantined causes \([^)]*+\)\. Retry (?P<text>\d++) of",
        ),
        MarkerRule(Event.RETRY_PASSED, "flaketriage: passed on", r"flaketriage: passed on retry \d++, so the status"),
    ],
    # With -k, make goes on to its next target. It does not say where one begins.
    "make": [
        MarkerRule(Event.TOOL_EXITED, "make: *** [", r"g?make: \*\*\* \[.*\] Error \d"),
    ],
    "build tools and shells": [
        MarkerRule(Event.FAILURE_TOLD, "BUILD FAIL", r"(?:\[INFO\] )?BUILD FAIL(?:ED|URE)\b"),
        MarkerRule(Event.FAILURE_TOLD, "xited with code", r"[\w.-]++ exited with code (?!0|137|143)\d++$"),  # Compose
        MarkerRule(Event.FAILURE_TOLD, "exit status ", r"exit status [1-9]\d*+$"),
        MarkerRule(Event.FAILURE_TOLD, ": exit ", r"[\w .-]++: exit code [1-9]\d*+$"),  # Drone
    ],
    "checkers": [
        MarkerRule(Event.TOOL_EXITED, "Found 1 error", r"Found 1 error(?: in |\.)"),
        MarkerRule(Event.TOOL_EXITED, " errors in ", r"Found \d++ errors in "),
        MarkerRule(Event.TOOL_EXITED, " errors.", r"Found [1-9]\d*+ errors\."),
        MarkerRule(Event.TOOL_EXITED, "✖ ", r"✖ \d++ problems? \([1-9]"),
        MarkerRule(Event.TOOL_EXITED, "would be reformatted", r"\d++ files? would be reformatted"),
    ],
}
