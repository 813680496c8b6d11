"""How a job went: its steps, each put down as it ends."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from flaketriage.extract.cursor import Cursor
from flaketriage.extract.cursor.step import LoggedStep, Result

MOST_PASSED = 2000  # steps that are remembered though nothing failed in them
_AFTER_AN_ERROR = 30  # lines that may still belong to an action's last error

# From a step that has ended and its exit code to the steps that stand for it, with their failures decided.
Settle = Callable[[LoggedStep, int | None], list[LoggedStep]]


class Known(NamedTuple):
    """What is known of a job before its log is read."""

    failed: bool = False
    lists_steps: bool = False  # CI lists them, so their times are needed
    failed_steps: frozenset[int] = frozenset()  # the first lines of those that failed with no marker
    steps_overlap: bool = False  # some ran in the background, so a step's beginning is not another's end


@dataclass
class Course:
    """How a job went, as its markers tell."""

    steps: list[LoggedStep] = field(default_factory=list)
    artifacts: dict[str, tuple[int | None, int]] = field(default_factory=dict)  # id and size, by name
    systems: set[str] = field(default_factory=set)  # whose markers were seen
    has_steps: bool = False  # CI marked the beginning of one
    reached_end: bool = False  # of its main steps
    stops_short: bool = False  # the log shows neither that end nor a failed step
    steps_overlap: bool = False

    @property
    def is_red(self) -> bool:
        """Whether a step has failed or was stopped."""
        return any(step.is_red for step in self.steps)


class StepKeeper:
    """Begins and ends the cursor's step, and adds it to the course."""

    def __init__(self, cursor: Cursor, known: Known, settle: Settle) -> None:
        self.course = Course()
        self._cursor, self._known, self._settle = cursor, known, settle

    def begin(self, step: LoggedStep) -> None:
        """Make this the current step."""
        self._cursor.step = step
        if self._known.lists_steps:
            step.began = self._cursor.time_of(step.start)

    def end_quietly(self, end: int, otherwise: Result) -> None:
        """End a step that has no exit code line."""
        step = self._cursor.step
        if step.last_error and (step.fails_by_error or step.output_start == 1 or otherwise == "failed"):
            self.end(min(end, step.last_error + _AFTER_AN_ERROR), "failed")
        elif step.start in self._known.failed_steps:
            self.end(end, "failed")
        elif otherwise == "passed" and not (step.command or step.inner) and step.names_a_failed_test:
            self.end(end, "unknown")  # its markers were lost, so the lack of an exit code says nothing
        else:
            self.end(end, otherwise)

    def end(self, end: int, result: Result, exit_code: int | None = None) -> None:
        """End the current step at a line, and decide what failed in it."""
        step = self._cursor.step
        step.end, step.result = end, result
        if self._known.lists_steps:
            step.ended = self._cursor.time_of(min(end, self._cursor.last_line))
        if result == "passed" and not step.is_inner:  # whatever failed inside it was allowed to
            for each in step.inner:
                each.result = "passed"
                each.tried_again |= step.tried_again
        if step.failures or result != "passed":
            self.course.steps += self._settle(step, exit_code)
        elif step.command and len(self.course.steps) < MOST_PASSED:
            self.course.steps.append(step)
        self._cursor.step = LoggedStep(self._cursor.position + 1, self._cursor.position + 1)
