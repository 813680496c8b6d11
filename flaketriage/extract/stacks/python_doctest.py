"""A failed doctest example, from doctest itself or from pytest."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import around
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.stacks import python

_OUTCOMES = ("Expected:", "Expected nothing", "Differences (", "Exception raised:", "UNEXPECTED EXCEPTION:")


def parse(lines: Sequence[str]) -> Failure | None:
    at = next((index for index, line in enumerate(lines[:200]) if line.startswith(_OUTCOMES)), None)
    examples = [line.partition(">>> ")[2] for line in lines[:at] if ">>> " in line] if at else []
    examples += [lines[index + 1] for index in range(at or 0) if lines[index] == "Failed example:"]
    if at is None or not examples:
        return None
    if "xception" in lines[at].lower() and (raised := python.parse(lines[at + 1 :])):
        return raised._replace(line=at + 1 + (raised.line or 0))
    example = examples[-1].strip()
    frame = Frame("", source=example)
    return Failure(f"Failed example: {example}", around(lines, at, 3, 20), at, frame=frame, assertion=True)
