"""Dumps of every Python thread: faulthandler's after a crash or a time-out, and pytest-timeout's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from flaketriage.extract.cursor import Cursor, Line, progress, signals
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks import python
from flaketriage.extract.stacks.frames import relative
from flaketriage.extract.stacks.python_frames import FILE_LINE
from flaketriage.model import testids
from flaketriage.patterns import pattern

TRIGGERS = ("Fatal Python error: ", "Windows fatal exception: ", "Timeout (", "+ Timeout +")

_FATAL = pattern(r"(?:Fatal Python error|Windows fatal exception): .*|Timeout \(\d++:[\d:.]++\)!")
_THREAD_STARTS = ("Thread 0x", "Current thread", "Stack (most recent", "~")
_LONGEST_DUMP = 5000
_MOST_STRAYS = 8
_SHOWN_FRAMES = 6

Thread = list[tuple[Frame, int]]  # innermost first, each with its index


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if "+ Timeout +" in hit.text:
        yield from _pytest_timeout(hit, cursor)
    elif fatal := _FATAL.search(hit.text):
        before = [*cursor.behind(hit.number, progress.LOOK_BACK), hit.text[: fatal.start()]]
        dump = cursor.section(lambda line: False, limit=_dump_length(cursor.ahead()))
        lines = [_mended(fatal[0], dump), *dump]
        yield _faulthandler(lines, hit.number, progress.at_end_of(before))


def _dump_length(lines: Iterable[str]) -> int:
    """Other workers go on printing, so a few foreign lines do not end it."""
    length = 0
    for count, line in enumerate(islice(lines, _LONGEST_DUMP), 1):
        if count - length > _MOST_STRAYS or line.startswith("===") or _FATAL.search(line):
            break
        if "most recent call first" in line or (length and '  File "' in line and ", in " not in line):
            length = count
    return length


def _mended(heading: str, lines: Sequence[str]) -> str:
    """The heading is written in pieces, and another worker's line can come between them."""
    torn = heading.rstrip().endswith(":") or "::" in heading
    words = next(
        (words for words in signals.BY_WORDS for line in (heading, *lines[:_MOST_STRAYS]) if words in line), None
    )
    return f"{heading.partition(':')[0]}: {words}" if torn and words else heading


def _threads(lines: Sequence[str]) -> list[tuple[str, Thread]]:
    threads: list[tuple[str, Thread]] = []
    for index, line in enumerate(lines):
        if line.startswith(_THREAD_STARTS) or "most recent call first" in line:
            threads.append((line, []))
        elif threads and (found := FILE_LINE.match(line, max(0, line.find('File "')))):
            threads[-1][1].append((Frame(found[1], found[3] or "", line=line_number(found[2])), index))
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
    own = [index for frame, index in thread if python.is_own(frame)]
    return excerpt(lines, [0, *own[:_SHOWN_FRAMES], *(index for _, index in thread[:3])])


def _faulthandler(lines: list[str], number: int, state: progress.Progress) -> Failure:
    threads = _threads(lines)
    thread = _busy(threads)
    frame = python.blamed_frame([frame for frame, _ in thread])
    crash = signals.crash(
        signals.named_in(lines[0]), lines[0], _shown(lines, thread), number, _test_in(threads, state), frame
    )
    return crash._replace(category="timeout") if lines[0].startswith("Timeout") else crash


def _pytest_timeout(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The thread method dumps the test's own thread and exits. The signal method leaves it to an ordinary report."""
    state = progress.at_end_of([*cursor.behind(hit.number, 5), hit.text.partition("+++")[0]])
    lines = [
        hit.text[hit.text.find("++") :],
        *cursor.section(lambda line: "+ Timeout +" in line or line.startswith("====="), limit=_LONGEST_DUMP),
    ]
    cursor.claim("+ Timeout +" in cursor.next_line())
    threads = [(title, thread[::-1]) for title, thread in _threads(lines)]
    if any("MainThread" in title for title, _ in threads):
        thread, test = _busy(threads), _test_in(threads, state).test
        frame = python.blamed_frame([frame for frame, _ in thread])
        yield Failure("Timeout", _shown(lines, thread), hit.number, None, frame, test, category="timeout")
