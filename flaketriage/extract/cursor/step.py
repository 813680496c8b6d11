"""One step of a job, as far as it has been read."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, TypeVar

from flaketriage.extract.ci.headers import Header
from flaketriage.extract.failure import Failure, Standing

T = TypeVar("T")
Result = Literal["passed", "failed", "cancelled", "unknown"]


class LoggedStep:
    """A step as the log shows it. Runners use only `memory`."""

    is_set_up = False  # it is the runner's own, before any of the workflow's
    is_inner = False  # it is one command of tox, or one attempt of several, within a step
    inner: Sequence["LoggedStep"] = ()  # those that have ended before it, within its step

    # Noted while it is read.
    tried_again = False  # its command was run again after failing
    last_error = 0  # the line of the latest `##[error]`
    last_claimed = 0  # the last line that a runner has read as its own
    tool_exits: Sequence[int] = ()  # the lines on which make or a checker says that it failed
    failure_told = 0  # the first line on which any tool says so

    # Known once it has ended.
    end = 0
    result: Result = "unknown"
    allowed: Collection[str] = ()  # the lines of the failures that a runner expected, stripped
    was_interrupted = False
    tests_finished = False
    tests_passed = False  # a runner's tally ends it, and counts no failure

    # Where CI lists the job's steps.
    name = ""
    began: int | None = None  # seconds since the epoch
    ended: int | None = None

    def __init__(
        self,
        start: int,
        output_start: int,
        command: str = "",
        header: Header | None = None,
        fails_by_error: bool = False,
    ) -> None:
        self.start = start
        self.output_start = output_start  # past the echo of its script, where error-like text is not output
        self.command = command  # its first line
        self.header = header
        self.fails_by_error = fails_by_error  # an action has no exit code line: its own `##[error]` fails it
        self.failures: list[Failure] = []
        self._memory: dict[type, Any] = {}

    def memory(self, kind: type[T]) -> T:
        """Return what a reader keeps between its triggers: one `kind()` for the length of the step."""
        if kind not in self._memory:
            self._memory[kind] = kind()
        kept: T = self._memory[kind]
        return kept

    @property
    def script(self) -> str:
        """What its header shows that it runs, if it has one."""
        if self.header:
            return self.header.script
        return ""

    @property
    def is_red(self) -> bool:
        """Whether CI says that it failed or was stopped."""
        return self.result in ("failed", "cancelled")

    @property
    def failed(self) -> list[Failure]:
        """Those of its failures that were neither retried nor merely mentioned."""
        return [each for each in self.failures if each.standing is Standing.FAILED]

    @property
    def names_a_failed_test(self) -> bool:
        """Whether a runner has so far said that a test failed."""
        return any(each.test and each.standing in (Standing.FAILED, Standing.NAMED) for each in self.failures)

    @property
    def follows_a_failure(self) -> bool:
        """Whether it is the rest of a step in which an inner one has failed."""
        return not self.is_inner and any(each.result != "passed" for each in self.inner)
