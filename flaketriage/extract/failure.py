"""What readers yield: a failure as the text states it, before it has a role or a fingerprint."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from flaketriage.extract.excerpt import headed
from flaketriage.model.findings import Category, Phase

DIED = "crashed while running"  # as pytest-xdist reports a test whose worker is gone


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
    if digits and digits.isdecimal() and len(digits) < 10:
        return int(digits)
    return None


class Standing(Enum):
    """How far the text itself vouches for a failure. The role also depends on how the step ended."""

    FAILED = auto()  # a runner says that it failed
    NAMED = auto()  # likewise, but in a progress or summary line that tells little more than the name
    RETRIED = auto()  # a runner says that it is trying again
    RELATED = auto()  # in the captured output of a failure
    CRASH = auto()  # a process died, which may or may not have been the one that mattered
    LOOSE = auto()  # a stack trace that no runner has owned


class Failure(NamedTuple):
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
    assertion: bool = False
    identity: str | None = None  # hashed in place of the message, when that varies for one cause
    personal: bool = False  # too vague to be the same cause in two tests
    command: str = ""  # what its step ran
    step: str = ""  # the name that CI gives that step, if known

    def placed(
        self, first_line: int, test: str | None = None, phase: Phase = "call", standing: Standing = Standing.FAILED
    ) -> "Failure":
        """A stack parser's result, given where its lines began and whose they were."""
        return self._replace(line=first_line + (self.line or 0), test=test, phase=phase, standing=standing)

    def under(self, *heading: str) -> "Failure":
        """With the runner's own heading above the excerpt, which is what a person searches the log for."""
        return self._replace(excerpt=headed(heading, self.excerpt))


def named(test: str, line: int, text: str, standing: Standing = Standing.NAMED, phase: Phase = "call") -> Failure:
    """A test that failed, of which one line says nothing more."""
    return Failure("", text.strip()[:500], line, test=test, phase=phase, standing=standing)
