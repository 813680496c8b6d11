"""Where a test run stood when its output stopped."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

LOOK_BACK = 150

# The line with which a runner ends a run.
TALLY = pattern(
    r"""(?x)
      =*+\ ?(?:\d++\ [a-z ]++,\ )*+\d++\ [a-z][a-z ]*?\ in\ [\d.]++\ ?s(?:econds)?\b
    | Ran\ \d++\ tests?\ in\ | test\ result:\ | Tests:\s++\d | \s*+Tests\s\s++\d | \s++\d++\ passing\b
    | \d++\ examples?,
    | \[\ \ PASSED\ \ \] | \d++%\ tests\ passed | \[INFO\]\ BUILD\ SUCCESS | BUILD\ SUCCESSFUL | ok\ \ \t | Passed!\ +-
    | \s++Summary\ \[ | [\#ℹ]\ pass\ \d | DONE\ \d
    """
)
# A test that has begun and not ended. In each, the group is its id.
_BEGUN = [
    pattern(r"(\S+\.py::[^\s\[]++(?:\[.*?\])?)(?: |$)"),  # pytest -v
    pattern(r"=== (?:RUN|CONT) ++(\S++)"),
    pattern(r"\[ RUN      \] (\S++)"),
    pattern(r"test (\S++) (?:\.\.\. (?!ok|FAILED|ignored)|has been running for over)"),
    pattern(r"\s++SLOW \[[^\]]*+\] (?:\([^)]*+\) )?\S++ (\S++)"),
    pattern(r"(?:\[INFO\] )?Running ((?:\w++\.)++[A-Z][\w$]*+)\s*+$"),  # Surefire
    pattern(r"\s++Start ++\d++: (\S++)"),  # ctest
    pattern(r"test\w*+ \(([\w.]++)\) \.\.\. (?!ok|FAIL|ERROR|skipped|expected)"),  # unittest -v
    pattern(r"(\S+\.py) [.sxXFER]*+(?!\s*+\[)(?:$|/|Fatal)"),  # pytest's dots name only the file
]
_ENDED = pattern(
    r"\b(?:PASSED|FAILED|SKIPPED|XFAIL|XPASS)\b|--- (?:PASS|FAIL|SKIP)|\[       OK \]|Tests run: \d|Test ++#\d|%\]$"
)
_XDIST_ENDED = pattern(r"\[gw\d++\] (?:\[[ \d]++%\] )?[A-Z]++ (.*\S)")


class Progress(NamedTuple):
    test: str | None = None  # in flight
    finished: bool = False
    lines_since: int = 0  # the test began

    @property
    def phase(self) -> Phase:
        return "call" if self.test else "exit" if self.finished else "step"


def at_end_of(lines: Sequence[str]) -> Progress:
    done_by_workers: set[str] = set()
    for count, line in enumerate(reversed(lines), 1):
        head = line[:500]
        if TALLY.match(head):
            return Progress(finished=True)
        if ended := _XDIST_ENDED.match(head):
            done_by_workers.add(ended[1])
        elif _ENDED.search(head):
            break
        elif (begun := next(filter(None, (each.match(head) for each in _BEGUN)), None)) and (
            begun[1] not in done_by_workers
        ):
            return Progress(begun[1], lines_since=count)
    return Progress()
