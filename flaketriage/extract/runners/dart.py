"""`dart test` and `flutter test`, with their plain reporters or the one that they choose on Actions."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.excerpt import around
from flaketriage.extract.failure import Failure, Frame, Standing, line_number
from flaketriage.extract.stacks import others
from flaketriage.extract.stacks.frames import relative
from flaketriage.patterns import pattern

TRIGGERS = (" [E]", " (failed)", " (failed after test completion)")

_COUNTS = r"[\d:]++ \+\d++(?: ~\d++)?(?: -\d++)?: "
_FAILED = pattern(rf"{_COUNTS}(.*\S) ++\[E\]\s*+$")
_RETRY = pattern(rf"{_COUNTS}Retry: ")
_GROUP = pattern(r"[^\x00-\x7f]{1,3}+ (.*) \(failed(?: after test completion)?\)\s*+$")  # "❌", even if garbled
_FILE_OF_TEST = pattern(r"^(?:\[[^\]]*+\] )?\S+\.dart: ")  # which is only there if the run has several files
_LOADING = pattern(r"loading (\S+\.dart)$")
_COMPILE_ERROR = pattern(r"(?:\S*+ )*?(?P<file>\S+\.dart):(?P<line>\d++):\d++: Error: (?P<said>.*)")
_FRAME = pattern(r"\s*+(?:\S++(?: \d++:\d++)?  ++\S|={5} asynchronous gap)")
_OPENS_ERROR = pattern(r'Expected: |Failed to load "|Bad state: |\w*(?:Exception|Error)[: ]')
_SEE_ABOVE = "Test failed. See exception logs above."
_CAUGHT = " EXCEPTION CAUGHT BY "
_THROWN = pattern(r"The following (?:(?P<error>_?[A-Z]\w*+)|[\w ]+?) was thrown")
_LONGEST_REPORT = 1000  # lines
_LONGEST_SENTENCE = 12  # lines
_MOST_EXCEPTIONS = 10  # of one test


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed try, which the next line may say is not the last; or a failed test's group."""
    text = unannotated(hit.text)[: search.LONGEST_MATCHED]
    if failed := _FAILED.match(text):
        failures = _under_verdict(hit, cursor)
    elif hit.text.startswith("##[group]") and (failed := _GROUP.match(text)):
        failures = _in_group(hit, cursor)
    else:
        return
    standing = Standing.FAILED
    if _LOADING.match(failed[1]):
        failures = _not_compiled(hit, cursor) or failures
    if _RETRY.match(cursor.next_line()):
        standing = Standing.RETRIED
    for failure in failures:
        yield _owned(failure, failed[1])._replace(standing=standing).under(text)


def _not_compiled(hit: Line, cursor: Cursor) -> list[Failure]:
    """Return the compiler's first error in the report that has just been claimed."""
    lines = cursor.behind(cursor.position + 1, cursor.position - hit.number)
    for at, error in search.matches(_COMPILE_ERROR, lines)[:1]:
        frame = Frame(relative(error["file"]), line=line_number(error["line"]))
        shown = around(lines, at, before=1, after=8)
        return [Failure(error["said"], shown, hit.number + 1 + at, frame=frame, category="build")]
    return []


def _owned(failure: Failure, title: str) -> Failure:
    if loading := _LOADING.match(title):
        return failure._replace(test=relative(loading[1]), phase="collect")
    return failure._replace(test=_FILE_OF_TEST.sub("", title))


def _under_verdict(hit: Line, cursor: Cursor) -> list[Failure]:
    """A widget test prints its exceptions as it runs, and its report only points back at them."""
    lines = cursor.section(search.is_unindented, limit=_LONGEST_REPORT)
    if search.text_at(lines, 0) == _SEE_ABOVE:
        before = cursor.behind(hit.number, _LONGEST_REPORT)
        before = before[search.last(before, _FAILED.match) or 0 :]
        if caught := _caught_by_flutter(before):
            return [each.shifted(hit.number - len(before)) for each in caught]
    return [others.parse(lines).shifted(min(hit.number + 1, cursor.position))]


def _in_group(hit: Line, cursor: Cursor) -> list[Failure]:
    """A group holds what the test printed, and then its error, with nothing between the two."""
    numbers = count(hit.number + 1)  # a section's lines come without their marks
    lines = cursor.section(lambda _: cursor.line(next(numbers)).startswith("##[endgroup]"), limit=_LONGEST_REPORT)
    failures = _caught_by_flutter(lines)
    if not failures:
        start = _start_of_error(lines)
        failures = [others.parse(lines[start:]).shifted(start)]
    return [each.shifted(min(hit.number + 1, cursor.position)) for each in failures]


def _start_of_error(lines: Sequence[str]) -> int:
    """Return the last line that opens as an error does, or else the last unindented one above the closing stack."""
    opening = search.last(lines, _OPENS_ERROR.match)
    if opening is not None:
        return opening
    stop = search.last(lines, lambda line: line.strip() and not _FRAME.match(line)) or 0
    return search.last(lines, search.is_unindented, stop=stop + 1) or 0


def _caught_by_flutter(lines: Sequence[str]) -> list[Failure]:
    starts = [index for index, line in enumerate(lines) if _CAUGHT in line[:40]][:_MOST_EXCEPTIONS]
    return [_caught(lines[start:stop]).shifted(start) for start, stop in pairwise([*starts, len(lines)])]


def _caught(lines: Sequence[str]) -> Failure:
    """A sentence names the exception's type, and may run over several lines before the message."""
    start = _end_of_sentence(lines) + 1
    failure = others.parse(lines[start:]).shifted(start)
    thrown = _THROWN.match(search.text_at(lines, 1)[: search.LONGEST_MATCHED])
    if thrown and thrown["error"] != "TestFailure":
        return failure._replace(error=thrown["error"] or failure.error, assertion=False)
    return failure


def _end_of_sentence(lines: Sequence[str]) -> int:
    """The widget that it describes has colons too, within brackets, and a line can break after one."""
    unclosed = 0
    for index, line in enumerate(lines[:_LONGEST_SENTENCE]):
        unclosed += line.count("(") - line.count(")")
        if unclosed <= 0 and line.rstrip().endswith(":"):
            return index
    return 0
