"""RSpec's account of a failure."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import FrameAt, blamed, is_foreign, lines_of
from flaketriage.patterns import pattern

_MARKER = "Failure/Error:"
_MOST_FAILURES = 10  # of one example
_FRAME = pattern(r"\s*+(?:# )?(?P<file>\S+\.rb):(?P<line>\d++)(?::in [`'](?P<label>.*)')?\s*+$")
_RAISED = pattern(r"\s*+((?:[A-Z]\w*+::)++[A-Z]\w*+|[A-Z]\w*(?:Error|Exception)):\s*+$")


def parse_all(lines: Sequence[str]) -> list[Failure]:
    """Return each failure of one example. It has several if it aggregates them, or if a hook fails after it."""
    starts = [index for index, line in enumerate(lines) if _MARKER in line][:_MOST_FAILURES]
    if len(starts) < 2:
        starts = [0]
    failures = []
    for start, stop in pairwise([*starts, len(lines)]):
        if failure := parse(lines[start:stop]):
            failures.append(failure.shifted(start))
    return failures


def parse(lines: Sequence[str]) -> Failure | None:
    """Return the exception that an example raised, or else the expectation that it did not meet."""
    at = search.first(lines, search.holding(_MARKER), stop=50)
    if at is None:
        return None
    stack = search.end(lines, lambda line: _FRAME.match(line[: search.LONGEST_MATCHED]), at)
    own = own_frames(lines, stack)
    frame = blamed(own)
    shown = excerpt(lines, [at, *lines_of(own[:3]), *range(at, min(stack, at + 28))])
    for index, raised in search.matches(_RAISED, lines, at + 1, stack - 1):
        return Failure(message=lines[index + 1].strip(), excerpt=shown, line=index + 1, error=raised[1], frame=frame)
    # A statement of several lines begins on the next.
    source = lines[at].partition(_MARKER)[2].strip() or search.text_at(lines, first_text(lines, at + 1))
    frame = replace(frame or Frame(""), source=source)
    return Failure(message=f"{_MARKER} {source}", excerpt=shown, line=at, frame=frame, assertion=True)


def own_frames(lines: Sequence[str], start: int) -> list[FrameAt]:
    """Return the project's frames in a backtrace."""
    own = []
    for index, found in search.matches(_FRAME, lines, start):
        if not is_foreign(found["file"]):
            frame = Frame(found["file"], _method(found["label"] or ""), line=line_number(found["line"]))
            own.append(FrameAt(frame, index))
    return own


def _method(label: str) -> str:
    """`block in Cart#add` is `add`, and `<top (required)>` is no method."""
    if "<" in label:
        return ""
    return label.rpartition(" in ")[2].rpartition("#")[2].rpartition(".")[2]
