"""What a Go test leaves behind: a race report, a panic, or `t.Error` lines."""

import re
from collections.abc import Sequence

from flaketriage.extract import search
from flaketriage.extract.excerpt import around, excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import Entry, innermost, is_foreign
from flaketriage.patterns import pattern

RACE = "WARNING: DATA RACE"
TIMED_OUT = "panic: test timed out"
PANIC = pattern(r"\s*+(?:panic|fatal error): (.*)")
PANIC_TO_STACK = 60  # lines; without a stack this near, "panic:" is only a word

_PLACE = pattern(r"\s++(?P<file>\S+\.go):(?P<line>\d++)(?: |$)")
_REPORTED = pattern(r"\s*+(?P<file>[\w./-]+\.go):(?P<line>\d++):(?: (?P<said>.*)|$)")
_COMPLAINT = pattern(r"(?i)err|fail|want|expect|\bgot\b|mismatch|should|\bnot\b|n't|time[d ]*out|invalid|!=")
_TESTIFY_ERROR = pattern(r"\s++Error: \s*+(.*)")
_SIGNAL = pattern(r"\s*+\[signal (SIG\w+)")
_TEST_FUNCTION = pattern(r"Test\w*+")
_RUNNING = pattern(r"\s++(Test\S*+) \(\S+\)$")
_RUNTIME = ("runtime.", "testing.", "panic(", "sync.", "sync/", "reflect.", "time.", "internal/", "created by ")
_LONGEST_DUMP = 3000  # lines


def parse(lines: Sequence[str]) -> Failure | None:
    """Return the first race or panic in a test's output, or else what the test reported."""
    for index, line in enumerate(lines):
        if RACE in line:
            return _race(lines, index)
        if panic := PANIC.match(line):
            stack = search.first(lines, search.holding("goroutine "), index, index + PANIC_TO_STACK)
            if stack is not None:
                return _panic(lines, index, stack, panic[1])
    return _reported(lines)


def _own_frames(lines: Sequence[str], start: int, stop: int) -> list[Entry]:
    """A frame is a function on one line, and its place on the next."""
    own = []
    for index, place in search.matches(_PLACE, lines, start + 1, stop):
        call = lines[index - 1].strip()
        if not is_foreign(place["file"]) and not call.startswith(_RUNTIME) and "_testmain" not in place["file"]:
            own.append(Entry(Frame(place["file"], _function(call), line=line_number(place["line"])), index))
    return own


def _function(call: str) -> str:
    """`example.com/shop/cart.(*Cart).Add(0x1)` is `(*Cart).Add`."""
    qualified = call.rpartition("(")[0]
    return qualified.rpartition("/")[2].partition(".")[2]


def _test_among(entries: Sequence[Entry]) -> str | None:
    for entry in entries:
        if test := _TEST_FUNCTION.match(entry.frame.function):
            return test[0]
    return None


def _race(lines: Sequence[str], at: int) -> Failure:
    stop = search.end(lines, lambda line: line.lstrip().startswith("====="), at)
    accesses = [index for index in range(at, stop) if " by " in lines[index] and "goroutine" in lines[index]][:2]
    sides = [innermost(_own_frames(lines, start, stop)) for start in accesses]
    return Failure(
        message=RACE,
        excerpt=excerpt(lines, [at, *(start + step for step in range(5) for start in accesses)]),
        line=at,
        frame=min(filter(None, sides), default=None),  # either access can be the one that is caught second
        test=_test_among(_own_frames(lines, at, stop)),
        category="race",
    )


def _panic(lines: Sequence[str], at: int, stack: int, message: str) -> Failure:
    own = _own_frames(lines, at, at + _LONGEST_DUMP)
    failure = Failure(message=message.partition(" [recovered")[0], line=at, test=_test_among(own), category="crash")
    for _, signal in search.matches(_SIGNAL, lines, at, at + 6)[:1]:
        failure = failure._replace(error=signal[1])
    if TIMED_OUT in lines[at]:
        running = [found[1] for _, found in search.matches(_RUNNING, lines, at, at + 20)]
        deepest = max(running, key=lambda name: name.count("/"), default=failure.test)
        failure = failure._replace(test=deepest, category="timeout")
        own = _stack_of_test(lines, own)
    wanted = list(range(at, min(stack, at + 8) + 1))
    for entry in own[:4]:
        wanted += [entry.at - 1, entry.at]
    return failure._replace(excerpt=excerpt(lines, wanted), frame=innermost(own))


def _stack_of_test(lines: Sequence[str], own: list[Entry]) -> list[Entry]:
    """A time-out dumps every goroutine, and only the test's own says where it was stuck."""
    in_tests = [entry.at for entry in own if _TEST_FUNCTION.match(entry.frame.function)]
    if not in_tests:
        return []
    start = search.last(lines, lambda line: line.lstrip().startswith("goroutine "), stop=in_tests[0]) or 0
    return [entry for entry in own if start < entry.at <= in_tests[0]]


def _reported(lines: Sequence[str]) -> Failure | None:
    said = search.matches(_REPORTED, lines)
    if not said:
        return None
    at, found = _complaint(lines, said)
    return Failure(
        message=lines[at][found.end("line") + 1 :].strip() or _continued(lines, at),
        excerpt=around(lines, at, before=4, after=24, also=[index for index, _ in said[-3:]]),
        line=at,
        frame=Frame(found["file"], line=line_number(found["line"])),
        assertion=True,
    )


def _complaint(lines: Sequence[str], said: list[tuple[int, re.Match[str]]]) -> tuple[int, re.Match[str]]:
    """`t.Log` and `t.Error` print alike, so take testify's block, else the first line that complains, else the last."""
    for index, found in said:
        if any("Error Trace:" in line for line in lines[index : index + 2]):
            return index, found
    for index, found in said:
        if _COMPLAINT.search((found["said"] or "")[:300]):
            return index, found
    return said[-1]


def _continued(lines: Sequence[str], at: int) -> str:
    """The message of a report whose first line has only its place."""
    for index, error in search.matches(_TESTIFY_ERROR, lines, at + 1, at + 12):
        message = error[1].strip()
        if message.endswith("unexpected error:"):
            return f"{message} {search.text_at(lines, index + 1)}".strip()
        return message
    return search.text_at(lines, first_text(lines, at + 1))
