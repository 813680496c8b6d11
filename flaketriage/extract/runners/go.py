"""`go test`, plain or verbose, and gotestsum."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.stacks import go
from flaketriage.extract.symptoms import clues
from flaketriage.model import testids
from flaketriage.patterns import pattern

TRIGGERS = ("--- FAIL: ", "=== FAIL: ", "panic: ", "fatal error: ", go.RACE, "FAIL\t", " runs, ")

_FAIL = pattern(r"(\s*+)--- FAIL: (\S++)")
_SUMMED_UP = pattern(r"=== FAIL: \S++ (\S*+) ?(?:\(re-run (\d++)\) )?\(")
_SWITCH = pattern(r"=== (?:RUN|CONT|NAME|PAUSE) ++(\S*+)|\s*+--- (?:PASS|SKIP|FAIL): ")
_PACKAGE_FAILED = pattern(r"FAIL\t(\S++)(?: \[(?:build|setup) failed\])?")
_RUNS = pattern(r"DONE (\d++) runs")
_COMPILER = pattern(r"\S+\.go:\d++(?::\d++)?: ")
_ENDS_DUMP = ("FAIL", "ok  \t", "exit status", "=== ", "--- FAIL", "--- PASS", "DONE ", "PASS")
_FURTHEST_BACK = 20_000


@dataclass
class _Memory:
    """Verbose mode prints a test's output as it comes, long before its verdict and mixed with that of others."""

    read_to: int = 0
    speaking: str = ""
    output: dict[str, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))
    last_rerun: dict[str, int] = field(default_factory=dict)
    package_ended: int = 0


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    text, memory = unannotated(hit.text), cursor.step.memory(_Memory)
    if failed := _FAIL.match(text):
        yield from _failed_test(hit, failed[2], len(failed[1]), cursor)
    elif summed_up := _SUMMED_UP.match(text):
        yield from _summed_up(hit, summed_up[1], int(summed_up[2] or 0), cursor)
    elif runs := _RUNS.match(text):
        cursor.step.recovered |= {
            testids.key(test) for test, last in memory.last_rerun.items() if last < int(runs[1]) - 1
        }
    elif package := _PACKAGE_FAILED.match(text):
        yield from _failed_package(hit, package[1], cursor)
    else:
        yield from _dump(hit, cursor)


def _failed_test(hit: Line, test: str, indent: int, cursor: Cursor) -> Iterator[Failure]:
    earlier = _output_so_far(cursor, hit.number, cursor.step.memory(_Memory)).pop(test, [])
    own = cursor.section(lambda line: not line.startswith((" " * (indent + 1), "\t")) or bool(_SWITCH.match(line)))
    following = cursor.next_line()
    if go.PANIC.match(following) and go.TIMED_OUT not in following:
        own += cursor.section(lambda line: line.startswith(_ENDS_DUMP))
    numbered = [*earlier, *enumerate(own, hit.number + 1)]
    lines = [line for _, line in numbered]
    if any(line.startswith("FAIL! -- ") for line in cursor.behind(hit.number, 8)):
        return  # it only ran a Ginkgo suite
    if any("race detected during" in line for line in own) and not any(go.RACE in line for line in lines):
        yield from _owning_the_race(hit, test, cursor)
        return
    is_parent = has_failed_subtest(cursor, test) or any(f"--- FAIL: {test}/" in line for line in cursor.peek(200))
    failure = go.parse(lines) or (stacks.plain(lines) if any(lines) and not is_parent else None)
    if failure and (not is_parent or failure.category or clues.most_telling([failure.message]) is not None):
        yield failure._replace(line=numbered[failure.line or 0][0], test=test).under(hit.text)
    elif not is_parent:
        yield named(test, hit.number, hit.text)


def _owning_the_race(hit: Line, test: str, cursor: Cursor) -> Iterator[Failure]:
    """The detector's report came earlier, and may not have named a test."""
    failures = cursor.step.failures
    if failures and failures[-1].category == "race" and not failures[-1].test:
        failures[-1] = failures[-1]._replace(test=test, phase="call")
    yield named(test, hit.number, hit.text)._replace(category="race")


def has_failed_subtest(cursor: Cursor, test: str) -> bool:
    return any((each.test or "").startswith(f"{test}/") for each in cursor.step.failures[-50:])


def _output_so_far(cursor: Cursor, before: int, memory: _Memory) -> dict[str, list[tuple[int, str]]]:
    lines = cursor.behind(before, min(before - memory.read_to, _FURTHEST_BACK))
    for number, line in enumerate(lines, before - len(lines)):
        if switch := _SWITCH.match(line):
            memory.speaking = switch[1] or ""
            if line.startswith("=== RUN") or "--- PASS" in line:
                memory.output.pop(line.split()[2] if len(line.split()) > 2 else "", None)
        elif memory.speaking:
            memory.output[memory.speaking].append((number, line))
    memory.read_to = before
    return memory.output


def _summed_up(hit: Line, test: str, rerun: int, cursor: Cursor) -> Iterator[Failure]:
    lines = cursor.section(lambda line: line.startswith(("=== FAIL", "=== Errors", "=== SKIP", "DONE ")))
    failure = go.parse(lines)
    if test:
        cursor.step.memory(_Memory).last_rerun[test] = rerun
    if failure:
        yield failure.placed(hit.number + 1, test or failure.test)
    elif test and not has_failed_subtest(cursor, test):
        yield named(test, hit.number, hit.text)


def _dump(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """A race report or a panic with no verdict before it: the verdict follows, or the process is gone."""
    text = unannotated(hit.text)
    if text.startswith(go.RACE):
        lines = [text, *cursor.section(lambda line: line.startswith("====="), limit=1000)]
    elif go.PANIC.match(text) and any(line.startswith("goroutine ") for line in cursor.peek(60)):
        lines = [text, *cursor.section(lambda line: line.startswith(_ENDS_DUMP))]
    else:
        return
    if failure := go.parse(lines):
        memory = cursor.step.memory(_Memory)
        _output_so_far(cursor, hit.number, memory)
        test = memory.speaking if memory.speaking.startswith(failure.test or "") and memory.speaking else failure.test
        ended_tests = any(line.startswith("FAIL") for line in cursor.peek(2))
        standing = Standing.FAILED if ended_tests or text.startswith(go.RACE) else Standing.LOOSE
        yield failure.placed(hit.number, test, "call" if test else "step", standing)


def _failed_package(hit: Line, package: str, cursor: Cursor) -> Iterator[Failure]:
    """A package can fail with no failed test, and one that did fail elsewhere must not hide that."""
    memory, failures = cursor.step.memory(_Memory), cursor.step.failures
    since, memory.package_ended = memory.package_ended, hit.number
    if hit.text.endswith("failed]"):
        lines = cursor.behind(hit.number, 300)
        heading = max((i for i, line in enumerate(lines) if line.startswith(f"# {package}")), default=0)
        start = next((i for i in range(heading, len(lines)) if _COMPILER.match(lines[i])), None)
        shown = [*(line for line in lines[start : (start or 0) + 12] if _COMPILER.match(line)), hit.text]
        line = hit.number if start is None else hit.number - len(lines) + start
        yield Failure(shown[0], "\n".join(each[:300] for each in shown), line, phase="step", category="build")
    elif not failures or (failures[-1].line or 0) < since:
        lines = [*cursor.behind(hit.number, min(30, hit.number - since - 1)), hit.text]
        _output_so_far(cursor, hit.number, memory)
        test = memory.speaking or None
        yield stacks.plain(lines).placed(hit.number + 1 - len(lines), test, "call" if test else "step")
    memory.speaking = ""
