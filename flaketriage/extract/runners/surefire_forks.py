"""A JVM that Surefire or Failsafe started, and that died or ran out of time."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.excerpt import around, quoted
from flaketriage.extract.failure import Failure, phase_of
from flaketriage.extract.runners.surefire import without_level
from flaketriage.patterns import pattern

_DIED = "The forked VM terminated without properly saying goodbye"
TRIGGERS = (_DIED, "There was a timeout ")

_TIMED_OUT = pattern(r"There was a timeout (?:or other error )?in the fork")
_EXIT_CODE = pattern(r"Process Exit Code: (-?\d++)")
_FACTS = ("Command was ", "Error occurred in starting fork", "Process Exit Code: ", "Crashed tests:")
_ONLY_REMARKS = ("Picked up ", "NOTE: ", "WARNING: ", "OpenJDK ", "Error occurred during initialization")
_CLASS = pattern(r"(?:[\w$]++\.)*+[\w$]++$")
_RUNNING = pattern(r"Running ((?:\w++\.)*+[\w$]++)$")
_ENDED = pattern(r"Tests run: .* in (\S++)$")
_LONGEST_NOTICE = 60  # lines
_LOOK_BACK = 5000  # lines in which the class that was running is looked for


@dataclass
class _Memory:
    timed_out: bool = False  # Maven repeats its message in each stack trace


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read Maven's notice about a fork."""
    memory = cursor.step.memory(_Memory)
    if _DIED in hit.text:
        yield from _died(hit, cursor)
    elif (said := _TIMED_OUT.search(hit.text)) and not memory.timed_out:
        memory.timed_out = True
        test = _still_running([without_level(line) for line in cursor.behind(hit.number, _LOOK_BACK)])
        failure = Failure(message=said[0], excerpt=quoted([hit.text]), line=hit.number, test=test, phase=phase_of(test))
        yield failure.as_time_limit()


def _died(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The classes that it lists are bystanders."""
    notice = [without_level(line).strip() for line in cursor.section(_ends_notice, limit=_LONGEST_NOTICE)]
    status = "".join(found[1] for _, found in search.matches(_EXIT_CODE, notice)[:1])
    heading = search.end(notice, search.starting("Crashed tests:"))
    classes = notice[heading + 1 : search.end(notice, lambda line: not _CLASS.match(line), heading + 1)]
    facts = [line for line in notice[: heading + 1] if line.startswith(("Process Exit Code", "Crashed tests"))]
    report = Failure(message=_DIED, excerpt=quoted([hit.text, *facts, *classes[:20]]), line=hit.number, shared=True)
    for test in classes:
        yield signals.death(report._replace(test=test), "forked VM", status)
    if not classes:
        died = signals.death(report._replace(phase="step"), "forked VM", status)
        if not died.error:
            died = _unborn(hit, cursor) or died
        yield died


def _ends_notice(line: str) -> bool:
    text = without_level(line).strip()
    return not text.startswith(_FACTS) and not _CLASS.match(text)


def _unborn(hit: Line, cursor: Cursor) -> Failure | None:
    """What the JVM printed, if no test class has ended. Its first line says why, and the others only that it failed."""
    before = cursor.behind(hit.number, _LOOK_BACK)
    begun = search.last(before, lambda line: " T E S T S" in line or _RUNNING.match(without_level(line)))
    if begun is None or search.matches(_ENDED, [without_level(line) for line in before[begun:]]):
        return None
    start = search.first(before, lambda line: without_level(line) == line and line.strip("- "), begun + 1)
    if start is None or before[start].startswith(("Results", "Tests run")):
        return None
    output = before[start : search.end(before, lambda line: without_level(line) != line, start)]
    said = search.first(output, lambda line: not line.startswith(_ONLY_REMARKS)) or 0
    first_line = Failure(message=output[said].strip(), excerpt=around(output, said), line=said)
    return next(iter(stacks.recognise(output)), first_line).placed(hit.number - len(before) + start, phase="step")


def _still_running(lines: list[str]) -> str | None:
    ended = {found[1] for _, found in search.matches(_ENDED, lines)}
    for _, begun in reversed(search.matches(_RUNNING, lines)):
        if begun[1] not in ended:
            return begun[1]
    return None
