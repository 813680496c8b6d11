"""behave, Behat and Ruby's Cucumber, which print each scenario as it runs, and list the failed ones by their places."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.failure import Failure, of_one_test
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

_LISTS = ("Failing scenarios:", "Errored scenarios:", "Failing Scenarios:", "--- Failed scenarios:")
TRIGGERS = (*_LISTS, "HOOK-ERROR in ", "CLEANUP-ERROR in ")

_LISTED = pattern(r"(?:cucumber (?:-p \S++ )?|\s++)(\S+\.feature:\d++)")
_SCENARIO = pattern(r"\s++Scenario(?: Outline)?: (?P<name>.*?\S) ++# (?P<place>\S+\.feature:\d++)$")
_HOOK_FAILED = pattern(r"\s*+(?:HOOK|CLEANUP)-ERROR in (?P<hook>\w++)[^:]*+: (?P<error>\w++): ?(?P<message>.*)")
_STEP = pattern(r"\s++(?:(?:Given|When|Then|And|But|\*) |[|@])")
_ENDS_SCENARIO = pattern(r" {0,2}\S")
_LOOK_BACK = 20_000  # lines
_LONGEST_SCENARIO = 300


class _Memory:
    def __init__(self) -> None:
        self.scenarios: dict[str, Line] = {}  # the line and the name of each, by its place
        self.hook_errors: set[str] = set()  # one hook fails in the same way for many scenarios
        self._backlog = Backlog(_LOOK_BACK)

    def catch_up(self, cursor: Cursor, before: int) -> None:
        """Note the scenarios since the last call."""
        lines = self._backlog.take(cursor, before)
        for at, found in search.matches(_SCENARIO, lines):
            self.scenarios[found["place"]] = Line(before - len(lines) + at, found["name"])


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a closing list, or the error of one of behave's hooks."""
    if hit.text in _LISTS:
        yield from _listed(hit, cursor)
    elif hook := _HOOK_FAILED.match(hit.text[: search.LONGEST_MATCHED]):
        seen = cursor.step.memory(_Memory).hook_errors
        if hook[0] not in seen:
            seen.add(hook[0])
            phase: Phase = "setup" if hook["hook"].startswith("before") else "teardown"
            yield Failure(hook["message"], hook[0].strip(), hit.number, hook["error"], phase=phase, shared=True)


def _listed(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the scenarios that a closing list names. If one is not shown, the step's end looks for the cause."""
    entries = cursor.section(lambda line: line.strip() and not _LISTED.match(line[: search.LONGEST_MATCHED]))
    places = [entry[1] for _, entry in search.matches(_LISTED, entries)]
    memory = cursor.step.memory(_Memory)
    memory.catch_up(cursor, hit.number)
    if not all(place in memory.scenarios for place in places):
        return
    for place in places:
        number, name = memory.scenarios[place]
        lines = cursor.lines(number + 1, min(hit.number, number + _LONGEST_SCENARIO))
        for failure in of_one_test(stacks.diagnose_all(_output(lines))):
            yield failure.placed(number + 1, name).under(cursor.line(number))


def _output(lines: Sequence[str]) -> list[str]:
    """Return what a scenario's steps printed, without its margin. The steps' own words are left blank."""
    own = lines[: search.end(lines, _ENDS_SCENARIO.match)]
    output = ["" if _STEP.match(line) else line for line in own]
    margin = min((search.indentation(line) for line in output if line.strip()), default=0)
    return [line[margin:] for line in output]
