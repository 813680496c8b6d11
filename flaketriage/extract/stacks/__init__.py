"""One parser for each language's stack traces, shared by the log readers and JUnit XML."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import around, first_text
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import dotnet, go, javascript, jvm, native, python, ruby, rust
from flaketriage.extract.stacks.python_frames import HEADER, is_error_line
from flaketriage.extract.symptoms import clues


def recognise(lines: Sequence[str], test: str = "") -> Failure | None:
    """The failure in one test's output, if it is in a form that we know."""
    if any(HEADER in line or line.startswith("E  ") for line in lines) and (failure := _python(lines)):
        return failure
    if failure := native.sanitizer(lines) or rust.parse(lines) or ruby.parse(lines) or native.expectation(lines):
        return failure
    if dotnet.has_frames(lines):
        return dotnet.parse(lines)
    if jvm.has_frames(lines) and (failure := jvm.parse(lines, test)):
        return failure
    return go.parse(lines) or (javascript.parse(lines) if javascript.has_frames(lines) else None)


def _python(lines: Sequence[str]) -> Failure | None:
    return python.parse(lines) if any(is_error_line(line) or 'File "' in line for line in lines) else None


def diagnose(lines: Sequence[str], test: str = "") -> Failure:
    """The failure in one test's output; failing that, its most telling line."""
    known = recognise(lines, test)
    return known if known and not clues.passes_on(f"{known.error}:") else plain(lines)


def plain(lines: Sequence[str]) -> Failure:
    at = clues.most_telling(lines)
    at = first_text(lines) if at is None else at
    if at >= len(lines):
        return Failure("")
    stated = javascript.ERROR.match(lines[at]) or jvm.THROWN.match(lines[at])
    error, message = (stated[1], stated[2] or "") if stated else (None, lines[at])
    asserts = clues.is_assertion(lines[at])
    return Failure(message.strip(), around(lines, at, before=8, after=20), at, error, assertion=asserts)
