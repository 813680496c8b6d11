"""What a parser yields: a failure as the text states it, before it has a role or a fingerprint."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from flaketriage.extract.excerpt import headed
from flaketriage.model.findings import Category, Phase

# Identities for causes that every tool words in its own way.
TIME_LIMIT = "time limit"
LOW_COVERAGE = "coverage too low"

_LONGEST_MENTION = 500  # characters
_MOST_DIGITS = 9  # of a line number


@dataclass(frozen=True, order=True, slots=True)
class Frame:
    """One place in a stack. Two frames are equal whatever their lines, since every edit moves those."""

    file: str
    function: str = ""
    source: str = ""  # the statement that was running, where the stack shows it
    line: int | None = field(default=None, compare=False)
    folder: str = field(default="", compare=False)  # with a closing slash, where the stack gives it apart from the file


def line_number(digits: str | None) -> int | None:
    """Return the number that a stack gives for a frame's line, if it is one."""
    if digits and digits.isdecimal() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return None


class Standing(Enum):
    """How far the text itself vouches for a failure. The role also depends on how the step ended."""

    FAILED = auto()  # a runner says that it failed
    NAMED = auto()  # likewise, but in a progress or summary line that tells little more than the name
    RETRIED = auto()  # a runner says that it is trying again
    ALLOWED = auto()  # a runner shows that it was expected. It does not outlast `log/merge.py`
    RELATED = auto()  # in the captured output of a failure
    CRASH = auto()  # a process died, which may or may not have been the one that mattered
    LOOSE = auto()  # a stack trace that no runner has owned

    # These are remarks on other failures. `log/merge.py` applies them, and none outlasts it.
    RECOVERED = auto()  # the test passed when it was tried again
    RUN_AGAIN = auto()  # the tests of `test_file`, or only `test`, start over, and are reported anew if they fail
    PARENT = auto()  # the test failed only because subtests did, and each of those has its own report
    TALLY = auto()  # a runner says how many tests have failed


class Failure(NamedTuple):
    """One statement that something failed. A step's output can make several about one test."""

    message: str
    excerpt: str = ""
    line: int | None = None  # from a stack parser, an index into the lines that it was given
    error: str | None = None
    frame: Frame | None = None  # the innermost in the project's own code
    test: str | None = None
    test_file: str = ""  # completes a test id that is only a name
    phase: Phase = "call"
    standing: Standing = Standing.FAILED
    category: Category | None = None  # where the format tells, and the message cannot

    # What its fingerprint is made of.
    assertion: bool = False
    identity: str | None = None  # hashed in place of the message, when that varies for one cause
    personal: bool = False  # too vague to be the same cause in two tests
    shared: bool = False  # its test is a bystander, so it is the same cause in any test

    # How it bears on other failures of its step, for `log/merge.py`.
    lacks_report: bool = False  # it says that there was a crash or a race, and the report of that stands elsewhere
    was_cancelled: bool = False  # by its suite, whose own failure is reported next
    process: str = ""  # the child process that printed this stack trace, or whose exit this test complains of
    sums_up: range | None = None  # the lines of a package or target, in which a failed test explains this one
    failed_tests: int = 0  # as a tally counts them
    precedes_verdict: bool = False  # its test printed it and then failed, so it is the report if the runner gives none
    is_further: bool = False  # its test has an earlier report, and a tally counts the two as one
    target: str = ""  # the build target that it came from, where one step can run a test in several

    # Set when its step ends.
    by_ci: bool = False  # CI itself wrote these words, and not a program that it ran
    command: str = ""  # what the step ran
    step: str = ""  # the name that CI gives the step, if known

    def placed(
        self,
        first_line: int,
        test: str | None = None,
        phase: Phase = "call",
        standing: Standing = Standing.FAILED,
    ) -> "Failure":
        """Return a stack parser's result, given where its lines began and whose they were."""
        return self._replace(line=first_line + (self.line or 0), test=test, phase=phase, standing=standing)

    def shifted(self, count: int) -> "Failure":
        """Return a stack parser's result, given how many lines came before those that it read."""
        return self._replace(line=count + (self.line or 0))

    def as_time_limit(self) -> "Failure":
        """Return it as a runner's verdict that a test ran out of time, whatever the words."""
        return self._replace(category="timeout", identity=TIME_LIMIT)

    def under(self, *heading: str) -> "Failure":
        """Return it with the runner's heading above the excerpt, which is what a person searches the log for."""
        return self._replace(excerpt=headed(heading, self.excerpt))


def named(test: str, line: int, text: str, standing: Standing = Standing.NAMED, phase: Phase = "call") -> Failure:
    """Return what one line says of a test, when that is no more than its name and its outcome."""
    shown = text.strip()[:_LONGEST_MENTION]
    return Failure(message="", excerpt=shown, line=line, test=test, phase=phase, standing=standing)


def recovered(test: str, line: int) -> Failure:
    """Return the remark that a test passed in the end. Only the runner's own word is enough for that."""
    return Failure(message="", line=line, test=test, standing=Standing.RECOVERED)


def of_one_test(failures: Iterable[Failure]) -> Iterator[Failure]:
    """Yield the several ways in which one test failed, so that none counts for another test whose report is missing."""
    for index, failure in enumerate(failures):
        yield failure._replace(is_further=True) if index else failure


def phase_of(test: str | None) -> Phase:
    """Return the phase of a failure of which all that is known is whether a test was running."""
    if test:
        return "call"
    return "step"
