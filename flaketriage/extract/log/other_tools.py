"""What else failed in a step. A test runner's failures explain only that runner, and a flake must hide nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flaketriage.extract.cursor import Cursor, progress, unannotated
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import scripts
from flaketriage.patterns import pattern

NEARBY = 100  # lines searched where tests may have been running, which print errors of their own
MOST_EPILOGUES = 8  # lines of the runner's own that are looked past
_REASON_AFTER = 10  # lines; Maven gives its verdict first
_LAST_WORDS = 3  # lines
_FEWEST_WORDS = 15  # characters
_SAME_WORDS = 60  # characters

# What a runner, or the tool that started it, adds after its tally.
_EPILOGUE = pattern(
    r"(?i)tests?\b.{0,20}\b(?:fail|in \d)|\btargets? failed"
    r"|^(?:FAILED \(|failed: true|error in \S*test|Serialized Error|\{\"|Caused by|process didn't exit)"
    r"|\berrored during testing\b|\bR CMD check found ERRORs|\[ERROR\] (?:-> )?\[Help \d"
    r"|^\W?warning\b|: warning:|^w: "  # a compiler goes on after those
    r"|^\S+_test\.go:\d++: "  # a Go test's own log, where the compiler would give a column
)
_TOP_MAKE_FAILED = "make: *** ["
_MAVEN_ERROR = pattern(r"(?:[\d:.,]++ )?\[ERROR\]")  # it can be told to put the time first
_MAVEN_GIVES_UP = pattern(rf"{_MAVEN_ERROR.pattern} Failed to execute goal")
_COMPLAINS = pattern(
    r"(?i)\b(?:stale|outdated|out of (?:date|sync)|not up.to.date|uncommitted|treated as error|style issues)\b"
    r"|^(?:cp|mv|ln|cat|ls|mkdir|chmod|tar): |^\S++: line \d++: "
)
_NAMES_A_PLACE = pattern(r"\.[a-zA-Z]\w{0,8}+(?:[:(]|:\[)\d")
_COMPILERS_CODE = pattern(r"error (?:TS|CS|LNK)\d{4}")  # an error in its settings has no place


def failures(cursor: Cursor, mentions: Sequence[Failure], tail: Sequence[str]) -> list[Failure]:
    """Return the failures of other tools, before and after all that runners said in the step that has ended."""
    step = cursor.step
    lines = [each.line for each in mentions if each.line and each.standing is not Standing.LOOSE]
    if not lines or not any(each.test or each.phase == "exit" for each in step.failed):
        return []
    start = max(*lines, step.last_claimed) + 1
    since = tail[max(0, len(tail) - (step.end - start)) :]
    late = death_after_the_tally(cursor, start, tail)
    if scripts.only_runs_tests(step.script):
        found = [late]
    else:
        after = late or _after(cursor, start, since) or _after_a_pardon(cursor)
        found = [_before(cursor, min(lines)), after, *_of_later_targets(cursor, after)]
    others = [each for each in found if each]
    if others and scripts.ends_as_its_tests_did(step.script):
        others = [each for each in others if not _is_mishap_of_reporting(each)]
    if step.result == "unknown" and not step.tool_exits:  # a bare text can be prose around a paste
        return [each for each in others if each.category == "build" or each.frame or each is late]
    return others


def tallies(tail: Sequence[str], end: int) -> list[int]:
    """Return the numbers of the lines with which a runner ended a run, among those that come just before `end`."""
    return [number for number, line in enumerate(tail, end - len(tail)) if progress.ends_a_run(line)]


def told_at(cursor: Cursor, line: int) -> Failure:
    """Return the failure that a tool reports on this line, with the reason that it gives nearby."""
    return own_error(cursor, line - NEARBY, min(line + _REASON_AFTER, cursor.step.end)) or _silent(cursor, line)


def own_error(cursor: Cursor, start: int, stop: int) -> Failure | None:
    """Return an error among these lines that says more than that the step's tests failed."""
    from flaketriage.extract.log import fallback  # most logs of failed tests need none of it

    spans = [(start, stop)]
    for _ in range(MOST_EPILOGUES):
        if not spans:
            break
        start, stop = spans.pop()
        found = fallback.other_tool(cursor, start, stop)
        if found and not _is_epilogue(found, cursor):
            return found
        if found and found.line:
            spans += [(start, found.line), (found.line + 1, stop)]
    return None


def _is_epilogue(found: Failure, cursor: Cursor) -> bool:
    if _EPILOGUE.search(found.message[:300]):
        return True
    if _MAVEN_ERROR.match(found.message) and found.category != "build" and _follows_maven(cursor, found):
        return True
    known = [each for step in (*cursor.step.inner[-5:], cursor.step) for each in step.failed[-NEARBY:]]
    return any(_repeats(found.message, each.message) for each in known if each.message)


def _repeats(line: str, message: str) -> bool:
    """A short message can be inside any line by chance."""
    if len(message) < _FEWEST_WORDS:
        return line == message or line.endswith(f": {message}")
    return message[:_SAME_WORDS] in line


def _follows_maven(cursor: Cursor, found: Failure) -> bool:
    """Maven marks every line of its closing words as an error. Another module's failure opens its own."""
    if _MAVEN_GIVES_UP.match(found.message):
        return False
    return any(map(_MAVEN_GIVES_UP.match, cursor.behind(found.line or 0, NEARBY)))


def _before(cursor: Cursor, first_failure: int) -> Failure | None:
    """Errors that were survived are common here, so a tool must have said that it failed, or pointed at the code."""
    step = cursor.step
    if exits := [line for line in step.tool_exits if line < first_failure]:
        return own_error(cursor, exits[-1] - NEARBY, exits[-1] + 1) or _silent(cursor, exits[-1])
    return _diagnostic(cursor, step.output_start, first_failure)


def death_after_the_tally(cursor: Cursor, start: int, tail: Sequence[str]) -> Failure | None:
    """Return an exception that nothing caught after the tests, or a further run that never reached its tally."""
    step = cursor.step
    ends = tallies(tail[max(0, len(tail) - (step.end - start) - 1) :], step.end)  # the last mention can be the tally
    if not ends:
        return None
    closing = tail[ends[-1] - step.end :]
    traces = [each for each in step.failures if each.standing is Standing.LOOSE and (each.line or 0) > ends[-1]]
    if traces and any("Traceback" in line[:30] for line in closing[1:2]):  # one that is ignored has a heading
        return traces[-1]._replace(test=None, phase="exit", standing=Standing.FAILED)
    if any("test session starts" in line for line in closing) or progress.at_end_of(closing).test:
        message = "A further run of tests ended before its tally"
        return Failure(message, ending(closing[-10:]), step.end - 1, phase="step", category="unknown")
    return None


def _after(cursor: Cursor, start: int, since: Sequence[str]) -> Failure | None:
    """Between two tallies, tests were running."""
    step = cursor.step
    ends = tallies(since, step.end) or [start - 1]
    found = None
    if any(cursor.line(number).strip() for number in range(ends[-1] + 1, min(step.end, ends[-1] + NEARBY))):
        found = own_error(cursor, ends[-1] + 1, step.end) or _complaint(cursor, ends[-1] + 1)
    if found is None and ends[-1] > start:
        found = _diagnostic(cursor, start, ends[-1])
    exits = [line for line in step.tool_exits if line >= start]
    if found is None and len(exits) > 1:  # the first is the runner's own
        return _silent(cursor, exits[-1])
    return found


def _of_later_targets(cursor: Cursor, first: Failure | None) -> Iterator[Failure]:
    """With `-k`, make goes on to other targets, and each can fail."""
    if first is None:
        return
    exits = [line for line in cursor.step.tool_exits if line >= (first.line or 0)]
    for previous, verdict in pairwise(exits):
        if found := own_error(cursor, previous + 1, verdict):
            yield found


def failed_targets(cursor: Cursor) -> list[int]:
    """Return the lines on which the outermost make says that a target failed."""
    return [number for number in cursor.step.tool_exits if cursor.line(number).startswith(_TOP_MAKE_FAILED)]


def of_other_targets(cursor: Cursor, cause: Failure) -> Iterator[Failure]:
    """Yield the failures of make's targets, but for the one that has this cause."""
    verdicts = failed_targets(cursor)
    if len(verdicts) < 2:
        return
    for previous, verdict in pairwise([cursor.step.output_start - 1, *verdicts]):
        if not previous < (cause.line or 0) <= verdict:
            yield own_error(cursor, previous + 1, verdict) or _silent(cursor, verdict)


def _is_mishap_of_reporting(failure: Failure) -> bool:
    """Tell whether it may only come of sending word of the tests, or of saving or printing their files."""
    return failure.category == "network" or failure.message.startswith(("cp: ", "mv: ", "cat: ", "ls: ", "tar: "))


def _after_a_pardon(cursor: Cursor) -> Failure | None:
    """A step that lets its tests fail has failed in something else."""
    step = cursor.step
    if step.result != "failed" or not scripts.lets_its_tests_fail(step.script):
        return None
    message = "The step let its tests fail, and then failed without saying why"
    return Failure(message, ending(cursor.behind(step.end, 10)), step.end - 1, phase="step", category="unknown")


def _complaint(cursor: Cursor, start: int) -> Failure | None:
    """A script that ends by saying, in plain words, that something needs doing or that a file cannot be had."""
    end = cursor.step.end
    for number in range(max(start, end - _LAST_WORDS), end):
        if _COMPLAINS.search(cursor.line(number), 0, 300):
            return _silent(cursor, number)._replace(category=None)
    return None


def _diagnostic(cursor: Cursor, start: int, stop: int) -> Failure | None:
    """Return a compiler's or a linter's error from the first of these lines."""
    stop = min(stop, start + NEARBY)
    if not _is_diagnostic("\n".join([line[:200] for line in cursor.raw(start, stop).decode("latin-1").split("\n")])):
        return None
    found = own_error(cursor, start, stop)
    if found is None or found.category != "build" or not _is_diagnostic(found.excerpt):
        return None
    if any(found.message in each.excerpt for each in cursor.step.failed[:NEARBY]):  # a test printed it
        return None
    return found


def _is_diagnostic(text: str) -> bool:
    return bool(_NAMES_A_PLACE.search(text) or _COMPILERS_CODE.search(text))


def _silent(cursor: Cursor, line: int) -> Failure:
    message = unannotated(cursor.line(line)).strip()
    return Failure(message, ending(cursor.behind(line + 1, 10)), line, phase="step", category="unknown")
