"""Gradle: its failed tests, and what it says went wrong."""

from collections.abc import Iterator

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import jvm
from flaketriage.extract.symptoms import categories
from flaketriage.model import testids
from flaketriage.patterns import pattern

TRIGGERS = (" FAILED", "* What went wrong:")

_FAILED = pattern(
    r"(?:Gradle Test Run \S++ > )?(?:Gradle Test Executor \d++ > )?"
    r"([^\s>].*? > .*|(?:\w++\.){2,}+\S++) FAILED(?: \(.*\))?\s*+$"
)
_CHECKING_TASK = pattern(r"(?i)Execution failed for task .*(?:check|lint|format|detekt|spotbugs|pmd)")
_SEE_ABOVE = ("failing tests", "Compilation failed", "Compilation error", "non-zero exit value")
_RETRY_REACH = 300


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    text = unannotated(hit.text)
    if text.startswith("* What went wrong:"):
        yield from _what_went_wrong(hit, cursor)
    elif failed := _FAILED.match(text[:1000]):
        test = failed[1].replace(" > ", ".").replace("()", "")
        lines = cursor.section(lambda line: line[:1].strip())
        if " > " not in text and not jvm.parse(lines):  # only the exception shows that a bare name is a test's
            return
        if any(line.startswith(f"{failed[1]} PASSED") for line in cursor.peek(_RETRY_REACH)):
            cursor.step.recovered.add(testids.key(test))
        if any(line.strip() for line in lines):
            yield (jvm.parse(lines, test) or stacks.plain(lines)).placed(hit.number + 1, test).under(text)
        else:
            yield named(test, hit.number, text)


def _what_went_wrong(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The innermost reason. Where that only points back, the fallback finds what it points at."""
    lines = cursor.peek(40)
    lines = lines[: next((index for index, line in enumerate(lines) if line.startswith("* ")), None)]
    if lines and not any(words in line for line in lines for words in _SEE_ABOVE):
        at = max((index for index, line in enumerate(lines) if line.strip().startswith("> ")), default=0)
        failure = Failure(lines[at].strip().removeprefix("> "), excerpt(lines, [at, *range(len(lines))], most=24), at)
        if _CHECKING_TASK.match(lines[0]):
            failure = failure._replace(category=categories.of_a_checker(failure))
        yield failure.placed(hit.number + 1, phase="step")
