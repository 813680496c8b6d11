"""`cargo test`."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, progress, signals
from flaketriage.extract.cursor.progress import SuiteProgress
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.runners import cargo_live
from flaketriage.extract.stacks import exits, rust
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_PROGRAM_FAILED = "error: test failed, to rerun"
TRIGGERS = (
    "... FAILED",
    "FAILED\n",
    "FAILED\r",
    "--- FAILED",
    " stdout ----",
    "panicked at ",
    "has overflowed its stack",
    _PROGRAM_FAILED,
    "failures:\n",
    "failures:\r",
)

_VERDICT = pattern(r"(?:test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\.|(\S++) ---) FAILED\s*+$")
_OUTPUT = pattern(r"---- (.+) stdout ----\s*+$")
_OVERFLOW = pattern(r"thread '([^']++)'(?: \(\d++\))? has overflowed its stack")
_ENDED = pattern(r"\s++process didn't exit successfully: .*\((?P<said>(?:signal: \d++,|exit \w++:) (?P<how>\w++).*)\)")
_TESTS_FAILED = "101"  # the status of a program that ran all its tests
_LINE_OF_DOCTEST = pattern(r" \(line \d++\)")


@dataclass
class _Memory:
    in_failures: bool = False  # with `--show-output`, passing tests are printed in the same way
    live: cargo_live.LiveOutput = field(default_factory=cargo_live.LiveOutput)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, a failed test's output, the closing list, a program's end, or a panic in running output."""
    memory = cursor.step.memory(_Memory)
    if verdict := _VERDICT.match(hit.text):
        test = _test(verdict[1] or verdict[2])
        yield from memory.live.of_verdict(hit, test, cursor)
        yield named(test, hit.number, hit.text)
    elif hit.text == "FAILED" and (lone := memory.live.of_lone_verdict(hit, cursor)):
        test, reasons = lone
        yield from reasons
        yield named(test, hit.number, hit.text)
    elif memory.in_failures and (output := _OUTPUT.match(hit.text)):
        for failure in read_output(cursor.section(_ends_output), output[1]):
            yield failure.placed(hit.number + 1, _test(output[1])).under(hit.text)
    elif hit.text == "failures:":
        # The first such heading is over their output, and the second over their names.
        memory.in_failures = not cursor.next_line().startswith("    ")
        memory.live.end_program()
        yield from _listed(hit, cursor)
    elif _PROGRAM_FAILED in hit.text:
        yield from _ended_badly(hit, cursor)
    elif overflow := _OVERFLOW.match(hit.text):
        crash = signals.crash("SIGABRT", hit.text, hit.text, hit.number, SuiteProgress(overflow[1]))
        yield crash._replace(identity="stack overflow")
    elif "panicked at" in hit.text and (panic := rust.parse([hit.text, *cursor.peek(100)])):
        yield memory.live.note(panic.shifted(hit.number))


def read_output(lines: list[str], test: str) -> list[Failure]:
    """Return why a Rust test failed, from all that it printed."""
    return rust.reasons(lines, test) or [stacks.plain(lines)]


def _ended_badly(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """A test program that did not get to its tally. With `--no-fail-fast`, others are run after it."""
    for index, ended in search.matches(_ENDED, cursor.peek(3)):
        if ended["how"] == _TESTS_FAILED:
            return
        cursor.claim(index + 1)
        before = [*cursor.behind(hit.number, progress.LOOK_BACK), hit.text.partition(_PROGRAM_FAILED)[0]]
        output = before[(search.last(before, search.starting("     Running ")) or 0) :]
        state = progress.at_end_of(output)
        own = output[max(1, cargo_live.after_the_last_verdict(output)) :]
        if not exits.of_exit(ended["how"]) and clues.most_telling(own) is not None:
            yield stacks.diagnose(own).placed(hit.number + 1 - len(own), state.test, state.phase)
            return
        shown = ending([*output[-5:], hit.text, ended[0]])
        report = Failure(message=ended["said"], excerpt=shown, line=index).placed(
            hit.number + 1, state.test, state.phase
        )
        yield signals.death(report, "test", ended["how"])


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
