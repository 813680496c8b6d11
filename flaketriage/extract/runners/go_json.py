"""`go test -json`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.runners.go import has_failed_subtest
from flaketriage.extract.stacks import go

TRIGGERS = ('"Action":"fail"',)

_FURTHEST_BACK = 20_000


@dataclass
class _Memory:
    read_to: int = 0
    output: dict[str, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    event = _event(hit.text)
    if event.get("Action") != "fail":
        return
    test, unbuilt, package = event.get("Test"), event.get("FailedBuild"), event.get("Package", "")
    output = _output_so_far(cursor, hit.number)
    if not test and not unbuilt:  # a panic ends the package, and the test that it was in gets no verdict
        panicked = (speaker for speaker, said in output.items() if any(go.PANIC.match(line) for _, line in said))
        test = next((speaker.partition(" ")[2] for speaker in panicked if speaker.startswith(f"{package} ")), None)
    numbered = output.pop(unbuilt or f"{package} {test or ''}", [])
    lines = [line for _, line in numbered]
    if unbuilt:
        said = [line[:300] for line in lines if not line.startswith("#")][:20] or [f"{package} did not build"]
        yield Failure(said[0], "\n".join(said), hit.number, phase="step", category="build")
    elif failure := go.parse(lines):
        yield failure._replace(line=numbered[failure.line or 0][0], test=test or None, phase="call" if test else "step")
    elif test and not has_failed_subtest(cursor, test):
        yield named(test, hit.number, f"--- FAIL: {test}")


def _output_so_far(cursor: Cursor, before: int) -> dict[str, list[tuple[int, str]]]:
    memory = cursor.step.memory(_Memory)
    lines = cursor.behind(before, min(before - memory.read_to, _FURTHEST_BACK))
    memory.read_to = before
    for number, line in enumerate(lines, before - len(lines)):
        event = _event(line)
        speaker = event.get("ImportPath") or f"{event.get('Package')} {event.get('Test', '')}"
        if "Output" in event:
            memory.output[speaker].append((number, event["Output"].rstrip("\n")))
        elif event.get("Action") in ("pass", "skip"):
            memory.output.pop(speaker, None)
    return memory.output


def _event(line: str) -> dict[str, str]:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return {key: value for key, value in event.items() if isinstance(value, str)} if isinstance(event, dict) else {}
