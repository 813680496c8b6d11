"""One parser for each language's stack traces, shared by the runners and JUnit XML.

A parser takes a list of lines and returns a `Failure` whose `line` is an index into that list. It knows no cursor,
no step and no runner. Each is imported where it is needed, since one log is mostly in one language.
"""

from collections.abc import Sequence

from flaketriage.extract.excerpt import around, first_text
from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import clues, javac


def recognise(lines: Sequence[str], test: str = "") -> list[Failure]:
    """Return the failures in one test's output, if it is in a form that we know."""
    from flaketriage.extract.stacks import dotnet, go, javascript, jvm, native, python, ruby, rust

    if python.has_traceback(lines) and (failures := python.parse_all(lines)):
        return failures
    if native.sanitizer(lines) is None and (failures := rust.parse_all(lines)):
        return failures
    if failures := native.parse_all(lines) or ruby.parse_all(lines):
        return failures
    if dotnet.has_frames(lines):
        return [dotnet.parse(lines)]
    if jvm.has_frames(lines) and (failures := jvm.parse_all(lines, test)):
        return failures
    if failures := go.parse_all(lines):
        return failures
    if javascript.has_frames(lines):
        return javascript.parse_all(lines)
    return []


def diagnose_all(lines: Sequence[str], test: str = "") -> list[Failure]:
    """Return the failures in one test's output; failing that, its most telling line."""
    known = [each for each in recognise(lines, test) if not _only_passes_on(each)]
    return known or [plain(lines)]


def _only_passes_on(failure: Failure) -> bool:
    """Such as Python's `CalledProcessError`: what the command printed says more."""
    return failure.error not in (None, "Error") and clues.passes_on(f"{failure.error}:")


def diagnose(lines: Sequence[str], test: str = "") -> Failure:
    """Return the first of `diagnose_all`."""
    return diagnose_all(lines, test)[0]


def plain(lines: Sequence[str]) -> Failure:
    """Return the most telling line of output that holds no stack trace."""
    from flaketriage.extract.stacks import javascript, jvm

    if not lines:
        return Failure(message="")
    at = clues.most_telling(lines)
    if at is None:
        at = first_text(lines)
    error, message = None, lines[at]
    if stated := javascript.ERROR.match(lines[at]) or jvm.THROWN.match(lines[at]):
        error, message = stated["error"], stated["message"] or ""
    return Failure(
        message=javac.with_symbol(message.strip(), lines[at + 1 :]),
        excerpt=around(lines, at, before=8, after=20),
        line=at,
        error=error,
        assertion=clues.is_assertion(lines[at]),
    )
