"""What a Go test leaves behind: a race report, a panic, or `t.Error` lines."""

from collections.abc import Iterator, Sequence

from flaketriage.extract.excerpt import around, excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.patterns import pattern

RACE = "WARNING: DATA RACE"
TIMED_OUT = "panic: test timed out"
PANIC = pattern(r"\s*+(?:panic|fatal error): (.*)")
_PLACE = pattern(r"\s++(\S+\.go):(\d++)(?: |$)")
_REPORTED = pattern(r"\s*+([\w./-]+\.go):(\d++):(?: (.*)|$)")
_COMPLAINT = pattern(r"(?i)err|fail|want|expect|\bgot\b|mismatch|should|\bnot\b|n't|time[d ]*out|invalid|!=")
_TESTIFY_ERROR = pattern(r"\s++Error: \s*+(.*)")
_SIGNAL = pattern(r"\s*+\[signal (SIG\w+)")
_TEST_FUNCTION = pattern(r"Test\w*+")
_RUNNING = pattern(r"\s++(Test\S*+) \(\S+\)$")
_RUNTIME = ("runtime.", "testing.", "panic(", "sync.", "sync/", "reflect.", "time.", "internal/", "created by ")


def parse(lines: Sequence[str]) -> Failure | None:
    for index, line in enumerate(lines):
        if RACE in line:
            return _race(lines, index)
        if (panic := PANIC.match(line)) and any("goroutine " in each for each in lines[index : index + 60]):
            return _panic(lines, index, panic[1])
    return _reported(lines)


def _frames(lines: Sequence[str], start: int, stop: int) -> Iterator[tuple[Frame, int]]:
    """The project's frames: a function on one line, and its place on the next."""
    for index in range(start + 1, stop):
        if ".go:" in lines[index] and (place := _PLACE.match(lines[index])):
            call = lines[index - 1].strip()
            if not is_foreign(place[1]) and not call.startswith(_RUNTIME) and "_testmain" not in place[1]:
                function = call.rpartition("(")[0].rpartition("/")[2].partition(".")[2]
                yield Frame(place[1], function, line=line_number(place[2])), index


def _test_among(frames: Sequence[tuple[Frame, int]]) -> str | None:
    return next((found[0] for frame, _ in frames if (found := _TEST_FUNCTION.match(frame.function))), None)


def _race(lines: Sequence[str], at: int) -> Failure:
    stop = next((index for index in range(at, len(lines)) if lines[index].strip().startswith("=====")), len(lines))
    accesses = [index for index in range(at, stop) if " by " in lines[index] and "goroutine" in lines[index]][:2]
    # Either access can be the one that is caught second.
    sides = sorted(frame for start in accesses for frame, _ in list(_frames(lines, start, stop))[:1])
    shown = excerpt(lines, [at, *(start + step for step in range(5) for start in accesses)])
    test = _test_among(list(_frames(lines, at, stop)))
    return Failure(RACE, shown, at, frame=sides[0] if sides else None, test=test, category="race")


def _panic(lines: Sequence[str], at: int, message: str) -> Failure:
    frames = list(_frames(lines, at, min(len(lines), at + 3000)))
    signal = next((found[1] for line in lines[at : at + 6] if (found := _SIGNAL.match(line))), None)
    test = _test_among(frames)
    if TIMED_OUT in lines[at]:
        running = [found[1] for line in lines[at : at + 20] if (found := _RUNNING.match(line))]
        test = max(running, key=lambda name: name.count("/"), default=test)
        frames = _stack_of_test(lines, frames)
    header = next(index for index in range(at, len(lines)) if "goroutine " in lines[index])
    wanted = [*range(at, min(header, at + 8) + 1), *(index - step for _, index in frames[:4] for step in (1, 0))]
    return Failure(
        message.partition(" [recovered")[0],
        excerpt(lines, wanted),
        at,
        signal,
        frames[0][0] if frames else None,
        test,
        category="timeout" if TIMED_OUT in lines[at] else "crash",
    )


def _stack_of_test(lines: Sequence[str], frames: list[tuple[Frame, int]]) -> list[tuple[Frame, int]]:
    """A time-out dumps every goroutine, and only the test's own says where it was stuck."""
    end = next((index for frame, index in frames if _TEST_FUNCTION.match(frame.function)), 0)
    start = next((index for index in range(end, 0, -1) if lines[index].lstrip().startswith("goroutine ")), 0)
    return [(frame, index) for frame, index in frames if start < index <= end]


def _reported(lines: Sequence[str]) -> Failure | None:
    """`t.Log` and `t.Error` print alike, so prefer testify's block, then the first line that complains."""
    said = [(index, found) for index, line in enumerate(lines) if ".go:" in line and (found := _REPORTED.match(line))]
    if not said:
        return None
    testify = (each for each in said if any("Error Trace:" in line for line in lines[each[0] : each[0] + 2]))
    complaints = (each for each in said if _COMPLAINT.search((each[1][3] or "")[:300]))
    at, found = next(testify, None) or next(complaints, said[-1])
    message = (found[3] or "").strip() or _continued(lines, at)
    shown = around(lines, at, before=4, after=24, also=[index for index, _ in said[-3:]])
    return Failure(message, shown, at, frame=Frame(found[1], line=line_number(found[2])), assertion=True)


def _continued(lines: Sequence[str], at: int) -> str:
    for index in range(at + 1, min(at + 12, len(lines))):
        if error := _TESTIFY_ERROR.match(lines[index]):
            follows = error[1].rstrip().endswith("unexpected error:") and index + 1 < len(lines)
            return f"{error[1].strip()} {lines[index + 1].strip() if follows else ''}".strip()
    following = first_text(lines, at + 1)
    return lines[following].strip() if following < len(lines) else ""
