"""Dumps of every Python thread: faulthandler's after a crash or a time-out, and pytest-timeout's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, progress, signals
from flaketriage.extract.cursor.progress import SuiteProgress
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.runners import aborts
from flaketriage.extract.stacks import exits, python
from flaketriage.extract.stacks.frames import FrameAt, lines_of, relative
from flaketriage.extract.stacks.python_frames import FILE_LINE
from flaketriage.model import testids
from flaketriage.patterns import pattern

_TIMEOUT_RULE = "+ Timeout +"
TRIGGERS = ("Fatal Python error: ", "Windows fatal exception: ", "Timeout (", _TIMEOUT_RULE)

_FATAL = pattern(r"(?:Fatal Python error|Windows fatal exception): .*|Timeout \(\d++:[\d:.]++\)!")
_THREAD_STARTS = ("Thread 0x", "Current thread", "Stack (most recent", "~")
_COLLECTING = "  Garbage-collecting"
_LONGEST_DUMP = 5000  # lines
_MOST_STRAYS = 8  # lines in a row that other workers print into a dump
_SHOWN_FRAMES = 6


class _Thread(NamedTuple):
    title: str
    stack: list[FrameAt]  # innermost first


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a dump, which may begin in the middle of a progress line."""
    if _TIMEOUT_RULE in hit.text:
        yield from _pytest_timeout(hit, cursor)
    elif fatal := _FATAL.search(hit.text):
        state = progress.at_end_of([*cursor.behind(hit.number, progress.LOOK_BACK), hit.text[: fatal.start()]])
        dump = cursor.peek(_dump_length(cursor.ahead()))
        cursor.claim(len(dump))
        crash = _faulthandler([_mended(fatal[0], dump), *dump], hit.number, state)
        if hit.text.startswith(aborts.PYTHON_ABORTED):
            crash = _with_reason(crash, cursor.line(hit.number - 1))
        yield crash


def _with_reason(crash: Failure, line_before: str) -> Failure:
    """The C library says why it aborts, just before Python says that it has."""
    if said := aborts.of_the_c_library(line_before[: search.LONGEST_MATCHED]):
        return crash._replace(message=said.message, identity=said.identity).shifted(-1).under(line_before)
    return crash


def _dump_length(lines: Iterable[str]) -> int:
    length = 0
    for count, line in enumerate(islice(lines, _LONGEST_DUMP), 1):
        if count - length > _MOST_STRAYS or line.startswith("===") or _FATAL.search(line):
            break
        is_frame = '  File "' in line and ", in " not in line  # a traceback's frames have the comma
        if "most recent call first" in line or (length and (is_frame or line == _COLLECTING)):
            length = count
    return length


def _mended(heading: str, dump: Sequence[str]) -> str:
    """The heading is written in pieces, and another worker's line can come between them."""
    if heading.rstrip().endswith(":") or "::" in heading:
        nearby = "\n".join([heading, *dump[:_MOST_STRAYS]])
        for words in exits.BY_WORDS:
            if words in nearby:
                return f"{heading.partition(':')[0]}: {words}"
    return heading


def _threads(lines: Sequence[str]) -> list[_Thread]:
    threads: list[_Thread] = []
    for index, line in enumerate(lines):
        if line.startswith(_THREAD_STARTS) or "most recent call first" in line:
            threads.append(_Thread(line, []))
        elif threads and (found := FILE_LINE.match(line, max(0, line.find('File "')))):
            frame = Frame(found["file"], found["function"] or "", line=line_number(found["line"]))
            threads[-1].stack.append(FrameAt(frame, index))
    return threads


def _busy_stack(threads: list[_Thread]) -> list[FrameAt]:
    """That of the thread that crashed, or else of the one in a test. The others are idle."""
    crashed = [each for each in threads if "Current thread" in each.title]
    testing = [each for each in threads if _test_frame(each)]
    main = [each for each in threads if "MainThread" in each.title]
    for thread in (*crashed, *testing, *main, *threads[-1:]):
        return thread.stack
    return []


def _test_frame(thread: _Thread) -> Frame | None:
    for entry in reversed(thread.stack):
        if python.is_test(entry.frame):
            return entry.frame
    return None


def _test_in(threads: list[_Thread], state: SuiteProgress) -> SuiteProgress:
    """The progress line has the full id, but under xdist it may be another worker's."""
    for thread in threads:
        if frame := _test_frame(thread):
            if state.test and testids.function(state.test) == frame.function:
                return state
            return SuiteProgress(f"{relative(frame.file)}::{frame.function}")
    return state


def _shown(lines: Sequence[str], stack: list[FrameAt]) -> str:
    own = [entry for entry in stack if python.is_own(entry.frame)]
    return excerpt(lines, [0, *lines_of(own[:_SHOWN_FRAMES]), *lines_of(stack[:3])])


def _blamed(stack: list[FrameAt]) -> Frame | None:
    return python.blamed_frame([entry.frame for entry in stack])


def _faulthandler(lines: list[str], number: int, state: SuiteProgress) -> Failure:
    heading, threads = lines[0], _threads(lines)
    stack = _busy_stack(threads)
    crash = signals.crash(exits.named_in(heading), heading, _shown(lines, stack), number, _test_in(threads, state))
    if heading.startswith("Timeout"):
        crash = crash._replace(category="timeout")
    elif any(line == _COLLECTING for line in lines):  # in whichever function that interrupted
        return crash._replace(identity="while collecting garbage", shared=True)
    return crash._replace(frame=_blamed(stack))


def _pytest_timeout(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The thread method dumps the test's own thread and exits. The signal method leaves it to an ordinary report."""
    state = progress.at_end_of([*cursor.behind(hit.number, 5), hit.text.partition("+++")[0]])
    dump = cursor.section(lambda line: _TIMEOUT_RULE in line or line.startswith("====="), limit=_LONGEST_DUMP)
    if _TIMEOUT_RULE in cursor.next_line():
        cursor.claim(1)
    lines = [hit.text[hit.text.find("++") :], *dump]
    threads = [_Thread(title, outermost_first[::-1]) for title, outermost_first in _threads(lines)]
    if any("MainThread" in thread.title for thread in threads):
        stack = _busy_stack(threads)
        yield Failure(
            message="Timeout",
            excerpt=_shown(lines, stack),
            line=hit.number,
            frame=_blamed(stack),
            test=_test_in(threads, state).test,
            category="timeout",
        )
