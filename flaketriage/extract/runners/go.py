"""`go test`, plain or verbose, and gotestsum."""

from collections.abc import Iterator
from itertools import islice, takewhile

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.failure import Failure, Standing, named, phase_of, recovered
from flaketriage.extract.runners import go_packages
from flaketriage.extract.runners.go_transcript import Transcript, among
from flaketriage.extract.stacks import go
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_HANDLER_PANICKED = "http: panic serving "
TRIGGERS = (
    "--- FAIL: ",
    "=== FAIL: ",
    "panic: ",
    "fatal error: ",
    "SIGSEGV: ",
    "SIGABRT: ",
    go.RACE,
    _HANDLER_PANICKED,
    "FAIL\t",
    " runs, ",
)

_FAIL = pattern(r"(?P<indent>\s*+)--- FAIL: (?P<test>\S++)")
_GLUED_FAIL = pattern(r"(?P<indent>)\S.*(?<=\S)--- FAIL: (?P<test>Test\S*+) \([\d.]++s\)$")  # to output with no newline
_SWITCH = pattern(r"=== (?:RUN|CONT|NAME|PAUSE) ++(?P<next>\S*+)|\s*+--- (?:PASS|SKIP|FAIL): (?P<ended>\S*+)")
_PACKAGE_FAILED = pattern(r"FAIL\t(\S++)")
_STEP_IN = 4  # spaces, for each level of subtests
_LONGEST_PARENT = 5000  # lines of a test with its subtests
_LONGEST_STACK = 100  # lines
_MOST_ABOVE = 100  # lines of a test's reports that are sought above its verdict
_CONNECTION_LOST = (": EOF", "connection reset by peer")  # all that a client learns of a handler's panic
_LOOK_BACK = 400  # lines above a package's verdict that may say why it failed
_ENDS_DUMP = search.starting("FAIL", "ok  \t", "exit status", "=== ", "--- FAIL", "--- PASS", "DONE ", "PASS")
# gotestsum
_SUMMED_UP = pattern(r"=== FAIL: \S++ (?P<test>\S*+) ?(?:\(re-run (?P<rerun>\d{1,9})\) )?\(")
_RUNS = pattern(r"DONE (\d{1,9}) runs")


class _Memory(Transcript):
    def __init__(self) -> None:
        super().__init__()
        self.speaking = ""  # the test whose output is being printed, in verbose mode
        self.last_rerun: dict[str, int] = {}  # in which each test failed
        self.of_handler: list[Failure] = []  # the latest panic that an HTTP server recovered
        self.package_ended = 0  # the line of the latest package that failed

    def note(self, line: Line) -> None:
        """File one line under the test that printed it, or forget a test that has passed or begun again."""
        if switch := _SWITCH.match(line.text):
            self.speaking = switch["next"] or ""
            if line.text.startswith("=== RUN") or "--- PASS" in line.text:
                self.said.pop(switch["next"] or switch["ended"], None)
        elif self.speaking:
            self.said[self.speaking].append(line)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a test's or a package's verdict, gotestsum's summary, a panic or a race report."""
    memory = cursor.step.memory(_Memory)
    for failure in _read(hit, cursor, memory):
        memory.note_failed(failure.test)
        yield failure


def _read(hit: Line, cursor: Cursor, memory: _Memory) -> Iterator[Failure]:
    text = unannotated(hit.text)
    if failed := _FAIL.match(text) or _GLUED_FAIL.match(text[-search.LONGEST_MATCHED :]):
        memory.catch_up(cursor, hit.number)
        indent = len(failed["indent"])
        under = [*_under_verdict(hit, indent, cursor), *_between_subtests(indent, cursor)]
        yield from _failed_test(hit, failed["test"], under, cursor)
    elif summed_up := _SUMMED_UP.match(text):
        test = summed_up["test"]  # a namesake in another package may have failed for longer
        memory.last_rerun[test] = max(int(summed_up["rerun"] or 0), memory.last_rerun.get(test, 0))
        yield from _summed_up(hit, test, cursor)
    elif runs := _RUNS.match(text):
        for test, rerun in memory.last_rerun.items():
            if test and rerun < int(runs[1]) - 1:  # it did not fail in the last run
                yield recovered(test, hit.number)
        memory.last_rerun = {}
    elif package := _PACKAGE_FAILED.match(text):
        yield from _failed_package(hit, package[1], cursor)
    elif _HANDLER_PANICKED in text:
        memory.of_handler = _panic_of_a_handler(hit, cursor)
    elif dump := _dump(text, cursor):
        yield from _without_verdict(hit, dump, cursor)


def _panic_of_a_handler(hit: Line, cursor: Cursor) -> list[Failure]:
    """Read the panic that an HTTP server logs after its client's address."""
    panic = hit.text.partition(_HANDLER_PANICKED)[2].partition(": ")[2]
    stack = takewhile(lambda line: not line.startswith((" ", "-", "=")), cursor.peek(_LONGEST_STACK))
    return [each.shifted(hit.number) for each in go.parse_all([f"panic: {panic}", *stack])[:1]]


def _under_verdict(hit: Line, indent: int, cursor: Cursor) -> list[Line]:
    """What is indented under a verdict, and the panic that follows it."""
    lines = cursor.section(lambda line: not line.startswith((" " * (indent + 1), "\t")) or _SWITCH.match(line))
    if go.PANIC.match(cursor.next_line()) and _is_its_own_panic(cursor.peek(go.PANIC_TO_STACK)):
        lines += cursor.section(_ENDS_DUMP)
    return [Line(number, text) for number, text in enumerate(lines, hit.number + 1)]


def _is_its_own_panic(dump: list[str]) -> bool:
    """The runner recovers a test's panic to give its verdict. Any other ends the process in a later test."""
    return any("[recovered" in line for line in dump[: search.end(dump, search.starting("goroutine "))])


def _between_subtests(indent: int, cursor: Cursor) -> Iterator[Line]:
    """A test's own lines after the verdict of its first subtest. Those are left for the next hits."""
    is_own = False
    for number, text in enumerate(islice(cursor.ahead(), _LONGEST_PARENT), cursor.position + 1):
        depth = search.indentation(text)
        if depth <= indent:
            return
        if depth == indent + _STEP_IN:
            is_own = not _SWITCH.match(text)
        if is_own:
            yield Line(number, text)


def _failed_test(hit: Line, test: str, under: list[Line], cursor: Cursor) -> Iterator[Failure]:
    memory = cursor.step.memory(_Memory)
    said = [*memory.said.pop(test, []), *under] or _above_verdict(hit, cursor)
    lines = [line.text for line in said]
    if any(line.startswith("FAIL! -- ") for line in cursor.behind(hit.number, 8)):
        return  # it only ran a Ginkgo suite
    is_parent = memory.has_failed_subtest(test) or _has_verdict_of_a_part(test, cursor)
    failures = go.parse_all(lines)
    if is_parent:  # it fails along with its subtest, and may only have logged something
        failures = [each for each in failures if not each.assertion or _complains(each.message)]
    elif not any(lines):
        yield named(test, hit.number, hit.text)
    elif not failures:
        failures = [stacks.plain(lines)]
    for failure in failures:
        yield among(said, failure)._replace(test=test).under(hit.text)
    if any(each.message.endswith(_CONNECTION_LOST) for each in failures):
        yield from (each._replace(test=test).under(hit.text) for each in memory.of_handler)


def _above_verdict(hit: Line, cursor: Cursor) -> list[Line]:
    """Under `-v`, a benchmark's reports have no `=== RUN` above them, and neither have any that `grep` filtered."""
    before = cursor.behind(hit.number, _MOST_ABOVE)
    heading = search.last(before, lambda line: search.is_unindented(line) or _SWITCH.match(line))
    if heading is None or "--- FAIL" in before[heading] or before[heading].startswith("=== "):
        return []
    return [Line(number, text) for number, text in enumerate(before, hit.number - len(before))][heading + 1 :]


def _has_verdict_of_a_part(test: str, cursor: Cursor) -> bool:
    """A subtest's follows, or that of the input with which fuzzing failed."""
    following = cursor.peek(200)
    if following and following[0].startswith(f"    --- FAIL: {test} "):
        return True
    return any(f"--- FAIL: {test}/" in line for line in following)


def _complains(message: str) -> bool:
    return clues.is_assertion(message) or clues.most_telling([message]) is not None


def _summed_up(hit: Line, test: str, cursor: Cursor) -> Iterator[Failure]:
    lines = cursor.section(search.starting("=== FAIL", "=== Errors", "=== SKIP", "DONE "))
    failures = go.parse_all(lines)
    for failure in failures:
        yield failure.shifted(hit.number + 1)._replace(test=test or failure.test)
    if test and not failures and not cursor.step.memory(_Memory).has_failed_subtest(test):
        yield named(test, hit.number, hit.text)


def _dump(text: str, cursor: Cursor) -> list[str]:
    """Claim the race report or the panic that this line opens, if it opens one."""
    if text.startswith(go.RACE):
        return [text, *cursor.section(search.starting("====="), limit=1000)]
    if go.PANIC.match(text) and any(line.startswith("goroutine ") for line in cursor.peek(go.PANIC_TO_STACK)):
        return [text, *cursor.section(_ENDS_DUMP)]
    return []


def _without_verdict(hit: Line, dump: list[str], cursor: Cursor) -> Iterator[Failure]:
    """A race report or a panic with no verdict before it: the verdict follows, or the process is gone."""
    memory = cursor.step.memory(_Memory)
    memory.catch_up(cursor, hit.number)
    standing = Standing.LOOSE
    if dump[0].startswith(go.RACE) or any(line.startswith("FAIL") for line in cursor.peek(2)):
        standing = Standing.FAILED
    for failure in go.parse_all(dump)[:1]:
        test = failure.test
        if memory.speaking and memory.speaking.startswith(test or ""):  # a stack does not name the subtest
            test = memory.speaking
        yield failure.placed(hit.number, test, phase_of(test), standing)


def _failed_package(hit: Line, package: str, cursor: Cursor) -> Iterator[Failure]:
    """A package can fail with no failed test, and a test that did fail elsewhere must not hide that."""
    memory = cursor.step.memory(_Memory)
    memory.catch_up(cursor, hit.number)
    since, running = memory.package_ended, memory.speaking or None
    memory.package_ended, memory.speaking = hit.number, ""
    if hit.text.endswith("failed]"):
        yield go_packages.unbuilt(hit, package, cursor.behind(hit.number, _LOOK_BACK))
        return
    lines = cursor.behind(hit.number, min(_LOOK_BACK, hit.number - since - 1))
    first_line = hit.number - len(lines)
    for failure in go_packages.ended_badly(lines, running):
        yield failure.shifted(first_line)
    cut_short = go_packages.cut_short_at(lines)
    if cut_short is None:
        guess = go_packages.guess([*lines, hit.text], running).shifted(first_line)
    else:  # the tests that failed before do not explain that
        since = first_line + cut_short
        guess = go_packages.last_words([*lines[cut_short:], hit.text], running).shifted(since)
        yield from _complaints_without_verdict(memory)
    memory.said.clear()
    memory.of_handler = []
    yield guess._replace(sums_up=range(since, hit.number))


def _complaints_without_verdict(memory: _Memory) -> Iterator[Failure]:
    """A subtest's verdict waits for its parent's, and a test goes on after `t.Error`, so a death can forestall it."""
    for test, said in memory.said.items():
        reported = list(takewhile(lambda line: not search.is_unindented(line.text), said))
        for failure in go.parse_all([line.text for line in reported]):
            if failure.assertion and clues.is_assertion(failure.message):
                yield among(reported, failure)._replace(test=test)
