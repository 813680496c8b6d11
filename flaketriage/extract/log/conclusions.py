"""What CI's own list of steps says of the steps in a log. It outranks any text.

The log does not name its steps, so they are matched by time, which the list gives in whole seconds.
"""

import math
from collections.abc import Sequence

from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.extract.failure import Failure
from flaketriage.extract.lines.redact import redact
from flaketriage.model.runs import Step

_SLACK = 1  # seconds by which the list's times may be rounded


def apply(steps: Sequence[LoggedStep], listed: Sequence[Step]) -> None:
    """Name the steps, and let those pass that were allowed to fail (`continue-on-error`)."""
    if not listed:
        return
    ran = [each for each in listed if each.conclusion != "skipped"]
    red = [each for each in ran if each.conclusion != "success"]
    failed = [step for step in steps if step.result != "passed"]
    to_blame = {step: each for each in red for step in _best_fitting(failed, each)}
    for step in steps:
        match = to_blame.get(step) or _match(step, ran)
        if match is None and step in failed and len(red) == 1:
            match = red[0]
        if match:
            step.name = match.name
            if match.conclusion == "success":
                step.result = "passed"


def not_shown(steps: Sequence[LoggedStep], listed: Sequence[Step]) -> list[Failure]:
    """Return an unexplained failure for each step that CI lists as failed, and that the log does not account for."""
    names = [step.name for step in steps if step.result != "passed" and step.failed]
    missing = [each for each in listed if each.conclusion == "failure" and each.name not in names]
    return [_unexplained(redact(each.name)) for each in missing[names.count("") :]]


def _unexplained(name: str) -> Failure:
    message = f"The step `{name}` failed, and the log does not show it"
    return Failure(message, message, phase="step", category="unknown", step=name)


def failed_unmarked(steps: Sequence[LoggedStep], listed: Sequence[Step]) -> frozenset[int]:
    """Return the first lines of the steps that CI lists as failed, and whose log shows no sign of it."""
    starts: set[int] = set()
    for each in listed:
        within = [step for step in steps if _ends_within(step, each)]
        if each.conclusion == "failure" and not any(step.is_red for step in within):
            starts.update(step.start for step in _best_fitting(within, each)[-1:])
    return frozenset(starts)


def _match(step: LoggedStep, listed: Sequence[Step]) -> Step | None:
    around = [each for each in listed if _ends_within(step, each)]
    return min(around, key=lambda each: _misfit(step, each), default=None)


def _best_fitting(steps: Sequence[LoggedStep], listed: Step) -> list[LoggedStep]:
    """Where the times cannot tell two steps apart, both are returned."""
    misfits = {step: _misfit(step, listed) for step in steps if _ends_within(step, listed)}
    least = min(misfits.values(), default=0)
    return [step for step, misfit in misfits.items() if misfit == least]


def _ends_within(step: LoggedStep, listed: Step) -> bool:
    if step.ended is None or listed.started is None:
        return False
    return listed.started - _SLACK <= step.ended <= (listed.ended or math.inf) + _SLACK


def _misfit(step: LoggedStep, listed: Step) -> int:
    """Return by how many seconds the two differ, less one if the listed step is named after this command."""
    ended = step.ended or 0
    seconds = abs((step.began or ended) - (listed.started or 0)) + abs(ended - (listed.ended or ended))
    if listed.name == f"Run {step.command}":
        return seconds - 1
    return seconds
