"""CTest."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.runners import gtest
from flaketriage.model import testids
from flaketriage.patterns import pattern

TRIGGERS = ("***Failed", "***Timeout", "***Exception", "***Not Run", "The following tests FAILED", "100% tests passed")

_VERDICT = pattern(
    r"\s*+(?:\d++/\d++ )?Test ++#\d++: (.+?) \.*+(?:[\w ]*+)\*\*\*(Failed|Timeout|Exception|Not Run)(.*)"
)
_ENDS = pattern(r"\s*+(?:Start ++\d++: |(?:\d++/\d++ )?Test ++#\d|\d++% tests passed)")
_LISTED = pattern(r"\s++\d++ - (.+) \([\w ]++\)")
_SIGNALS = {"SegFault": "SIGSEGV", "aborted": "SIGABRT", "Illegal": "SIGILL", "Numerical": "SIGFPE"}


@dataclass
class _Memory:
    """Each test of CTest that failed, and the keys of the failures that came of it."""

    failed: dict[str, set[str]] = field(default_factory=dict)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    failed = cursor.step.memory(_Memory).failed
    if verdict := _VERDICT.match(hit.text[:1000]):
        failures = list(_failures(hit, verdict[1], verdict[2], cursor.section(_ENDS.match)))
        failed.setdefault(verdict[1], set()).update(testids.key(each.test or "") for each in failures)
        yield from failures
    elif hit.text.startswith(("The following tests FAILED", "100% tests passed")):
        lines = cursor.section(lambda line: not _LISTED.match(line[:1000]))
        still = {found[1] for line in lines if (found := _LISTED.match(line[:1000]))}
        # With `--repeat until-pass`, what is missing from the closing list has passed since.
        if still or hit.text.startswith("100%"):
            final = set().union(*(keys for test, keys in failed.items() if test in still))
            cursor.step.recovered |= set().union(*failed.values()) - final
        yield from (named(test, hit.number, test) for test in sorted(still - failed.keys()))
        failed.clear()


def _failures(hit: Line, test: str, outcome: str, output: list[str]) -> Iterator[Failure]:
    inner = [each.placed(hit.number + 1, each.test) for each in gtest.all_in(output)]
    yield from inner
    stopped = named(test, hit.number, hit.text, Standing.FAILED)._replace(message=f"***{outcome}")
    known = None if inner else stacks.recognise(output)
    if outcome == "Timeout":
        yield stopped._replace(category="timeout", identity="time limit")
    elif known:
        yield known.placed(hit.number + 1, test)
    elif outcome == "Exception":
        signal = next((signal for word, signal in _SIGNALS.items() if word in hit.text), None)
        shown = "\n".join(line[:300] for line in [hit.text, *output[-8:]])
        yield stopped._replace(error=signal, excerpt=shown, category="crash", identity="")
    elif not inner:
        yield (
            stacks.plain(output[-200:]).placed(hit.number + 1 + max(0, len(output) - 200), test)
            if any(output)
            else stopped
        )
