"""One job's log from start to end: its steps, their failures, and each one's role.

Other packages use `read`, `evidence` and `annotations`. It may use every other part of `extract` but `junit`.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from flaketriage.extract.failure import Failure
from flaketriage.extract.log import roles, scan
from flaketriage.model.findings import Role
from flaketriage.model.runs import RED


@dataclass(frozen=True, slots=True)
class JobLog:
    """All that one job's log says."""

    failures: list[tuple[Failure, Role]]
    noise: list[tuple[Failure, int]]  # error and warning lines, and how often each came
    artifacts: dict[str, tuple[int | None, int]]  # id and size, by name
    complete: bool  # it shows a failed step or the end of the job
    regions: list[tuple[int, int]]  # the first and last line of each part that evidence must keep
    lines: int


def read(chunks: Iterable[bytes], conclusion: str = "") -> JobLog:
    """Read a job's log. `conclusion` is how CI says that the job ended, if known.

    The log of a cancelled job is only read when it ran out of time.
    """
    scanned = scan.scan(chunks, failed=conclusion in RED)
    passed = None
    if conclusion:
        passed = conclusion == "success"
    failures = list(roles.assign(scanned, passed, hung=conclusion in ("cancelled", "timed_out")))
    return JobLog(failures, scanned.noise, scanned.artifacts, scanned.complete, scanned.regions, scanned.lines)
