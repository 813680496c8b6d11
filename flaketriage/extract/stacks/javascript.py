"""JavaScript errors, as V8 and the test runners print them."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

FRAME = pattern(r"\s*+(?:at (?:async )?(?:([^(]*) \()?|❯ (?:(\S++) )?)([^\s()]+?):(\d++):\d++\)?(?: \{)?\s*+$")
ERROR = pattern(
    r"\s*+(?:Uncaught |\[?cause\]?: |Caused by: )?\[?((?:[A-Z]\w*)?(?:Error|Exception))(?: \[\w++\])?(?:: (.*)|:?$)"
)
_CAUSE = pattern(r"\s*+(?:\[?cause\]?|Caused by): ")
_SOURCE = pattern(r"\s*+>? *+\d*+ ?\|")
_HOOK = pattern(r'"(before|after) (?:each|all)" hook')
_ASSERTS = ("expect(", "expected ", "Expected ", "assert.", "assert(", "Snapshot ")
_ANONYMOUS = ("<anonymous>", "anonymous", "it", "test", "describe", "fn", "eval")


def hook_phase(title: str) -> Phase | None:
    """Mocha reports a failed hook as a test, in its log and its XML alike."""
    hook = _HOOK.search(title)
    return None if not hook else "setup" if hook[1] == "before" else "teardown"


def has_frames(lines: Sequence[str]) -> bool:
    return any(is_frame(line) for line in lines[:300])


def is_frame(line: str) -> bool:
    return len(line) < 600 and bool(FRAME.match(line))


def parse(lines: Sequence[str]) -> Failure:
    """The error that these lines begin with, or the last cause that it names."""
    first = first_text(lines)
    causes = [index for index, line in enumerate(lines) if _CAUSE.match(line) and ERROR.match(line)]
    at = causes[-1] if causes else _restated(lines, first)
    stated = ERROR.match(lines[at]) if lines else None
    error, message = (stated[1], stated[2] or "") if stated else (None, lines[at].strip() if lines else "")
    if not message.strip() and (following := first_text(lines, at + 1)) < len(lines):
        message = "" if is_frame(lines[following]) else lines[following]
    frames = _own_frames(lines, at) or _own_frames(lines, first)
    assertion = "Assertion" in (error or "") or message.startswith(_ASSERTS)
    frame = frames[0][0] if frames else None
    stack = next((index for index in range(first, len(lines)) if is_frame(lines[index])), len(lines))
    source = [index for index in range(stack, min(stack + 9, len(lines))) if _SOURCE.match(lines[index])]
    wanted = [at, first, *(index for _, index in frames[:1]), *range(first, min(stack, first + 30))]
    return Failure(
        message.strip(),
        excerpt(lines, [*wanted, *source, *(index for _, index in frames[1:4])]),
        at,
        error,
        # Source maps name an assertion's frame after its matcher in one reporter, and not in another.
        Frame(frame.file, line=frame.line) if frame and assertion else frame,
        assertion=assertion,
    )


def _restated(lines: Sequence[str], first: int) -> int:
    """Some reporters print the message by itself, and then the stack that begins with it again."""
    if first >= len(lines) or ERROR.match(lines[first]):
        return first
    said = lines[first].strip()
    again = (index for index in range(first + 1, min(first + 60, len(lines))) if lines[index].endswith(f": {said}"))
    return next((index for index in again if ERROR.match(lines[index])), first)


def _own_frames(lines: Sequence[str], start: int) -> list[tuple[Frame, int]]:
    frames = []
    for index in range(start, min(start + 400, len(lines))):
        if len(lines[index]) < 600 and (found := FRAME.match(lines[index])) and not is_foreign(found[3]):
            function = (found[1] or found[2] or "").partition(" [as ")[0].rpartition(".")[2]
            frames.append(
                (Frame(found[3], "" if function in _ANONYMOUS else function, line=line_number(found[4])), index)
            )
    return frames
