"""Exceptions and failed assertions in .NET."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.patterns import pattern

_FRAME = pattern(r"\s*+at ([^\s(]++)\([^)]*+\)(?: in (.+):line (\d++))?\s*+$")
_THROWN = pattern(r"\s*+(?:-++>? )?((?:\w++\.)++\w*Exception)(?: \(\w++\))? ?: (.*)")
_STATE_MACHINE = pattern(r"<(\w++)>")
_LIBRARIES = ("System.", "Microsoft.", "Xunit.", "NUnit.", "FluentAssertions.", "Moq.", "InvokeStub_")


def has_frames(lines: Sequence[str]) -> bool:
    return any(":line " in line and _FRAME.match(line) for line in lines[:300])


def parse(lines: Sequence[str]) -> Failure:
    """A message that names no exception is an assertion's. Inner exceptions follow the outer."""
    first = first_text(lines)
    stack = next((i for i, line in enumerate(lines) if _FRAME.match(line) or "Stack Trace:" in line), len(lines))
    thrown = [(index, found) for index in range(first, stack) if (found := _THROWN.match(lines[index]))]
    at, error, message = first, None, lines[first].strip() if lines else ""
    if thrown and not message.startswith(("Assert.", "Expected")):
        at, error, message = thrown[-1][0], thrown[-1][1][1], thrown[-1][1][2].strip()
    frames = [(found, i) for i in range(stack, len(lines)) if (found := _FRAME.match(lines[i]))]
    own = [(found, index) for found, index in frames if not found[1].startswith(_LIBRARIES)]
    inner = max((i for i in range(stack, len(lines)) if "Inner Stack Trace" in lines[i]), default=0)
    own = [each for each in own if each[1] > inner] or own
    frame = Frame(own[0][0][2] or "", _method(own[0][0][1]), line=line_number(own[0][0][3])) if own else None
    shown = excerpt(lines, [at, *range(first, min(stack, first + 20)), *(index for _, index in own[:4])])
    return Failure(message, shown, at, error, frame, assertion=error is None or "Assert" in error)


def _method(qualified: str) -> str:
    generated = _STATE_MACHINE.search(qualified)
    return generated[1] if generated else qualified.rpartition(".")[2]
