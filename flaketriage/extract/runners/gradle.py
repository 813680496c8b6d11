"""Gradle: its failed tests, and what it says went wrong."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, named, recovered
from flaketriage.extract.stacks import jvm
from flaketriage.extract.symptoms import categories
from flaketriage.patterns import pattern

_WENT_WRONG = "* What went wrong:"
TRIGGERS = (" FAILED", _WENT_WRONG)

_FAILED = pattern(
    r"(?:Gradle Test Run \S++ > )?(?:Gradle Test Executor \d++ > )?"
    r"([^\s>].*? > .*|(?:\w++\.){2,}+\S++) FAILED(?: \(.*\))?\s*+$"
)
_CHECKING_TASK = pattern(r"(?i)Execution failed for task .*(?:check|lint|format|detekt|spotbugs|pmd)")
_SEE_ABOVE = pattern(r"failing tests|Compilation (?:failed|error)|non-zero exit value")
_RETRY_REACH = 300  # lines after a failure in which the same test's pass is looked for


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test, or the reason for a failed build."""
    text = unannotated(hit.text)
    if text.startswith(_WENT_WRONG):
        yield from _what_went_wrong(hit, cursor)
    elif failed := _FAILED.match(text[: search.LONGEST_MATCHED]):
        yield from _failed_test(Line(hit.number, text), failed[1], cursor)


def _failed_test(verdict: Line, title: str, cursor: Cursor) -> Iterator[Failure]:
    test = title.replace(" > ", ".").replace("()", "")
    lines = cursor.section(search.is_unindented)
    thrown = jvm.parse(lines, test)
    if " > " not in verdict.text and not thrown:  # only the exception shows that a bare name is a test's
        return
    if any(line.strip() for line in lines):
        yield (thrown or stacks.plain(lines)).placed(verdict.number + 1, test).under(verdict.text)
    else:
        yield named(test, verdict.number, verdict.text)
    if any(line.startswith(f"{title} PASSED") for line in cursor.peek(_RETRY_REACH)):
        yield recovered(test, cursor.position)


def _what_went_wrong(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The innermost reason. Where that only points back, the fallback finds what it points at."""
    lines = cursor.peek(40)
    lines = lines[: search.end(lines, search.starting("* "))]
    if not lines or any(map(_SEE_ABOVE.search, lines)):
        return
    at = search.last(lines, lambda line: line.strip().startswith("> ")) or 0
    shown = excerpt(lines, [at, *range(len(lines))], most=24)
    failure = Failure(message=lines[at].strip().removeprefix("> "), excerpt=shown, line=at)
    if _CHECKING_TASK.match(lines[0]):
        failure = failure._replace(category=categories.of_a_checker(failure))
    yield failure.placed(hit.number + 1, phase="step")
