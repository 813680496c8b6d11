"""Robot Framework's console output."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.failure import Failure, of_one_test
from flaketriage.extract.runners import ids, tallies
from flaketriage.extract.stacks import others
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

_FAILED = "| FAIL |"
_FAILED_AFTER_DOTS = "FAIL: "
TRIGGERS = (_FAILED, _FAILED_AFTER_DOTS)

_NAME = pattern(r"[^\s|](?:(?! :: |  | \| FAIL).)*+")  # its documentation may follow
_SUITE_RULE = search.starting("=" * 40)
_RULE = pattern(r"[-=]{40}")
_LIGHT_RULE = "-" * 78
_COUNTS = pattern(r"\d++ (?:critical )?tests?(?: total)?, \d++ passed, (\d{1,9}) failed")
_LEAD_IN = pattern(
    r"(?i)(?:(?:also )?(?:parent )?(?:suite |keyword )?(setup|teardown) failed|several failures occurred):$"
)
_PHASES: dict[str, Phase] = {"setup": "setup", "teardown": "teardown"}
_NUMBER = pattern(r"^\d++\) ")
_TIMED_OUT = pattern(r"Test timeout [\w ]*? exceeded\.$")
_OPENS_FILES = "Output:  "
_LONGEST_REPORT = 300  # lines
_LOOK_BACK = 5000


class _Memory:
    def __init__(self) -> None:
        self.has_failed_teardown = False  # of a suite, whose tests all count as failed, though they were shown to pass
        self.suite = ""  # the full name of the one that is running
        self.backlog = Backlog(_LOOK_BACK)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the verdict on a test or a suite, and the messages under it."""
    if hit.text.startswith(_FAILED_AFTER_DOTS) and cursor.line(hit.number - 1) == _LIGHT_RULE:
        scope, _, test = hit.text.removeprefix(_FAILED_AFTER_DOTS).rpartition(".")
        lines = cursor.section(_RULE.match, limit=_LONGEST_REPORT)
        yield from _placed(read_messages(lines), ids.of_case(scope, test, ""), hit, cursor)
    elif hit.text.rstrip().endswith(_FAILED) and (name := _NAME.match(hit.text[: search.LONGEST_MATCHED])):
        yield from _under_verdict(name[0], hit, cursor)


def _under_verdict(name: str, hit: Line, cursor: Cursor) -> Iterator[Failure]:
    memory = cursor.step.memory(_Memory)
    _note_suite(memory.backlog.take(cursor, hit.number), memory)
    lines = cursor.section(_RULE.match, limit=_LONGEST_REPORT)
    if counts := search.matches(_COUNTS, lines):
        test, failures = name, _of_suite(lines[: counts[0][0]])
        memory.has_failed_teardown |= bool(failures)
        is_outermost = search.text_at(cursor.peek(2), 1).startswith(_OPENS_FILES)
        if is_outermost and not memory.has_failed_teardown:
            at, found = counts[-1]
            yield tallies.of(int(found[1]), hit.number + 1 + at, lines[at])
    else:
        test, failures = ids.of_case(memory.suite, name, "") or "", read_messages(lines)
    yield from _placed(failures, test, hit, cursor)


def _placed(failures: list[Failure], test: str | None, hit: Line, cursor: Cursor) -> Iterator[Failure]:
    for failure in of_one_test(failures):
        yield failure.placed(min(hit.number + 1, cursor.position), test, failure.phase).under(hit.text)


def _note_suite(lines: Sequence[str], memory: _Memory) -> None:
    """A suite's name stands above the last heavy rule before its tests."""
    rule = search.last(lines, _SUITE_RULE)
    if rule and (name := _NAME.match(lines[rule - 1][: search.LONGEST_MATCHED])):
        memory.suite = name[0].strip()


def _of_suite(lines: Sequence[str]) -> list[Failure]:
    """Return the failures of a suite's own teardown. Each of its tests has reported a failed setup already."""
    start = search.first(lines, search.starting("Suite teardown failed:", "Also suite teardown failed:"))
    if start is None:
        return []
    return [each.shifted(start) for each in read_messages(lines[start:])]


def read_messages(lines: Sequence[str]) -> list[Failure]:
    """Return a failure for each message, as the log and the XML hold them. A lead-in may give its phase."""
    starts = [at for at in range(1, len(lines)) if _begins_a_message(lines, at)]
    failures = []
    phase: Phase = "call"
    is_of_suite = False  # and so the same for each of its tests
    for start, stop in pairwise([0, *starts, len(lines)]):
        if lead_in := _LEAD_IN.match(search.text_at(lines, start)):
            phase = _PHASES.get((lead_in[1] or "").lower(), phase)
            if lead_in[1]:
                is_of_suite = "suite " in lead_in[0].lower()
        elif message := lines[start:stop]:
            failure = others.parse([_NUMBER.sub("", message[0]), *message[1:]])
            if _TIMED_OUT.match(failure.message):
                failure = failure.as_time_limit()
            failures.append(failure.placed(start, phase=phase)._replace(shared=is_of_suite))
    return failures or [Failure(message="")]


def _begins_a_message(lines: Sequence[str], at: int) -> bool:
    if _LEAD_IN.match(lines[at]) or _LEAD_IN.match(lines[at - 1]):
        return bool(lines[at].strip())
    return not lines[at - 1].strip() and bool(_NUMBER.match(lines[at]))
