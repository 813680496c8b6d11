"""One raised Python exception, in the interpreter's format, better_exchook's, or pytest's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from flaketriage.extract import search
from flaketriage.extract.excerpt import first_text
from flaketriage.extract.failure import Frame, line_number
from flaketriage.patterns import pattern

HEADER = "Traceback (most recent call last)"
FILE_LINE = pattern(r'\s*+File "(?P<file>[^"]++)", line (?P<line>\d++|\?++|None),?(?: in (?P<function>\S++))?')
EXCEPTION = pattern(
    r"\s*+(?P<error>(?:[\w<>]++\.)*+_?[A-Z]\w*+|(?:\w++\.)++(?:\w*error|timeout)|error|timeout)"
    r"(?:: ?(?P<message>.*)|\s*+$)"
)
_PYTEST_PLACE = pattern(r"(?P<file>(?:[A-Za-z]:)?[^\s:>][^:]*+):(?P<line>\d++):(?: in (?P<function>\S++)| \w++)?\s*+$")
_DEFINITION = pattern(r"[ >]?\s*+(?:async )?def (\w++)")
_ERROR_MARKS = frozenset(["E ", "E"])
_MOST_DETAIL = 24  # lines of an exception's message


class Call(NamedTuple):
    """A frame of a traceback, and the indexes of the lines that show it."""

    frame: Frame
    shown: tuple[int, ...] = ()


class Raised:
    """One exception. Indexes point into the lines that were parsed."""

    def __init__(self, error: str | None = None, message: str = "", at: int = 0, detail: range = range(0)) -> None:
        self.error, self.message, self.at = error, message, at
        self.detail = detail  # the lines that state the exception
        self.calls: list[Call] = []  # outermost first


def exception_index(lines: Sequence[str], start: int, stop: int) -> int | None:
    """Return the line that ends the interpreter's traceback, whose frames begin at `start`."""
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
    """Read an exception as the interpreter prints it."""
    at = exception_index(lines, start, stop)
    if at is None:
        return _bare(lines, start, stop)
    raised = _stated(lines, at, stop)
    for index in range(start, at):
        if 'File "' in lines[index] and (place := FILE_LINE.match(lines[index])):
            raised.calls.append(_native_call(lines, index, place, at))
    return raised


def _native_call(lines: Sequence[str], index: int, place: re.Match[str], stop: int) -> Call:
    """better_exchook qualifies a function's name and labels its statement, and the interpreter does neither."""
    function = (place["function"] or "<module>").rpartition(".")[2]
    number = line_number(place["line"])
    source = lines[index + 1].strip().removeprefix("line: ")
    if index + 1 == stop or source.startswith('File "'):
        return Call(Frame(place["file"], function, line=number), (index,))
    return Call(Frame(place["file"], function, source, line=number), (index, index + 1))


def _bare(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    """An exception that was never raised through a frame, as causes and group members can be."""
    at = first_text(lines, start)
    if at < stop and EXCEPTION.match(lines[at]):
        return _stated(lines, at, stop)
    return None


def _stated(lines: Sequence[str], at: int, stop: int) -> Raised:
    found = EXCEPTION.match(lines[at])
    assert found
    detail = range(at, min(stop, at + _MOST_DETAIL))
    message = (found["message"] or "").strip()
    if found["message"] is not None and not message:  # it begins on a line of its own
        following = lines[at + 1 : detail.stop]
        message = search.text_at(following, first_text(following))
    return Raised(error=found["error"], message=message, at=at, detail=detail)


def is_error_line(line: str) -> bool:
    """Tell whether pytest marks this line as part of the exception."""
    return line[:2] in _ERROR_MARKS


def pytest_style(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    """Read an exception in pytest's long or short style."""
    marked = [index for index in range(start, stop) if lines[index][:2] in _ERROR_MARKS]
    if not marked:
        return None
    raised = _marked_exception([lines[index][1:] for index in marked])
    raised.at = marked[raised.at]
    raised.detail = range(marked[0], marked[:_MOST_DETAIL][-1] + 1)
    raised.calls = _pytest_calls(lines, start, stop) + raised.calls
    return raised


def _marked_exception(marked: list[str]) -> Raised:
    if place := FILE_LINE.match(marked[0]):  # a SyntaxError first shows where
        at = search.first(marked, _names_an_error)
        if at is not None:
            raised = _stated(marked, at, len(marked))
            raised.calls = [Call(Frame(place["file"], "<module>", line=line_number(place["line"])))]
            return raised
    first = marked[0].strip()
    if first.startswith("assert "):
        return Raised(error="AssertionError", message=first)
    return _bare(marked, 0, len(marked)) or Raised(message=first)


def _names_an_error(line: str) -> bool:
    found = EXCEPTION.match(line)
    return bool(found and found["error"].endswith("Error"))


def _pytest_calls(lines: Sequence[str], start: int, stop: int) -> list[Call]:
    """A short entry is `file:line: in function` and its statement. A long one is source, then `file:line:`."""
    calls = []
    function, pointed = "", None  # of the long entry that is being read
    for index in range(start, stop):
        line = lines[index]
        if not line:
            continue
        if line[0] in " >" or line.startswith(("def ", "async def ")):  # XML strips the first line's indentation
            if not function and "def " in line and (defined := _DEFINITION.match(line)):
                function = defined[1]
            if line[0] == ">":
                pointed = index
        elif line.startswith("_ _ _"):
            function, pointed = "", None
        elif ":" in line and not is_error_line(line) and (place := _PYTEST_PLACE.match(line)):
            if place["function"]:
                calls.append(_short_call(lines, index, place, stop))
            elif pointed is not None:
                source = lines[pointed][1:].strip()
                frame = Frame(place["file"], function or "<module>", source, line=line_number(place["line"]))
                calls.append(Call(frame, (pointed, index)))
            function, pointed = "", None
    return calls


def _short_call(lines: Sequence[str], index: int, place: re.Match[str], stop: int) -> Call:
    if index + 1 < stop and lines[index + 1].startswith(" "):
        return Call(_frame(place.groups(), lines[index + 1]), (index, index + 1))
    return Call(_frame(place.groups(), ""), (index,))


@lru_cache(maxsize=1024)  # tests that fail alike repeat the same frames
def _frame(place: tuple[str, ...], source: str) -> Frame:
    file, line, function = place
    return Frame(file, function, source.strip(), line=line_number(line))
