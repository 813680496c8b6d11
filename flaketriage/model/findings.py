"""What reading one input gives."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Role = Literal["cause", "retried", "related", "noise"]
Phase = Literal["collect", "setup", "call", "teardown", "exit", "step"]
Category = Literal[
    "race", "timeout", "crash", "network", "resource", "dependency", "build", "infra", "assertion", "error", "unknown"
]
CiFault = Literal[
    "failed",  # its runner or its service failed, whatever the code was
    "refused",  # it would not start the job, as when a bill is unpaid
    "invalid",  # the workflow could not start, or uses an action that does not exist
]
InputKind = Literal["log", "junit", "annotations"]


class Location(NamedTuple):
    """The innermost frame in the project's own code."""

    path: str  # from the top of the checkout
    line: int | None = None
    function: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    """One failure, or one kind of error output, in one log or JUnit file."""

    fingerprint: str
    role: Role
    test: str | None
    error: str | None
    message: str
    excerpt: str
    phase: Phase
    category: Category
    line: int | None = None
    count: int = 1
    parts: tuple[tuple[str, str], ...] = ()  # what was hashed into the fingerprint, by name
    source: str = ""
    # What later stages need to know. It is set once, so that none of them matches the message or reads the parts.
    title: str = ""  # a short name for its cause
    symptom: str | None = None  # the name of the symptom rule that it shows
    remote_host: str | None = None  # another machine, which failed it
    points_outside: bool = False  # if it is network trouble: that trouble is not with the job's own server
    location: Location | None = None
    command: str = ""  # what the failed step ran
    step: str = ""  # that step's name in `Job.steps`, if known
    values: str = ""  # the numbers, folders and compared values that it showed, without ids, ports and times
    ci_fault: CiFault | None = None  # only from CI's own words, never from a program's output
    is_general: bool = False  # it tells only that something failed, so any new bug could look the same


@dataclass(frozen=True, slots=True)
class Reading:
    """All that one log, JUnit file or set of annotations says."""

    findings: tuple[Finding, ...] = ()
    evidence: bytes | None = None  # compressed; reading it again gives the same failures
    artifacts: dict[str, tuple[int | None, int]] = field(default_factory=dict)  # id and size, by name
    damage: str = ""  # why only a part could be read
    complete: bool = True  # false for a log that stops short, as when its runner is lost
    shows_pass: bool = False  # the log itself shows that the job passed; to have no cause is not enough
    only_summarises: bool = False  # the job only looked at other jobs' results, or ran nothing but `exit 1`
    tests_finished: bool = False  # its tests ran to their end
    seeds: dict[str, str] = field(default_factory=dict)  # the random seeds that the log shows, by name
