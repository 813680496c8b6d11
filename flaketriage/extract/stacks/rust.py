"""Rust panics."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.patterns import pattern

PANIC = pattern(r"thread '([^']*+)'(?: \(\d++\))? panicked at (.*)")
_PLACE = pattern(r"(\S+\.rs):(\d++):\d++:?$")
_BACKTRACE_PLACE = pattern(r"\s++at (\S+\.rs):\d")
_ENDS_MESSAGE = ("note: run with", "stack backtrace:", "test ", "thread '", "failures:", "---- ")
# Without a backtrace a panic names only a file, and these could come from anywhere in it.
_VAGUE = (
    "called `Option::unwrap()`",
    "index out of bounds",
    "attempt to ",
    "explicit panic",
    "internal error: entered",
)


def parse(lines: Sequence[str]) -> Failure | None:
    """The first panic: a test that joins a dead thread only panics again."""
    for at, line in enumerate(lines):
        if "panicked at" in line and (found := PANIC.search(line[-2000:])):
            return _panic(lines, at, found[1], found[2].rstrip())
    return None


def _panic(lines: Sequence[str], at: int, thread: str, rest: str) -> Failure:
    stop = next((i for i in range(at + 1, len(lines)) if lines[i].lstrip().startswith(_ENDS_MESSAGE)), len(lines))
    if rest.startswith("'"):  # before Rust 1.73, the message came first and the place last
        message, stated = rest[1:].rpartition("', ")[0] or rest[1:], at
        places = (_PLACE.search(line[-300:]) for line in lines[at : min(stop, at + 30)])
        place = next(filter(None, places), None)
    else:
        stated = min(at + 1, len(lines) - 1)
        message, place = lines[stated].strip(), _PLACE.match(rest)
    backtrace = [i for i in range(stop, min(stop + 200, len(lines))) if _is_own_place(lines[i])][:3]
    wanted = [stated, *range(at, min(stop, at + 20)), *(index - step for index in backtrace for step in (1, 0))]
    return Failure(
        message,
        excerpt(lines, wanted),
        stated,
        frame=Frame(place[1], line=line_number(place[2])) if place and not is_foreign(place[1]) else None,
        test=thread,
        assertion=message.startswith("assertion "),
        personal=message.startswith(_VAGUE),
    )


def _is_own_place(line: str) -> bool:
    return bool((found := _BACKTRACE_PLACE.match(line)) and not is_foreign(found[1]))
