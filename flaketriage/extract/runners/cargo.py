"""`cargo test`."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.cursor.progress import SuiteProgress
from flaketriage.extract.failure import Failure, Standing, named, phase_of
from flaketriage.extract.stacks import rust
from flaketriage.patterns import pattern

TRIGGERS = (
    "... FAILED",
    "--- FAILED",
    " stdout ----",
    "panicked at ",
    "has overflowed its stack",
    "failures:\n",
    "failures:\r",
)

_VERDICT = pattern(r"(?:test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\.|(\S++) ---) FAILED\s*+$")
_OUTPUT = pattern(r"---- (.+) stdout ----\s*+$")
_OVERFLOW = pattern(r"thread '([^']++)'(?: \(\d++\))? has overflowed its stack")
_LINE_OF_DOCTEST = pattern(r" \(line \d++\)")
_THREADS_OF_NO_TEST = ("main", "<unnamed>")


@dataclass
class _Memory:
    in_failures: bool = False


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, a failed test's output, the closing list, or a panic in running output."""
    memory = cursor.step.memory(_Memory)
    if verdict := _VERDICT.match(hit.text):
        yield named(_test(verdict[1] or verdict[2]), hit.number, hit.text)
    elif memory.in_failures and (output := _OUTPUT.match(hit.text)):
        failure = read_output(cursor.section(_ends_output))
        # It takes a verdict to own this: with `--show-output`, a later suite prints passing tests in the same way.
        yield failure.placed(hit.number + 1, _test(output[1]), standing=Standing.LOOSE).under(hit.text)
    elif hit.text == "failures:":
        memory.in_failures = True
        yield from _listed(hit, cursor)
    elif overflow := _OVERFLOW.match(hit.text):
        yield signals.crash("SIGABRT", hit.text, hit.text, hit.number, SuiteProgress(overflow[1]))
    elif "panicked at" in hit.text and (panic := rust.parse([hit.text, *cursor.peek(100)])):
        test = panic.test
        if test in _THREADS_OF_NO_TEST:
            test = None
        yield panic.placed(hit.number, test, phase_of(test), Standing.LOOSE)


def read_output(lines: list[str]) -> Failure:
    """Return why a Rust test failed, from all that it printed."""
    if panic := rust.parse(lines):
        return panic
    at = rust.last_words(lines)
    if at is None:
        return stacks.plain(lines)
    return stacks.plain([lines[at]]).shifted(at)


def _test(name: str) -> str:
    return _LINE_OF_DOCTEST.sub("", name)


def _ends_output(line: str) -> bool:
    return line.startswith(("failures:", "test result: ")) or bool(_OUTPUT.match(line))


def _listed(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The list before the tally, which is whole even where `--nocapture` tore the verdicts apart."""
    lines = cursor.section(lambda line: not line.startswith("    "))
    if "".join(cursor.peek(2)).startswith("test result: FAILED"):
        for number, line in enumerate(lines, hit.number + 1):
            yield named(_test(line.strip()), number, line)
