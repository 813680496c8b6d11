"""Reading one line as a CI system's marker."""

from typing import NamedTuple

from flaketriage.extract.ci.systems import SYSTEMS, Event
from flaketriage.patterns import pattern

_RULES = [(rule, pattern(rule.pattern)) for rules in SYSTEMS.values() for rule in rules]
TRIGGERS = tuple(dict.fromkeys(rule.trigger for rule, _ in _RULES))

_ENDINGS = (Event.STEP_BEGAN, Event.CLEAN_UP_BEGAN, Event.STEP_EXITED, Event.CANCELLED, Event.STOPPED)
_ANNOTATION = pattern(r"##\[(?:error|warning|notice|group|endgroup)\]")


class Marker(NamedTuple):
    """What one line of a CI system's own says."""

    event: Event
    text: str = ""  # a command, a reason or an artifact's name
    number: int | None = None  # an exit code or an artifact's id
    size: int = 0  # of an artifact


def read(line: str) -> Marker | None:
    """Return what the line says, if a CI system wrote it."""
    for rule, compiled in _RULES:
        if found := compiled.match(line):
            return _marker(rule.event, found.groupdict())
    return None


def _marker(event: Event, groups: dict[str, str | None]) -> Marker:
    marker = Marker(event, (groups.get("text") or "").strip(), size=int(groups.get("size") or 0))
    if number := groups.get("number"):
        return marker._replace(number=int(number))
    return marker


def ends_step(line: str) -> bool:
    """Return whether the step that was running is over at this line."""
    marker = read(line)
    return marker is not None and marker.event in _ENDINGS


def unannotated(line: str) -> str:
    """Return the line without the mark that a problem matcher or a group put on it."""
    if line.startswith("##["):
        return _ANNOTATION.sub("", line, 1)
    return line
