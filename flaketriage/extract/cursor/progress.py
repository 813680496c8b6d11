"""How far the tests had come when their output stopped."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import stringzilla

from flaketriage.extract import search
from flaketriage.extract.cursor.closing_lines import CLOSING_LINES
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

LOOK_BACK = 150  # lines; a test that has printed more than this is not looked for
_LONGEST_STATUS = 500  # characters of a line that are looked at

_FINISHED = pattern("|".join(row.opening for row in CLOSING_LINES.values() if row.means == "finished"))
_OVER = pattern("|".join(row.opening for row in CLOSING_LINES.values() if row.means == "over"))
# A run that says one of these has left tests out, or was told to. A line break stands for the start or end of a line.
_STOPPED_EARLY = (
    *("\n!!!", "INTERNALERROR>", "maximum crashed workers"),  # pytest
    *("Test suite failed to run", " did not run\n", " interrupted\n"),  # Jest, Playwright
    *("\npanic: ", "\nfatal error: ", "\nsignal: ", " [build failed]\n", " [setup failed]\n"),  # go
    *("Canceling due to", "Cancelling due to", "not run due to"),  # nextest
    *(". SKIPPED\n", "forked VM terminated", "finished with non-zero exit"),  # Maven, Gradle
    *("\nTest Run Aborted", " NO STATUS\n", "FAILED TO BUILD\n", "\nBail out!"),  # dotnet, Bazel, TAP
    *("\nRestarting after unexpected exit", "❌ loading ", " --maxfail"),  # XCTest, Dart, Meson
    *("occurred outside of examples", " -failfast", " --failfast", " --fail-fast", " --bail", " --stop-on-failure"),
)
_SOME_SUITES = pattern(r"\nTest Suites:[\w ,]* of \d++ total")  # Jest
# Cargo stops at the first test program that fails, unless it goes on to count them.
_CARGO_STOPPED = "test failed, to rerun"
_CARGO_WENT_ON = (" target failed:", " targets failed:")

# A test that has begun and not ended. In each, the one group is its id.
_BEGUN = pattern(
    "|".join(
        [
            r"(\S+\.py::[^\s\[]++(?:\[.*?\])?)(?: |$)",  # pytest -v
            r"=== (?:RUN|CONT) ++(\S++)",  # go
            r"\[ RUN      \] (\S++)",  # GoogleTest
            r"test (\S++) (?:\.\.\. (?!ok|FAILED|ignored)|has been running for over)",  # cargo
            r"\s++SLOW \[[^\]]*+\] (?:\([^)]*+\) )?\S++ (\S++)",  # nextest
            r"(?:\[INFO\] )?Running ((?:\w++\.)++[A-Z][\w$]*+)\s*+$",  # Surefire
            r"\s++Start ++\d++: (\S++)",  # CTest
            r"test\w*+ \(([\w.]++)\) \.\.\. (?!ok|FAIL|ERROR|skipped|expected)",  # unittest -v
            r"([\w:]++#test_[^=]*) = (?![\d.]++ s = )",  # minitest -v
            r"(\S+\.py) [.sxXFER]*+(?!\s*+\[)(?:$|/|Fatal)",  # pytest's dots name only the file
        ]
    )
)
_ENDED = pattern(
    r"(?=[-PFSXT\[%=])(?:\b(?:PASSED|FAILED|SKIPPED|XFAIL|XPASS)\b|--- (?:PASS|FAIL|SKIP)|\[       OK \]"
    r"|Tests run: \d|Test ++#\d|= [\d.]++ s = |%\]$)"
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


def at_end_of(lines: Sequence[str]) -> SuiteProgress:
    """Return how far the tests had come by the last of these lines."""
    done_by_workers: set[str] = set()
    for count, line in enumerate(reversed(lines), 1):
        status = line[:_LONGEST_STATUS]
        if is_tally(status):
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
    return bool(_FINISHED.match(line, 0, _LONGEST_STATUS))


@lru_cache(maxsize=2 * LOOK_BACK)  # a step's last lines are asked about several times
def ends_a_run(line: str) -> bool:
    """Tell whether this is a runner's closing count, green or red."""
    return is_tally(line) or bool(_OVER.match(line, 0, _LONGEST_STATUS))


def ran_to_the_end(lines: Sequence[str]) -> bool:
    """Tell whether these last lines of a step show a closing count, and no sign that a test was left out."""
    count = search.last(lines, ends_a_run)
    if count is None or any(_test_begun(line[:_LONGEST_STATUS]) for line in lines[count + 1 :]):
        return False
    text = "\n".join(["", *lines, ""])
    if _CARGO_STOPPED in text and not any(words in text for words in _CARGO_WENT_ON):
        return False
    if "\nTest Suites:" in text and _SOME_SUITES.search(text):
        return False
    return not any(stringzilla.contains(text, words) for words in _STOPPED_EARLY)  # ten times as quick as `in`


def _test_begun(line: str) -> str | None:
    if begun := _BEGUN.match(line):
        return begun[begun.lastindex or 0]
    return None
