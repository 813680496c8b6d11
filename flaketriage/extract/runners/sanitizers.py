"""AddressSanitizer, LeakSanitizer, MemorySanitizer, ThreadSanitizer and UndefinedBehaviorSanitizer."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line, progress
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import native

TRIGGERS = ("Sanitizer: ", ": runtime error: ")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if native.SANITIZER.search(hit.text[-500:]):
        lines = cursor.peek(600)
        lines = lines[: next((count for count, line in enumerate(lines, 1) if line.startswith("SUMMARY: ")), 60)]
        standing = Standing.CRASH
    else:  # by default, a program runs on after undefined behaviour
        lines, standing = cursor.peek(6), Standing.LOOSE
        lines = lines[: next((index for index, line in enumerate(lines) if not line.startswith(" ")), None)]
    if failure := native.sanitizer([hit.text, *lines]):
        cursor.claim(len(lines))
        state = progress.at_end_of(cursor.behind(hit.number, progress.LOOK_BACK))
        yield failure.placed(hit.number, state.test, state.phase, standing)
