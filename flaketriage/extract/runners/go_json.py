"""`go test -json`."""

import json
from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, named, phase_of
from flaketriage.extract.runners.go_transcript import Transcript, among
from flaketriage.extract.stacks import go

TRIGGERS = ('"Action":"fail"',)


class _Memory(Transcript):
    def note(self, line: Line) -> None:
        """File an event's output under its build, or its package and test; or forget a test that has passed."""
        event = _event(line.text)
        speaker = event.get("ImportPath") or f"{event.get('Package')} {event.get('Test', '')}"
        if "Output" in event:
            self.said[speaker].append(Line(line.number, event["Output"].rstrip("\n")))
        elif event.get("Action") in ("pass", "skip"):
            self.said.pop(speaker, None)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the event with which a test, a package or its build fails."""
    event = _event(hit.text)
    if event.get("Action") != "fail":
        return
    memory = cursor.step.memory(_Memory)
    memory.catch_up(cursor, hit.number)
    package = event.get("Package", "")
    if build := event.get("FailedBuild"):
        yield _unbuilt(hit, package, memory.said.pop(build, []))
        return
    test = event.get("Test") or _test_that_panicked(package, memory)
    said = memory.said.pop(f"{package} {test or ''}", [])
    if failure := go.parse([line.text for line in said]):
        yield among(said, failure)._replace(test=test, phase=phase_of(test))
    elif test and not memory.has_failed_subtest(test):
        yield named(test, hit.number, f"--- FAIL: {test}")
    memory.note_failed(test)


def _test_that_panicked(package: str, memory: _Memory) -> str | None:
    """A panic ends the package, and the test that it was in gets no verdict."""
    for speaker, said in memory.said.items():
        if speaker.startswith(f"{package} ") and any(go.PANIC.match(line.text) for line in said):
            return speaker.partition(" ")[2] or None
    return None


def _unbuilt(hit: Line, package: str, said: list[Line]) -> Failure:
    errors = [line.text for line in said if not line.text.startswith("#")]
    shown = quoted(errors[:20] or [f"{package} did not build"])
    return Failure(message=shown.partition("\n")[0], excerpt=shown, line=hit.number, phase="step", category="build")


def _event(line: str) -> dict[str, str]:
    """The fields that hold text, and none of a line that is no event."""
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(event, dict):
        return {}
    return {key: value for key, value in event.items() if isinstance(value, str)}
