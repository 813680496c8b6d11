"""Gradle: its failed tests, and what it says went wrong."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, signals, unannotated
from flaketriage.extract.excerpt import around, excerpt, stacked
from flaketriage.extract.failure import Failure, named, of_one_test, recovered
from flaketriage.extract.stacks import exits, jvm
from flaketriage.extract.symptoms import categories, clues
from flaketriage.patterns import pattern

_WENT_WRONG = "* What went wrong:"
TRIGGERS = (" FAILED", _WENT_WRONG)

_FAILED = pattern(
    r"(?:Gradle Test Run \S++ > )?(?:Gradle Test Executor \d++ > )?"
    r"([^\s>].*? > .*|(?:\w++\.){2,}+\S++) FAILED(?: \(.*\))?\s*+$"
)
_CHECKING_TASK = pattern(r"(?i)Execution failed for task .*(?:check|lint|format|detekt|spotbugs|pmd)")
_TASK_THAT_FAILED = pattern(r"Execution failed for task '([^']++)'")
_SEE_ABOVE = pattern(r"Compilation (?:failed|error|finished with errors)|non-zero exit value")
# The same words for any fault. The reason stands under them, or in the task's output.
_ONLY_WRAPS = pattern(
    r"A failure occurred while executing|Android resource \w++ failed|Lint found errors|Script compilation errors?:"
    r"|Manifest merger failed with multiple|[\w.]*InvocationTargetException \(no error message"
)
_BAD_STYLE = "Checkstyle rule violations were found"
_VIOLATIONS = ("[ant:checkstyle] [ERROR] ", "[ant:checkstyle] [WARN] ")  # the gravest first
_EXIT_VALUE = pattern(r"Process '(?P<process>.*)' finished with non-zero exit value (?P<status>-?\d++)")
_LOOK_BACK = 5000  # lines in which a failed task's output is looked for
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
    thrown = jvm.parse_all(lines, test)
    if " > " not in verdict.text and not thrown:  # only the exception shows that a bare name is a test's
        return
    if any(line.strip() for line in lines):
        for failure in of_one_test(thrown or [stacks.plain(lines)]):
            yield failure.placed(verdict.number + 1, test).under(verdict.text)
    else:
        yield named(test, verdict.number, verdict.text)
    if any(line.startswith(f"{title} PASSED") for line in cursor.peek(_RETRY_REACH)):
        yield recovered(test, cursor.position)


def _what_went_wrong(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The innermost reason. Where that only points back, what it points at."""
    lines = cursor.peek(40)
    lines = lines[: search.end(lines, search.starting("* "))]
    if not lines or any("failing tests" in line for line in lines):
        return
    at = search.last(lines, lambda line: line.strip().startswith("> ")) or 0
    shown = excerpt(lines, [at, *range(len(lines))], most=24)
    reason = Failure(message=lines[at].strip().removeprefix("> "), excerpt=shown, line=at)
    reason = reason.placed(hit.number + 1, phase="step")
    ended = _EXIT_VALUE.match(reason.message[: search.LONGEST_MATCHED])
    if ended and (exits.of_exit(ended["status"]) or "Gradle Test Executor" in ended["process"]):
        report = reason._replace(message=ended[0], shared=True)  # what follows is Gradle's guess
        yield signals.death(report, ended["process"], ended["status"])
    elif reason.message.startswith(_BAD_STYLE):
        yield _violation(hit, reason, cursor)._replace(category="build")
    elif any(map(_SEE_ABOVE.search, lines)) or _ONLY_WRAPS.match(reason.message):
        yield from _in_task_output(hit, lines[0], reason, cursor)
    elif _CHECKING_TASK.match(lines[0]):
        yield reason._replace(category=categories.of_a_checker(reason))
    else:
        yield reason


def _violation(hit: Line, reason: Failure, cursor: Cursor) -> Failure:
    """Return the first of Checkstyle's complaints. They need not stand under the heading of their task."""
    before = cursor.behind(hit.number, _LOOK_BACK)
    for mark in _VIOLATIONS:
        if (at := search.first(before, search.starting(mark))) is not None:
            shown = stacked(around(before, at, before=0, after=8), reason.excerpt)
            violation = Failure(before[at].removeprefix(mark), shown, at)
            return violation.placed(hit.number - len(before), phase="step")
    return reason


def _in_task_output(hit: Line, heading: str, reason: Failure, cursor: Cursor) -> Iterator[Failure]:
    """The fallback finds why a build's only failed task failed. One of several must not be hidden by the others."""
    task = _TASK_THAT_FAILED.match(heading)
    if not task or not cursor.line(hit.number - 1).startswith("-----"):
        return
    before = cursor.behind(hit.number, _LOOK_BACK)
    for start in reversed([index for index, line in enumerate(before) if line.split()[:3] == [">", "Task", task[1]]]):
        output = before[start + 1 : search.end(before, search.starting("> Task ", "FAILURE: "), start + 1)]
        if clues.most_telling(output) is not None:
            yield stacks.diagnose(output).placed(hit.number - len(before) + start + 1, phase="step").under(heading)
            return
    yield reason
