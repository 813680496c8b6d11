"""The last words of a runtime that ends its own process: the JVM, V8, Wasmtime, and the C and C++ libraries."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, progress
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Frame, Standing, line_number
from flaketriage.extract.stacks import exits
from flaketriage.patterns import pattern

PYTHON_ABORTED = "Fatal Python error: Aborted"
_JVM = "A fatal error has been detected by the Java Runtime"
_UNCAUGHT = "terminate called after throwing an instance of "
_GLIBC = ("free(): ", "malloc(): ", "munmap_chunk(): ", "double free or corruption", "*** stack smashing detected")
TRIGGERS = (_JVM, _UNCAUGHT, "FATAL ERROR: ", ": Assertion `", "wasm trap: ", *_GLIBC)

_JVM_REASON = pattern(r"(\S.*?)(?: at pc=.*|, pid=.*)?$")
# "C  [libshop.so+0x1a2b]  add_item+0x10", or "J 1234 c2 shop.Cart.add(I)V (10 bytes) @ 0x7f"
_JVM_FRAME = pattern(
    r"[A-Za-z] ++(?:\[(?P<library>[^+\]]++)[^\]]*+\] *+|\d++%?+ ++(?:[cC]\d )?)?(?P<function>[^\s(+]*+)"
)
_V8 = pattern(r"FATAL ERROR: .*Allocation failed - (.*\S)")
_TRAP = pattern(r"\s*+(?:\d++: )?(wasm trap: .*\S)")  # the last of Wasmtime's causes
_ASSERT = pattern(r"[^:\s]++: (?P<file>[^:\s]++):(?P<line>\d++): (?P<function>.*?): (?P<said>Assertion `.*' failed\.)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read why a process aborted, and name the test that was running."""
    lines = [hit.text[: search.LONGEST_MATCHED], *cursor.peek(12)]
    if search.text_at(lines, 1).startswith(PYTHON_ABORTED) and of_the_c_library(lines[0]):
        return  # Python's dump takes these words, and knows the test
    if failure := _last_words(lines):
        state = progress.at_end_of(cursor.behind(hit.number, progress.LOOK_BACK))
        failure = failure._replace(
            excerpt=failure.excerpt or quoted(lines[: (failure.line or 0) + 1]), category="crash"
        )
        yield failure.placed(hit.number, state.test, state.phase, Standing.CRASH)


def _last_words(lines: list[str]) -> Failure | None:
    first = lines[0]
    return _of_the_jvm(lines) or _of_v8(first) or _of_wasmtime(first) or _of_cpp(lines) or of_the_c_library(first)


def _of_the_jvm(lines: list[str]) -> Failure | None:
    if _JVM not in lines[0]:
        return None
    lines = [line.lstrip("# ") for line in lines]
    reasons = search.matches(_JVM_REASON, lines, start=1)
    if not reasons:
        return None
    at, reason = reasons[0]
    failure = Failure(message=reason[1], excerpt=quoted(lines[:9]), line=at, error=exits.named_in(reason[1]))
    heading = search.end(lines, search.starting("Problematic frame:"))
    if place := _JVM_FRAME.match(search.text_at(lines, heading + 1)):
        return failure._replace(frame=Frame(place["library"] or "", place["function"]))
    return failure


def _of_v8(line: str) -> Failure | None:
    """The words before the reason say which allocation happened to fail."""
    if reason := _V8.match(line):
        return Failure(message=line, error="SIGABRT", identity=reason[1], shared=True)
    return None


def _of_wasmtime(line: str) -> Failure | None:
    if trap := _TRAP.match(line):
        return Failure(message=trap[1], error="SIGABRT")
    return None


def _of_cpp(lines: list[str]) -> Failure | None:
    if _UNCAUGHT not in lines[0]:
        return None
    error = lines[0].partition(_UNCAUGHT)[2].strip("' ")
    following = search.text_at(lines, 1)
    if following.startswith("what():"):
        return Failure(message=following.removeprefix("what():").strip(), line=1, error=error)
    return Failure(message=lines[0].strip(), error=error)


def of_the_c_library(line: str) -> Failure | None:
    """Return the failed `assert` or the damaged memory that this line reports."""
    if line.startswith(_GLIBC):  # which of its checks notices is chance
        return Failure(message=line.strip(), error="SIGABRT", identity="damaged memory")
    failed = _ASSERT.match(line)
    if not failed:
        return None
    function = failed["function"].partition("(")[0].rpartition(" ")[2]
    frame = Frame(failed["file"], function, line=line_number(failed["line"]))
    return Failure(message=failed["said"], error="SIGABRT", frame=frame)
