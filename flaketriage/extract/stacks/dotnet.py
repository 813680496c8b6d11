"""Exceptions and failed assertions in .NET."""

from collections.abc import Sequence

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks import locators
from flaketriage.extract.stacks.frames import FrameAt, blamed, lines_of
from flaketriage.patterns import pattern

_FRAME = pattern(r"\s*+at (?P<method>[^\s(]++)\([^)]*+\)(?: in (?P<file>.+):(?:line )?(?P<line>\d++))?\s*+$")
_THROWN = pattern(
    r"\s*+(?:-++>? |Unhandled [Ee]xception[.:] )?(?P<error>(?:\w++\.)++\w*Exception)(?: \(\w++\))? ?: (?P<message>.*)"
)
_STATE_MACHINE = pattern(r"<(\w++)>")
_LIBRARIES = ("System.", "Microsoft.", "Xunit.", "NUnit.", "FluentAssertions.", "Moq.", "InvokeStub_")


def has_frames(lines: Sequence[str]) -> bool:
    """Tell whether a stack with line numbers begins near the top."""
    return any(") in " in line and _FRAME.match(line) for line in lines[:300])


def parse(lines: Sequence[str]) -> Failure:
    """Return the innermost exception. A message that names none is an assertion's."""
    first = first_text(lines)
    stack = search.end(lines, lambda line: _FRAME.match(line) or "Stack Trace:" in line)
    at, error, message = first, None, search.text_at(lines, first)
    thrown = search.matches(_THROWN, lines, first, stack)
    if thrown and not message.startswith(("Assert.", "Expected")):
        at, inner = thrown[-1]
        error, message = inner["error"], lines[at][inner.start("message") :].strip()
    if message.startswith("Assert."):  # some runners name the exception that carries it
        error = None
    own = _own_frames(lines, stack)
    failure = Failure(
        message=message,
        excerpt=excerpt(lines, [at, *range(first, min(stack, first + 20)), *lines_of(own[:4])]),
        line=at,
        error=error,
        frame=blamed(own),
        assertion=error is None or "Assert" in error,
    )
    return locators.told_apart(failure, lines)


def _own_frames(lines: Sequence[str], start: int) -> list[FrameAt]:
    """Those of the innermost exception, if it has any. xUnit prints its stack last."""
    own = []
    for index, found in search.matches(_FRAME, lines, start):
        if not found["method"].startswith(_LIBRARIES):
            frame = Frame(found["file"] or "", _method(found["method"]), line=line_number(found["line"]))
            own.append(FrameAt(frame, index))
    inner = search.last(lines, search.holding("Inner Stack Trace"), start) or 0
    return [entry for entry in own if entry.at > inner] or own


def _method(qualified: str) -> str:
    """The name in the source, also for the class that the compiler makes of an async method."""
    if generated := _STATE_MACHINE.search(qualified):
        return generated[1]
    return qualified.rpartition(".")[2]
