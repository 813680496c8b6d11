"""Maven's Surefire and Failsafe."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.failure import Failure, Standing, named, of_one_test, recovered
from flaketriage.extract.runners import surefire_results
from flaketriage.extract.stacks import jvm
from flaketriage.patterns import pattern

TRIGGERS = (
    "<<< FAILURE!",
    "<<< ERROR!",
    "] Flakes:",
    "Flaked tests:",
    "  Run 1: ",
    "] Errors: ",
    "] Failures: ",
    "Failed tests:",
    "Tests in error:",
)

_LEVEL = pattern(r"(?:[\d:.,]++ )?\[(?:ERROR|WARNING|INFO)\] ?")
_OLD_ID = pattern(r"(?P<method>.+)\((?P<class>(?:\w++\.)++[\w$]++)\)$")
_BARE_METHOD = pattern(r"[a-z]\w*+(?:$|[(\[{])")
_FIRST_RUN = pattern(r"  Run 1: ([\w.$]++)")
_ENDS = pattern(r"(?:[\d:.,]++ )?\[(?:ERROR|WARNING|INFO)\]|Running \S++$|Results ?:|Tests run: ")
_LONGEST_LIST = 5000  # lines


@dataclass
class _Memory:
    lists_failures: bool = False
    test_class: str = ""  # the latest in which a test failed
    told_in_full: bool = False  # the next list of failures only repeats what was said above it


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test's report, or a list under "Results"."""
    memory, text = cursor.step.memory(_Memory), without_level(hit.text)
    if text.startswith(("Flakes:", "Flaked tests:")):
        yield from _flakes(hit, cursor)
    elif text.startswith(surefire_results.HEADINGS):
        yield from _listed(hit, cursor)
    elif text != hit.text and (run := _FIRST_RUN.match(text)) and not memory.lists_failures:
        yield recovered(run[1], hit.number)  # `mvn -q` leaves out the heading of the flakes
    elif text.startswith("Tests run:"):
        memory.test_class = text.partition("- in ")[2].strip()
    elif "Time elapsed" in text:
        memory.told_in_full = True
        test = _test(text.partition(" Time elapsed")[0].removesuffix("--").strip())
        if memory.test_class and _BARE_METHOD.match(test):  # as Surefire 2 names a test of JUnit 5
            test = f"{memory.test_class}.{test}"
        lines = cursor.section(_EndOfTrace())
        for failure in of_one_test(jvm.parse_all(lines, test) or [stacks.plain(lines)]):
            yield failure.placed(hit.number + 1, test).under(hit.text)


def _flakes(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Each test's name, with its runs indented under it."""
    for line in map(without_level, cursor.section(search.holding("Tests run:"), limit=_LONGEST_LIST)):
        if search.is_unindented(line):
            yield named(_test(line), hit.number, line, Standing.RETRIED)
            yield recovered(_test(line), hit.number)


def _listed(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Without Maven's log level or its own heading, the list may be some other tool's."""
    if _LEVEL.match(unannotated(hit.text)):
        lines = cursor.section(_ends_list, limit=_LONGEST_LIST)
    elif "Results :" in cursor.behind(hit.number, 3):
        lines = cursor.section(search.starting("Tests run:", "Flaked tests:"), limit=_LONGEST_LIST)
    else:
        return
    memory = cursor.step.memory(_Memory)
    if not memory.told_in_full:
        yield from surefire_results.failures([without_level(line) for line in (hit.text, *lines)], hit.number)
    memory.lists_failures, memory.told_in_full = True, False


def _ends_list(line: str) -> bool:
    """A message of several lines goes on without a level."""
    return not line.startswith(("[ERROR]", "[INFO]", "\t")) or "Tests run:" in line


@dataclass
class _EndOfTrace:
    """A message can hold blank lines, and a stack cannot."""

    in_stack: bool = False

    def __call__(self, line: str) -> bool:
        if line.startswith(("\tat ", "Caused by: ")):
            self.in_stack = line[0] == "\t"
            return False
        return (self.in_stack and not line.strip()) or "<<< " in line or bool(_ENDS.match(line))


def without_level(line: str) -> str:
    """Return a line without the time and the log level that Maven puts before it."""
    line = unannotated(line)
    if level := _LEVEL.match(line):
        return line[level.end() :]
    return line


def _test(title: str) -> str:
    """Older versions write `adds(a.b.CartTest)` for `a.b.CartTest.adds`."""
    old = _OLD_ID.match(title[: search.LONGEST_MATCHED])
    if old and old["method"].startswith(f"{old['class']}."):
        return old["method"]
    if old and "." not in old["method"].partition("[")[0]:
        return f"{old['class']}.{old['method']}"
    return title.strip()
