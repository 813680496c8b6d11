"""What a command's output says of the tests that passed, were skipped, or never ran."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from flaketriage.model import testids
from flaketriage.patterns import pattern

# The lines in which each runner counts its tests. The group is what holds the counts.
TALLIES = {
    "pytest": r"=*+ ?(\d++ (?:x?failed|x?passed|skipped|deselected|errors?)\b[a-z, \d]*?) in -?[\d.]++ ?s",
    "unittest": r"(Ran \d++) tests? in |(?:OK|FAILED) \((.*=\d++)\)$",
    "Ginkgo": r"(?:SUCCESS|FAIL)! -- (.*)",
    "cargo": r"test result: \w++\. (.*)",
    "nextest": r"\s*+Summary \[[^\]]*+\] \S++ tests? run: (.*)",
    "Jest and Vitest": r"\s*+Tests:?\s++(\d++ (?:failed|passed|skipped|todo).*)",
    "Mocha": r"  (\d++ (?:passing|failing|pending))(?: \(|$)",
    "Playwright": r"  (\d++ (?:passed|failed|flaky|skipped|did not run))(?: \(|$)",
    "node --test": r"[#ℹ] ((?:pass|fail|skipped|todo|cancelled) \d++)$",
    "Surefire": r"(?:\[\w++\] )?Tests (run: \d++, Failures: \d++, Errors: \d++, Skipped: \d++)(?:, Flakes: \d++)?$",
    "CTest": r"\d++% tests passed, (\d++ tests failed out of \d++)",
    "GoogleTest": r"\[  (PASSED  \] \d++) test|\[  (SKIPPED \] \d++) test",
    "RSpec": r"(\d++ examples?, \d++ failure.*)",
    "minitest": r"(\d++ runs, \d++ assertions, .*)",
    "ExUnit": r"(?:\d++ doctests?, )?(\d++ tests?, \d++ failure.*)",
    "PHPUnit": r"OK \((\d++ tests?),|(Tests: \d++, Assertions: .*)",
    "dotnet": r"(?:Passed|Failed)! ++- (Failed: .*)",
}
_TALLIES = {runner: pattern(source) for runner, source in TALLIES.items()}

_COUNTED_AS = {
    **dict.fromkeys(["passed", "passing", "pass", "xpassed", "flaky"], "passed"),
    **dict.fromkeys(["failed", "failing", "fail", "failure", "failures", "error", "errors", "tests failed"], "failed"),
    **dict.fromkeys(["skipped", "skips", "ignored", "pending", "todo", "incomplete", "excluded"], "skipped"),
    **dict.fromkeys(["xfailed", "expected failures", "did not run", "cancelled"], "skipped"),
    **dict.fromkeys(["ran", "run", "runs", "test", "tests", "example", "examples"], "total"),
}
_NUMBER_FIRST = pattern(r"(?P<number>\d++) (?P<word>did not run|tests failed|[a-z]++)")
_WORD_FIRST = pattern(r"(?P<word>expected failures|[a-z]++)[\s:=\]]++(?P<number>\d++)")
_OUT_OF = pattern(r"out of (\d++)")

# The lines in which a runner says how one test ended.
_ENDINGS = [
    pattern(r"(?:\[gw\d++\] \[[^\]]*+\] )?(?P<word>PASSED) (?P<test>[^:]++::.*)"),
    pattern(r"(?:\[gw\d++\] \[[^\]]*+\] )?(?P<word>SKIPPED|XFAIL) (?P<test>[^:]++::[^\s\[]++(?:\[.*\])?)"),
    pattern(r"(?P<test>[^:]++::.*?) (?P<word>PASSED|SKIPPED|XFAIL)(?: \(.*\))?\s*+(?:\[[^\]]*+\])?$"),
    pattern(r"(?:\{.*\"Output\":\")?\s*+--- (?P<word>PASS|SKIP): (?P<test>\S++)"),
    pattern(r"test (?P<test>\S++)(?: - should panic)? \.\.\. (?P<word>ok|ignored)\b"),
    pattern(r"\s*+(?P<word>[✓↓]) (?:\|[^|]*+\| )?(?P<test>\S++ > .*?)(?: \d++ms)?(?: \[.*\])?$"),
    pattern(r"(?P<test>\S++ > .*) (?P<word>PASSED|SKIPPED)$"),
    pattern(r"\s*+\d++ - (?P<test>.*) \((?P<word>Skipped|Disabled)\)$"),
]
_MEANS_PASSED = ("PASSED", "PASS", "ok", "✓")

_COLLECTED = pattern(
    r"(?:collecting \.\.\. )?collected (\d++) items?(?:.* (\d++) selected)?|\d++ workers? \[(\d++) item"
)
_STOPPED = pattern(r"!++ .*(?:stopping after|Interrupt|Exit|timeout).* !++$|=+ xdist: maximum crashed workers")


class Tally(NamedTuple):
    """How many tests ended in each way. An expected failure counts as skipped, since it is no pass."""

    passed: int
    failed: int
    skipped: int


class Ending(NamedTuple):
    """How one test ended."""

    test: str
    passed: bool


@dataclass
class Results:
    """All that an attempt says beside its failures."""

    tallies: dict[str, Tally] = field(default_factory=dict)  # by runner
    collected: int = 0  # by pytest, where it says
    stopped_early: bool = False
    endings: list[Ending] = field(default_factory=list)  # of the watched tests, and their namesakes

    def has_passed(self, test: str) -> bool | None:
        """Tell whether a test was seen to pass wherever its name came, or return None if it was never named."""
        passes = [each.passed for each in self.endings if testids.is_same(each.test, test)]
        if not passes:
            return None
        return all(passes)


def read_results(lines: Iterable[str], watched: Iterable[str]) -> Results:
    """Read the runners' tallies, and the endings on the watched tests."""
    results, keys = Results(), set(map(testids.key, watched))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        if found := _tally_in(line):
            runner, said = found
            counts[runner].update(said)
        elif collected := _COLLECTED.match(line):
            results.collected += int(collected[collected.lastindex or 0])
        elif _STOPPED.match(line):
            results.stopped_early = True
        elif keys and (ending := ending_in(line)) and testids.key(ending.test) in keys:
            results.endings.append(ending)
    results.tallies = {runner: _tally(each) for runner, each in counts.items()}
    return results


def ending_in(line: str) -> Ending | None:
    """Return the pass or the skip that a line reports, if any."""
    for each in _ENDINGS:
        if found := each.match(line[:2000]):
            return Ending(found["test"], found["word"] in _MEANS_PASSED)
    return None


def _tally_in(line: str) -> tuple[str, dict[str, int]] | None:
    for runner, tally in _TALLIES.items():
        found = tally.match(line[:300])
        if found and (counts := _counts(found[found.lastindex or 0])):
            return runner, counts
    return None


def _counts(said: str) -> dict[str, int]:
    said = _OUT_OF.sub(r"\1 tests", said.lower())
    pairs = _WORD_FIRST
    if said[0].isdigit():
        pairs = _NUMBER_FIRST
    counts: dict[str, int] = defaultdict(int)
    for pair in pairs.finditer(said):
        if kind := _COUNTED_AS.get(pair["word"]):
            counts[kind] += int(pair["number"])
    return counts


def _tally(counts: Counter[str]) -> Tally:
    """Some runners count their passes, and others only the whole."""
    passed = counts.get("passed", counts["total"] - counts["failed"] - counts["skipped"])
    return Tally(max(passed, 0), counts["failed"], counts["skipped"])
