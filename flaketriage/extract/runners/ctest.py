"""CTest."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Standing, named, recovered
from flaketriage.extract.runners import programs
from flaketriage.patterns import pattern

_ALL_PASSED = "100% tests passed"
_SOME_FAILED = "The following tests FAILED"
TRIGGERS = ("***Failed", "***Timeout", "***Exception", "***Not Run", _SOME_FAILED, _ALL_PASSED)

_VERDICT = pattern(
    r"\s*+(?:\d++/\d++ )?Test ++#\d++: (?P<test>.+?) \.*+[\w ]*+\*\*\*(?P<outcome>Failed|Timeout|Exception|Not Run)"
)
_ENDS = pattern(r"\s*+(?:Start ++\d++: |(?:\d++/\d++ )?Test ++#\d|\d++% tests passed)")
_HOW = pattern(r"(?:Subprocess \w++|Child \w++|Bus error)?\*\*\*Exception:?(?: (?:[A-Za-z]|0x)\w*+)*+")
_LISTED = pattern(r"\s++\d++ - (.+) \([\w ]++\)")
_SIGNALS = {
    "SegFault": "SIGSEGV",
    "aborted": "SIGABRT",
    "killed": "SIGKILL",
    "Bus error": "SIGBUS",
    "Illegal": "SIGILL",
    "Numerical": "SIGFPE",
}


@dataclass
class _Memory:
    """Each of CTest's tests that failed, and the tests that failed inside it: it can be a whole test program."""

    failed: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test's verdict and output, or the closing list."""
    failed = cursor.step.memory(_Memory).failed
    if verdict := _VERDICT.match(hit.text[: search.LONGEST_MATCHED]):
        for failure in _failures(hit, verdict["test"], verdict["outcome"], cursor.section(_ENDS.match)):
            failed[verdict["test"]].add(failure.test or "")
            yield failure.shifted(hit.number)
    elif hit.text.startswith((_SOME_FAILED, _ALL_PASSED)):
        yield from _closing_list(hit, cursor, failed)
        failed.clear()


def _closing_list(hit: Line, cursor: Cursor, failed: dict[str, set[str]]) -> Iterator[Failure]:
    """With `--repeat until-pass`, what is missing from the list has passed since."""
    lines = cursor.section(lambda line: not _LISTED.match(line[: search.LONGEST_MATCHED]))
    listed = {found[1] for _, found in search.matches(_LISTED, lines)}
    if listed or hit.text.startswith(_ALL_PASSED):
        for_good = set().union(*(failed[test] for test in listed & failed.keys()))
        for test in sorted(set().union(*failed.values()) - for_good):
            yield recovered(test, hit.number)
    for test in sorted(listed - failed.keys()):
        yield named(test, hit.number, test)


def _failures(hit: Line, test: str, outcome: str, output: list[str]) -> Iterator[Failure]:
    """Yield what failed inside the test, and how it was stopped if it was. Lines are counted from the verdict."""
    verdict = named(test, 0, hit.text, Standing.FAILED)._replace(message=f"***{outcome}")
    if outcome == "Timeout":
        yield from (each.shifted(1) for each in programs.reported(output, test))
        yield verdict.as_time_limit()
        return
    death = None
    if outcome == "Exception":
        how = _HOW.findall(hit.text[: search.LONGEST_MATCHED])[-1].strip(": ")
        shown = quoted([hit.text, *output[-8:]])
        death = verdict._replace(message=how, error=_signal(how), excerpt=shown, category="crash", identity="test")
    yield from programs.failures(verdict, output, death)


def _signal(verdict: str) -> str | None:
    for word, signal in _SIGNALS.items():
        if word in verdict:
            return signal
    return None
