"""One raised Python exception, in the interpreter's format, better_exchook's, or pytest's."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from flaketriage.extract.excerpt import first_text
from flaketriage.extract.failure import Frame, line_number
from flaketriage.patterns import pattern

HEADER = "Traceback (most recent call last)"
FILE_LINE = pattern(r'\s*+File "([^"]++)", line (\d++|\?++|None),?(?: in (\S++))?')
EXCEPTION = pattern(
    r"\s*+((?:[\w<>]++\.)*+_?[A-Z]\w*+|(?:\w++\.)++(?:\w*error|timeout)|error|timeout)(?:: ?(.*)|\s*+$)"
)
_LOCATION = pattern(r"((?:[A-Za-z]:)?[^\s:>][^:]*+):(\d++):(?: in (\S++)| (\w++))?\s*+$")
_DEFINITION = pattern(r"[ >]?\s*+(?:async )?def (\w++)")
_MOST_DETAIL = 24


@dataclass
class Raised:
    """Indexes point into the lines that were parsed."""

    error: str | None = None
    message: str = ""
    at: int = 0
    detail: range = range(0)  # the lines that state the exception
    frames: list[tuple[Frame, tuple[int, ...]]] = field(default_factory=list)  # outermost first


def exception_index(lines: Sequence[str], start: int, stop: int) -> int | None:
    """The line that ends the interpreter's traceback, whose frames begin at `start`."""
    indent = None
    for index in range(start, stop):
        line = lines[index]
        depth = len(line) - len(line.lstrip())
        if line.startswith("File ", depth):
            indent = depth
        # Pasted text loses its indentation, so a line as shallow as its frames can end them too.
        elif indent is not None and (depth < indent or depth == 0) and EXCEPTION.match(line):
            return index
    return None


def native(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    at = exception_index(lines, start, stop)
    if at is None:
        return bare(lines, start, stop)
    raised = _stated(lines, at, stop)
    for index in range(start, at):
        if 'File "' in lines[index] and (found := FILE_LINE.match(lines[index])):
            source = lines[index + 1].strip().removeprefix("line: ")
            shown = index + 1 < at and not source.startswith('File "')
            frame = Frame(found[1], _plain_name(found[3] or "<module>"), source if shown else "", line_number(found[2]))
            raised.frames.append((frame, (index, index + 1) if shown else (index,)))
    return raised


def bare(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    """An exception that was never raised through a frame, as causes and group members can be."""
    at = first_text(lines, start)
    return _stated(lines, at, stop) if at < stop and EXCEPTION.match(lines[at]) else None


def _stated(lines: Sequence[str], at: int, stop: int) -> Raised:
    found = EXCEPTION.match(lines[at])
    assert found
    detail = range(at, min(stop, at + _MOST_DETAIL))
    message = (found[2] or "").strip()
    if found[2] is not None and not message:  # the message begins on a line of its own
        message = next((lines[index].strip() for index in detail[1:] if lines[index].strip()), "")
    return Raised(found[1], message, at, detail)


def _plain_name(function: str) -> str:
    """better_exchook qualifies names, and the interpreter does not."""
    return function.rpartition(".")[2]


def is_error_line(line: str) -> bool:
    return line.startswith("E ") or line == "E"


def pytest_style(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    marked = [index for index in range(start, stop) if lines[index][:1] == "E" and is_error_line(lines[index])]
    if not marked:
        return None
    raised = _marked_exception([lines[index][1:] for index in marked])
    raised.at, raised.detail = marked[raised.at], range(marked[0], marked[:_MOST_DETAIL][-1] + 1)
    raised.frames = _pytest_frames(lines, start, stop) + raised.frames
    return raised


def _marked_exception(marked: list[str]) -> Raised:
    if place := FILE_LINE.match(marked[0]):  # a SyntaxError first shows where
        at = next((index for index in range(len(marked)) if _names_an_error(marked[index])), None)
        if at is not None:
            raised = _stated(marked, at, len(marked))
            raised.frames = [(Frame(place[1], "<module>", line=line_number(place[2])), ())]
            return raised
    first = marked[0].strip()
    if first.startswith("assert "):
        return Raised("AssertionError", first)
    return bare(marked, 0, len(marked)) or Raised(None, first)


def _names_an_error(line: str) -> bool:
    return bool((found := EXCEPTION.match(line)) and found[1].endswith("Error"))


def _pytest_frames(lines: Sequence[str], start: int, stop: int) -> list[tuple[Frame, tuple[int, ...]]]:
    """A short entry is `file:line: in function` and its statement; a long one is source, then `file:line:`."""
    frames: list[tuple[Frame, tuple[int, ...]]] = []
    function, pointed = "", None
    for index in range(start, stop):
        line = lines[index]
        if line.startswith((" ", ">", "def ", "async def ")):  # XML strips the first line's indentation
            if not function and "def " in line and (defined := _DEFINITION.match(line)):
                function = defined[1]
            if line[0] == ">":
                pointed = index
        elif line.startswith("_ _ _"):
            function, pointed = "", None
        elif ":" in line and not is_error_line(line) and (place := _LOCATION.match(line)):
            if place[3]:
                source = lines[index + 1] if index + 1 < stop and lines[index + 1].startswith(" ") else ""
                frames.append(
                    (
                        Frame(place[1], place[3], source.strip(), line_number(place[2])),
                        (index, index + 1) if source else (index,),
                    )
                )
            elif pointed is not None:
                frames.append(
                    (
                        Frame(place[1], function or "<module>", lines[pointed][1:].strip(), line_number(place[2])),
                        (pointed, index),
                    )
                )
            function, pointed = "", None
    return frames
