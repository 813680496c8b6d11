"""`go test -json`."""

import json
from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, named, phase_of
from flaketriage.extract.runners import go_packages
from flaketriage.extract.runners.go_transcript import Transcript, among
from flaketriage.extract.stacks import go

TRIGGERS = ('"Action":"fail"',)


class _Memory(Transcript):
    def __init__(self) -> None:
        super().__init__()
        self.explained: set[str] = set()  # the packages in which a test has failed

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
    if test := event.get("Test"):
        yield from _failed_test(hit, test, memory.said.pop(f"{package} {test}", []), memory)
        memory.note_failed(test)
        memory.explained.add(package)
    else:
        yield from _failed_package(hit, package, memory)


def _failed_test(hit: Line, test: str, said: list[Line], memory: _Memory) -> Iterator[Failure]:
    failures = go.parse_all([line.text for line in said])
    for failure in failures:
        yield among(said, failure)._replace(test=test)
    if not failures and not memory.has_failed_subtest(test):
        yield named(test, hit.number, f"--- FAIL: {test}")


def _failed_package(hit: Line, package: str, memory: _Memory) -> Iterator[Failure]:
    """A panic or a signal ends the package, and the test that it was in gets no verdict."""
    ran_to_its_end = any(line.text in ("FAIL", "PASS") for line in memory.said.get(f"{package} ", []))
    unfinished: dict[str, list[Line]] = {}  # by test; the package's own output has no name
    for speaker in [each for each in memory.said if each.startswith(f"{package} ")]:
        if said := [line for line in memory.said.pop(speaker) if not line.text.startswith("FAIL")]:
            unfinished[speaker.partition(" ")[2]] = said
    failures = [each for test, said in unfinished.items() for each in _without_verdict(said, test or None)]
    if not (failures or ran_to_its_end):
        failures = list(_exit_of_the_last(unfinished))
    yield from failures
    if not (failures or package in memory.explained):
        yield Failure(message=f"FAIL\t{package}", excerpt=quoted([hit.text]), line=hit.number, phase="step")


def _without_verdict(said: list[Line], test: str | None) -> list[Failure]:
    lines = [line.text for line in said]
    dumps = [each._replace(test=test, phase=phase_of(test)) for each in go.parse_all(lines) if each.category]
    return [among(said, each) for each in go_packages.ended_badly(lines, test) or dumps]


def _exit_of_the_last(unfinished: dict[str, list[Line]]) -> Iterator[Failure]:
    """With no dump, the test that spoke last is taken to have made the process exit; or else `TestMain`."""
    test = max(filter(None, unfinished), key=lambda each: unfinished[each][-1].number, default="")
    if said := unfinished.get(test):
        lines = [line.text for line in said]
        start = go_packages.cut_short_at(lines) or 0
        yield among(said, go_packages.last_words(lines[start:], test or None).shifted(start))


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
