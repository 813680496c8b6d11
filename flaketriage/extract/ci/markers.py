"""Reading one line as a CI system's marker."""

from functools import lru_cache
from typing import NamedTuple

from flaketriage.extract.ci.systems import SYSTEMS, WITHIN_ACTIONS, Event
from flaketriage.patterns import pattern

_RULES = [(each.trigger, pattern(each.pattern), system, each.event) for system in SYSTEMS for each in SYSTEMS[system]]
_RULES_WITHIN_ACTIONS = [rule for rule in _RULES if rule[2] in WITHIN_ACTIONS]
TRIGGERS = tuple(dict.fromkeys(trigger for trigger, *_ in _RULES))

_ENDINGS = (
    *(Event.STEP_BEGAN, Event.CLEAN_UP_BEGAN, Event.STEP_EXITED, Event.PART_PASSED, Event.PART_FAILED),
    *(Event.CANCELLED, Event.TIMED_OUT, Event.SHUT_DOWN, Event.JOB_ENDED, Event.JOB_FAILED),
    *(Event.NEXT_JOBS_STEP_BEGAN, Event.ATTEMPT_FAILED, Event.RETRY_PASSED),
)
_ANNOTATION = pattern(r"##\[(?:error|warning|notice|group|endgroup)\]")


class Marker(NamedTuple):
    """What one line of a CI system's own says."""

    system: str
    event: Event
    text: str = ""  # a command, a reason, or the name of an artifact or a part
    number: int | None = None  # an exit code or an artifact's id
    size: int = 0  # of an artifact


@lru_cache(maxsize=64)  # a line is read as the end of a section, and then again as a marker
def read(line: str, within_actions: bool = False) -> Marker | None:
    """Return what the line says, if a CI system wrote it."""
    rules = _RULES
    if within_actions:
        rules = _RULES_WITHIN_ACTIONS
    # Travis CI's trigger for a step is an escape sequence, which a carriage return then hides.
    is_prompt = line.startswith("$ ")
    for trigger, compiled, system, event in rules:
        if (trigger in line or is_prompt) and (found := compiled.match(line)):
            return _marker(system, event, found.groupdict(""))
    return None


def _marker(system: str, event: Event, groups: dict[str, str]) -> Marker:
    number = None
    if digits := groups.get("number"):
        number = int(digits)
    return Marker(system, event, groups.get("text", "").strip(), number, int(groups.get("size") or 0))


def ends_step(line: str, within_actions: bool) -> bool:
    """Return whether the step that was running is over at this line."""
    marker = read(line, within_actions)
    return marker is not None and marker.event in _ENDINGS


def unannotated(line: str) -> str:
    """Return the line without the mark that a problem matcher or a group put on it."""
    if line.startswith("##["):
        return _ANNOTATION.sub("", line, 1)
    return line
