"""`cargo test`."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.cursor.progress import Progress
from flaketriage.extract.failure import Failure, Standing, named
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


@dataclass
class _Memory:
    in_failures: bool = False


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if verdict := _VERDICT.match(hit.text):
        yield named(_test(verdict[1] or verdict[2]), hit.number, hit.text)
    elif (output := _OUTPUT.match(hit.text)) and cursor.step.memory(_Memory).in_failures:
        lines = cursor.section(
            lambda line: line.startswith(("failures:", "test result: ")) or bool(_OUTPUT.match(line))
        )
        # It takes a verdict to own this: with `--show-output`, a later suite prints passing tests in the same way.
        yield _in_output(lines).placed(hit.number + 1, _test(output[1]), standing=Standing.LOOSE).under(hit.text)
    elif hit.text == "failures:":
        cursor.step.memory(_Memory).in_failures = True
        yield from _listed(hit, cursor)
    elif overflow := _OVERFLOW.match(hit.text):
        yield signals.crash("SIGABRT", hit.text, hit.text, hit.number, Progress(overflow[1]))
    elif "panicked at" in hit.text and (failure := rust.parse([hit.text, *cursor.peek(100)])):
        test = None if failure.test in ("main", "<unnamed>") else failure.test
        yield failure.placed(hit.number, test, "call" if test else "step", Standing.LOOSE)


def _test(name: str) -> str:
    return _LINE_OF_DOCTEST.sub("", name)


def _in_output(lines: list[str]) -> Failure:
    """A test that returns `Err`, or should have panicked, says so last."""
    last = max((i for i, line in enumerate(lines) if line.startswith(("Error: ", "note: test did not"))), default=None)
    if failure := rust.parse(lines):
        return failure
    return stacks.plain(lines) if last is None else stacks.plain(lines[last : last + 1]).placed(last)


def _listed(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The list before the tally, which is whole even where `--nocapture` tore the verdicts apart."""
    if cursor.next_line().startswith("    "):
        lines = cursor.section(lambda line: not line.startswith("    "))
        if "".join(cursor.peek(2)).startswith("test result: FAILED"):
            yield from (named(_test(line.strip()), number, line) for number, line in enumerate(lines, hit.number + 1))
