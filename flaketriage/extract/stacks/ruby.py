"""RSpec's account of a failure."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.patterns import pattern

MARKER = "Failure/Error:"
_FRAME = pattern(r"\s*+(?:# )?(\S+\.rb):(\d++)(?::in [`'](.*)')?\s*+$")
_RAISED = pattern(r"\s*+((?:[A-Z]\w*+::)++[A-Z]\w*+|[A-Z]\w*(?:Error|Exception)):\s*+$")


def parse(lines: Sequence[str]) -> Failure | None:
    at = next((index for index, line in enumerate(lines[:50]) if MARKER in line), None)
    if at is None:
        return None
    frames = [(found, index) for index in range(at, len(lines)) if (found := _FRAME.match(lines[index][:500]))]
    stack = frames[0][1] if frames else len(lines)
    own = [(found, index) for found, index in frames if not is_foreign(found[1])]
    shown = excerpt(lines, [at, *(index for _, index in own[:3]), *range(at, min(stack, at + 28))])
    file, function = (own[0][0][1], _method(own[0][0][3] or "")) if own else ("", "")
    number = line_number(own[0][0][2]) if own else None
    for index in range(at + 1, stack - 1):
        if raised := _RAISED.match(lines[index]):
            frame = Frame(file, function, line=number) if own else None
            return Failure(lines[index + 1].strip(), shown, index + 1, raised[1], frame)
    # A statement of several lines begins on the next.
    source = lines[at].partition(MARKER)[2].strip() or "".join(lines[first_text(lines, at + 1) :][:1]).strip()
    return Failure(f"{MARKER} {source}", shown, at, frame=Frame(file, function, source, number), assertion=True)


def _method(label: str) -> str:
    return "" if "<" in label else label.rpartition(" in ")[2].rpartition("#")[2].rpartition(".")[2]
