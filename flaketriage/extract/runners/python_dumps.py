"""Dumps of every Python thread: faulthandler's after a crash or a time-out, and pytest-timeout's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from flaketriage import testids
from flaketriage.extract import progress, signals
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.stacks import python
from flaketriage.extract.stacks.frames import is_foreign, relative
from flaketriage.extract.stacks.python_frames import FILE_LINE
from flaketriage.patterns import pattern

TRIGGERS = (r"Fatal Python error: |Windows fatal exception: |Timeout \(\d+:\d\d:|\+ Timeout \+",)

_FATAL = pattern(r"(?:Fatal Python error|Windows fatal exception): .*|Timeout \(\d++:[\d:.]++\)!")
_THREAD_STARTS = ("Thread 0x", "Current thread", "Stack (most recent", "~")
_DUMP_LINES = (*_THREAD_STARTS, " ", "Python runtime state", "Extension modules", "<Cannot show")
_SHOWN_FRAMES = 6

Thread = list[tuple[Frame, int]]  # innermost first, each with its index


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if "+ Timeout +" in hit.text:
        yield from _pytest_timeout(hit, cursor)
    elif fatal := _FATAL.search(hit.text):
        before = [*cursor.behind(hit.number, progress.LOOK_BACK), hit.text[: fatal.start()]]
        lines = [fatal[0], *cursor.section(_EndOfDump(), limit=5000)]
        yield _faulthandler(lines, hit.number, progress.at_end_of(before))


class _EndOfDump:
    """A dump ends at the first line that is not its own, but for other workers' dots before it has begun."""

    def __init__(self) -> None:
        self.begun = False

    def __call__(self, line: str) -> bool:
        self.begun |= "File " in line
        if not line.strip() or line.startswith(_DUMP_LINES) or "most recent call first" in line:
            return False
        return ('  File "' not in line and self.begun) or (not self.begun and bool(line.strip(".sxF")))


def _threads(lines: Sequence[str]) -> list[tuple[str, Thread]]:
    threads: list[tuple[str, Thread]] = []
    for index, line in enumerate(lines):
        if line.startswith(_THREAD_STARTS) or "most recent call first" in line:
            threads.append((line, []))
        elif threads and (found := FILE_LINE.match(line.lstrip(".sxF"))):
            threads[-1][1].append((Frame(found[1], found[2] or ""), index))
    return threads


def _busy(threads: list[tuple[str, Thread]]) -> Thread:
    """The thread that crashed; else the one in a test; the others are idle."""
    current = (thread for title, thread in threads if "Current thread" in title)
    testing = (thread for _, thread in threads if any(python.is_test(frame) for frame, _ in thread))
    main = (thread for title, thread in threads if "MainThread" in title)
    return next(current, None) or next(testing, None) or next(main, threads[-1][1] if threads else [])


def _test_in(threads: list[tuple[str, Thread]], state: progress.Progress) -> progress.Progress:
    """The progress line has the full id, but under xdist it may be another worker's."""
    frame = next((frame for _, thread in threads for frame, _ in reversed(thread) if python.is_test(frame)), None)
    if frame is None or (state.test and testids.function(state.test) == frame.function):
        return state
    return progress.Progress(f"{relative(frame.file).rpartition('site-packages/')[2]}::{frame.function}")


def _shown(lines: Sequence[str], thread: Thread) -> str:
    own = [index for frame, index in thread if not is_foreign(frame.file) or python.is_test(frame)]
    return excerpt(lines, [0, *own[:_SHOWN_FRAMES], *(index for _, index in thread[:3])])


def _faulthandler(lines: list[str], number: int, state: progress.Progress) -> Failure:
    threads = _threads(lines)
    thread = _busy(threads)
    frame = python.blamed_frame([frame for frame, _ in thread])
    crash = signals.crash(
        signals.named_in(lines[0]), lines[0], _shown(lines, thread), number, _test_in(threads, state), frame
    )
    return replace(crash, category="timeout") if lines[0].startswith("Timeout") else crash


def _pytest_timeout(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The thread method dumps the test's own thread and exits. The signal method leaves it to an ordinary report."""
    state = progress.at_end_of([*cursor.behind(hit.number, 5), hit.text.partition("+++")[0]])
    lines = ["Timeout", *cursor.section(lambda line: "+ Timeout +" in line or line.startswith("====="), limit=5000)]
    cursor.claim("+ Timeout +" in "".join(cursor.peek(1)))
    threads = [(title, thread[::-1]) for title, thread in _threads(lines)]
    if any("MainThread" in title for title, _ in threads):
        thread, test = _busy(threads), _test_in(threads, state).test
        frame = python.blamed_frame([frame for frame, _ in thread])
        yield Failure("Timeout", _shown(lines, thread), hit.number, None, frame, test, category="timeout")
