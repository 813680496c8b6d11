"""How far the tests had come when their output stopped."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

LOOK_BACK = 150  # lines; a test that has printed more than this is not looked for
_LONGEST_STATUS = 500  # characters of a line that are looked at

# The line with which a runner ends a run.
TALLY = pattern(
    r"""(?x)
      =*+\ ?(?:\d++\ [a-z ]++,\ )*+\d++\ [a-z][a-z ]*?\ in\ [\d.]++\ ?s(?:econds)?\b  # pytest
    | Ran\ \d++\ tests?\ in\                      # unittest
    | test\ result:\  | \s++Summary\ \[           # cargo, nextest
    | Tests:\s++\d | \s*+Tests\s\s++\d            # Jest, Vitest
    | \s++\d++\ passing\b | [\#ℹ]\ pass\ \d       # Mocha, node
    | \d++\ examples?,                            # RSpec
    | \[\ \ PASSED\ \ \] | \d++%\ tests\ passed   # GoogleTest, CTest
    | \[INFO\]\ BUILD\ SUCCESS | BUILD\ SUCCESSFUL
    | ok\ \ \t | DONE\ \d                         # go, gotestsum
    | Passed!\ +-                                 # dotnet
    """
)
# A test that has begun and not ended. In each, the group is its id.
_BEGUN = [
    pattern(r"(\S+\.py::[^\s\[]++(?:\[.*?\])?)(?: |$)"),  # pytest -v
    pattern(r"=== (?:RUN|CONT) ++(\S++)"),  # go
    pattern(r"\[ RUN      \] (\S++)"),  # GoogleTest
    pattern(r"test (\S++) (?:\.\.\. (?!ok|FAILED|ignored)|has been running for over)"),  # cargo
    pattern(r"\s++SLOW \[[^\]]*+\] (?:\([^)]*+\) )?\S++ (\S++)"),  # nextest
    pattern(r"(?:\[INFO\] )?Running ((?:\w++\.)++[A-Z][\w$]*+)\s*+$"),  # Surefire
    pattern(r"\s++Start ++\d++: (\S++)"),  # CTest
    pattern(r"test\w*+ \(([\w.]++)\) \.\.\. (?!ok|FAIL|ERROR|skipped|expected)"),  # unittest -v
    pattern(r"(\S+\.py) [.sxXFER]*+(?!\s*+\[)(?:$|/|Fatal)"),  # pytest's dots name only the file
]
_ENDED = pattern(
    r"\b(?:PASSED|FAILED|SKIPPED|XFAIL|XPASS)\b|--- (?:PASS|FAIL|SKIP)|\[       OK \]|Tests run: \d|Test ++#\d|%\]$"
)
_XDIST_ENDED = pattern(r"\[gw\d++\] (?:\[[ \d]++%\] )?[A-Z]++ (.*\S)")


class SuiteProgress(NamedTuple):
    """A test is in flight, or the tests have finished, or the output shows neither."""

    test: str | None = None  # in flight
    finished: bool = False
    lines_since: int = 0  # that test began

    @property
    def phase(self) -> Phase:
        """Return the phase of a failure that comes at this point."""
        if self.test:
            return "call"
        if self.finished:
            return "exit"
        return "step"


Progress = SuiteProgress


def at_end_of(lines: Sequence[str]) -> SuiteProgress:
    """Return how far the tests had come by the last of these lines."""
    done_by_workers: set[str] = set()
    for count, line in enumerate(reversed(lines), 1):
        status = line[:_LONGEST_STATUS]
        if TALLY.match(status):
            return SuiteProgress(finished=True)
        if ended := _XDIST_ENDED.match(status):  # another worker's test may still be running
            done_by_workers.add(ended[1])
        elif _ENDED.search(status):
            break
        elif (test := _test_begun(status)) and test not in done_by_workers:
            return SuiteProgress(test=test, lines_since=count)
    return SuiteProgress()


def is_tally(line: str) -> bool:
    """Tell whether a runner ends its run with this line."""
    return bool(TALLY.match(line, 0, _LONGEST_STATUS))


def _test_begun(line: str) -> str | None:
    for announcement in _BEGUN:
        if begun := announcement.match(line):
            return begun[1]
    return None
