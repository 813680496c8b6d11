"""How far the tests had come when their output stopped."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.extract import search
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
# These end a run too, but a runner also prints them after the death of the process that ran its tests.
_RED_TALLY = pattern(
    r"""(?x)
      FAIL\t\S++\s++[\d.]++s                            # go
    | (?:\[\w++\]\ )?Tests\ run:\ \d[\w\ ,:]*+$         # Surefire's total
    | \d++\ tests?\ completed,                          # Gradle
    | \ ?\d++\ FAILED\ TESTS?$                          # GoogleTest
    | Failed!\ +- | Test\ Run\ Failed\.                 # dotnet
    | Executed\ \d++\ out\ of\ \d++\ tests?:            # Bazel
    | \ \ \d++\ (?:passed\ \(|failed$|flaky$)           # Playwright
    | \d++\ (?:runs|tests),\ \d++\ (?:assert|failure)   # minitest, ExUnit
    | Result:\ [A-Z]{4}                                 # regrtest, prove
    | Ran\ \d++\ of\ \d++\ Specs?\                      # Ginkgo
    """
)
# A run that says one of these has left tests out, or was told to.
_STOPPED_EARLY = pattern(
    r"""(?x)
      ^!++\ | ^INTERNALERROR> | maximum\ crashed\ workers                          # pytest
    | ^Test\ Suites:.*\ of\ \d++\ total | Test\ suite\ failed\ to\ run            # Jest
    | ^\ \ \d++\ (?:did\ not\ run|interrupted)                                    # Playwright
    | ^panic:\  | ^fatal\ error:\  | ^signal:\  | \[(?:build|setup)\ failed\]$    # go
    | Cancell?ing\ due\ to | not\ run\ due\ to                                    # nextest
    | \.\ SKIPPED$ | forked\ VM\ terminated | finished\ with\ non-zero\ exit      # Maven, Gradle
    | ^Test\ Run\ Aborted | \ NO\ STATUS$ | FAILED\ TO\ BUILD$ | ^Bail\ out!      # dotnet, Bazel, TAP
    | occurred\ outside\ of\ examples | \s(?:--?fail-?fast|--bail|--stop-on-failure)\b
    """
)
# Cargo stops at the first test program that fails, unless it goes on to count them.
_CARGO_STOPPED = pattern(r"error: (?:doc)?test failed, to rerun")
_CARGO_WENT_ON = pattern(r"error: \d++ targets? failed")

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


def ends_a_run(line: str) -> bool:
    """Tell whether this is a runner's closing count, green or red."""
    return is_tally(line) or bool(_RED_TALLY.match(line, 0, _LONGEST_STATUS))


def ran_to_the_end(lines: Sequence[str]) -> bool:
    """Tell whether these last lines of a step show a closing count, and no sign that a test was left out."""
    statuses = [line[:_LONGEST_STATUS] for line in lines]
    count = search.last(statuses, ends_a_run)
    if count is None or any(map(_test_begun, statuses[count + 1 :])):
        return False
    if any(map(_CARGO_STOPPED.match, statuses)) and not any(map(_CARGO_WENT_ON.match, statuses)):
        return False
    return not any(map(_STOPPED_EARLY.search, statuses))


def _test_begun(line: str) -> str | None:
    for announcement in _BEGUN:
        if begun := announcement.match(line):
            return begun[1]
    return None
