"""CPython's own test runner. In verbose mode its reports are unittest's."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.excerpt import around
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.stacks import exits, python
from flaketriage.patterns import pattern

TRIGGERS = (
    " -- Traceback",
    " -- multiple errors",
    " in verbose mode",
    "(Exit code ",
    "(env changed)",
    "== Tests result: ",
)

_FAILED = pattern(r"test (\S++) (?:failed|crashed) -- Traceback")
_SEVERAL = pattern(r"test (\S++) failed -- multiple errors")
_PROGRESS = pattern(r"[\d:]++ (?:load avg: [\d.]++ )?(?:mem: \S++ \w++ )?\[[\d /]++\] ")
_VERDICT = rf"(?:{_PROGRESS.pattern})?(?:[\w.]++ -- )?(?P<module>[\w.]++) "
_DIED = pattern(rf"{_VERDICT}(?:crashed|process crashed|worker non-zero exit code) \(Exit code (?P<status>-?\d++)")
_CHANGED_ENVIRONMENT = pattern(rf"{_VERDICT}failed \(env changed\)")
_WARNING = "Warning -- "
_AGAIN = pattern(r"Re-running (?P<module>\S++) in verbose mode(?: \(matching: (?P<tests>.*)\))?\s*+$")


@dataclass
class _Memory:
    """A changed environment only fails a run with `--fail-env-changed`, so it counts only if the run fails."""

    changes: list[Failure] = field(default_factory=list)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read why a module failed, or the notice that it is run again."""
    memory = cursor.step.memory(_Memory)
    if failed := _FAILED.match(hit.text):
        yield from _traceback(hit, failed[1], cursor)
    elif several := _SEVERAL.match(hit.text):
        yield named(several[1], hit.number, hit.text, Standing.FAILED)._replace(message=hit.text)
    elif (died := _DIED.match(hit.text)) and exits.of_exit(died["status"]):
        report = named(died["module"], hit.number, hit.text, Standing.FAILED)
        yield signals.death(report._replace(message=hit.text[died.start("module") :]), "worker", died["status"])
    elif changed := _CHANGED_ENVIRONMENT.match(hit.text):
        memory.changes.append(_changed_environment(hit, changed["module"], cursor))
    elif hit.text.startswith("== Tests result: ") and not hit.text.endswith("SUCCESS =="):
        yield from memory.changes
        memory.changes = []
    elif again := _AGAIN.search(hit.text[-search.LONGEST_MATCHED :]):
        module = again["module"].rpartition(".")[2]
        for test in (again["tests"] or "").split(", "):
            yield Failure(message="", line=hit.number, test=test or None, test_file=module, standing=Standing.RUN_AGAIN)


def _changed_environment(hit: Line, module: str, cursor: Cursor) -> Failure:
    """The warnings that say what changed come before the verdict, or after it from a worker."""
    before, after = cursor.behind(hit.number, 40), cursor.peek(40)
    before = before[(search.last(before, _PROGRESS.match) or 0) :]
    after = after[: search.end(after, _PROGRESS.match)]
    from_worker = _PROGRESS.match(hit.text) and any(line.startswith(_WARNING) for line in after)
    lines, first_line = [*before, hit.text], hit.number - len(before)
    if from_worker:
        lines, first_line = [hit.text, *after], hit.number
    at = search.first(lines, search.starting(_WARNING))
    if at is None:
        return named(module, hit.number, hit.text, Standing.FAILED, "teardown")._replace(message="env changed")
    change = Failure(message=lines[at].removeprefix(_WARNING), excerpt=around(lines, at, before=1, after=20), line=at)
    return change.placed(first_line, module, "teardown")


def _traceback(hit: Line, module: str, cursor: Cursor) -> Iterator[Failure]:
    lines = [hit.text, *cursor.peek(400)]
    lines = lines[: python.extent(lines)]
    if failure := python.parse(lines):
        cursor.claim(len(lines) - 1)
        functions = [line.rpartition(" in ")[2] for line in lines if ", in test" in line]
        test = ".".join([module, *functions[:1]])
        yield failure._replace(test_file="").placed(hit.number, test)
