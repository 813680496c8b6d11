"""Rust panics, and the other ways in which a Rust test fails."""

import re
from collections.abc import Iterable, Sequence

from flaketriage.extract import search, stacks
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame, line_number, of_one_test
from flaketriage.extract.stacks import exits
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_PANIC = pattern(r"thread '(?P<thread>[^']*+)'(?: \(\d++\))? panicked at (?P<rest>.*)")
_PLACE = pattern(r"(?P<file>\S+\.rs):(?P<line>\d++):\d++:?$")
_BACKTRACE_PLACE = pattern(r"\s++at (\S+\.rs):\d")
# How a thread learns of another's panic, how the runtime gives up after one, and how proptest and quickcheck sum up.
_ONLY_FOLLOWS = pattern(
    r"Any \{ \.\. \}|Poison|poisoned|JoinError|(?:Recv|Send)Error|panicked|^panic in a |^Test failed: |^\[quickcheck\]"
)
_LAST_WORDS = ("Error: ", "note: test did")  # of a test that returned `Err`, or should have panicked
_COMMAND_FAILED = "Unexpected failure."
_EXIT_CODE = pattern(r"code=(-?\d{1,10})$")
_ENDS_MESSAGE = ("note: run with", "stack backtrace:", "test ", "thread '", "failures:", "---- ")
# Without a backtrace a panic names only a file, and these could come from anywhere in it.
_VAGUE = (
    "called `Option::unwrap()`",
    "index out of bounds",
    "attempt to ",
    "explicit panic",
    "internal error: entered",
    "called `Result::unwrap()` on an `Err` value: Any { .. }",  # a thread that it joined has panicked
)


def parse(lines: Sequence[str]) -> Failure | None:
    """Return the first panic, with its thread's name as the test."""
    return _first_among(lines, range(len(lines)))


def parse_all(lines: Sequence[str]) -> list[Failure]:
    """Return the first panic in a test's output, and the last if that is another.

    The first is often the root. But it may have been caught, or in a thread that nothing waited for.
    """
    first, last = parse(lines), _first_among(lines, reversed(range(len(lines))))
    if first is None or last is None:
        return []
    if (first.message, first.frame) == (last.message, last.frame) or _ONLY_FOLLOWS.search(last.message[:300]):
        return [first]
    return list(of_one_test([first, last]))


def _first_among(lines: Sequence[str], indexes: Iterable[int]) -> Failure | None:
    for at in indexes:
        if found := _announcement(lines[at]):
            return _panic(lines, at, found["rest"].rstrip())._replace(test=found["thread"])
    return None


def thread_of(line: str) -> str | None:
    """Return the name of the thread whose panic a line announces."""
    if found := _announcement(line):
        return found["thread"]
    return None


def _announcement(line: str) -> re.Match[str] | None:
    if "panicked at" in line:
        return _PANIC.search(line[-2000:])
    return None


def reasons(lines: Sequence[str], test: str) -> list[Failure]:
    """Return why a test failed, if its output says. Another thread's panic does not fail it by itself."""
    failures = parse_all(lines)
    if failures and failures[-1].test in (test, "main"):
        return failures
    at = search.last(lines, lambda line: line.lstrip().startswith(_LAST_WORDS))
    if at is not None and all(at > (each.line or 0) for each in failures):
        failures.append(stacks.plain([lines[at]]).shifted(at))
    return list(of_one_test(failures))


def _panic(lines: Sequence[str], at: int, rest: str) -> Failure:
    stop = search.end(lines, lambda line: line.lstrip().startswith(_ENDS_MESSAGE), at + 1)
    if rest.startswith("'"):  # before Rust 1.73, the message came first and the place last
        stated, message = at, rest[1:].rpartition("', ")[0] or rest[1:]
        place = _closing_place(lines[at : min(stop, at + 30)])
    else:
        stated = min(at + 1, len(lines) - 1)
        message, place = lines[stated].strip(), _PLACE.match(rest)
    if message == _COMMAND_FAILED:
        stated, message = _why_the_command_failed(lines, stated, stop)
    frame = None
    if place and not is_foreign(place["file"]):
        frame = Frame(place["file"], line=line_number(place["line"]))
    return Failure(
        message=message,
        excerpt=excerpt(lines, [stated, *range(at, min(stop, at + 20)), *_own_backtrace(lines, stop)]),
        line=stated,
        frame=frame,
        assertion=message.startswith("assertion "),
        personal=message.startswith(_VAGUE),
        shared=message.endswith("has previously been poisoned"),  # by the first test that used it
    )


def _why_the_command_failed(lines: Sequence[str], stated: int, stop: int) -> tuple[int, str]:
    """assert_cmd's words are the same for every command. Its exit code and its standard error follow them."""
    errors = [line.removeprefix("stderr=").strip('`"') for line in lines[stated + 2 : stop]]
    telling = clues.most_telling(errors)
    if telling is not None:
        return stated + 2 + telling, errors[telling].removesuffix("\\n").strip()
    if code := _EXIT_CODE.match(search.text_at(lines, stated + 1)):
        if signal := exits.of_exit(code[1]):
            return stated + 1, f"The command died of {signal}"
        return stated + 1, f"The command exited with status {code[1]}"
    return stated, _COMMAND_FAILED


def _closing_place(lines: Sequence[str]) -> re.Match[str] | None:
    for line in lines:
        if place := _PLACE.search(line[-300:]):
            return place
    return None


def _own_backtrace(lines: Sequence[str], start: int) -> list[int]:
    """The lines of the project's first three frames: a function on one, and its place on the next."""
    wanted = []
    for index, place in search.matches(_BACKTRACE_PLACE, lines, start, start + 200):
        if not is_foreign(place[1]):
            wanted += [index - 1, index]
    return wanted[:6]
