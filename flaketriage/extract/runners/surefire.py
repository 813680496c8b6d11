"""Maven's Surefire and Failsafe."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import surefire_results
from flaketriage.extract.stacks import jvm
from flaketriage.model import testids
from flaketriage.patterns import pattern

TRIGGERS = (
    "<<< FAILURE!",
    "<<< ERROR!",
    "] Flakes:",
    "Flaked tests:",
    "Crashed tests:",
    "  Run 1: ",
    "] Errors: ",
    "] Failures: ",
    "Failed tests:",
    "Tests in error:",
)

_LEVEL = pattern(r"(?:[\d:.,]++ )?\[(?:ERROR|WARNING|INFO)\] ?")
_OLD_ID = pattern(r"(.+)\(((?:\w++\.)++[\w$]++)\)$")
_FIRST_RUN = pattern(r"  Run 1: ([\w.$]++)")
_ENDS = pattern(r"(?:[\d:.,]++ )?\[(?:ERROR|WARNING|INFO)\]|Running \S++$|Results ?:|Tests run: ")


@dataclass
class _Memory:
    lists_failures: bool = False
    told_in_full: bool = False  # the next list of failures only repeats what was said above it


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    text = _plain(hit.text)
    if text.startswith(("Flakes:", "Flaked tests:")):
        listed = map(_plain, cursor.section(lambda line: "Tests run:" in line, limit=5000))
        cursor.step.recovered |= {testids.key(_test(line)) for line in listed if line[:1].strip()}
    elif text.startswith(surefire_results.HEADINGS):
        yield from _listed(hit, cursor)
    elif text != hit.text and (run := _FIRST_RUN.match(text)) and not cursor.step.memory(_Memory).lists_failures:
        cursor.step.recovered.add(testids.key(run[1]))  # `mvn -q` leaves out the heading of the flakes
    elif text.startswith("Crashed tests:"):
        yield _crashed(hit, cursor)
    elif "Time elapsed" in text and not text.startswith("Tests run:"):
        test = _test(text.partition(" Time elapsed")[0].removesuffix("--").strip())
        lines = cursor.section(_EndOfTrace())
        cursor.step.memory(_Memory).told_in_full = True
        yield (jvm.parse(lines, test) or stacks.plain(lines)).placed(hit.number + 1, test).under(hit.text)


def _listed(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Without Maven's log level or its own heading, the list may be some other tool's."""
    has_level = _LEVEL.match(unannotated(hit.text))
    if not has_level and "Results :" not in cursor.behind(hit.number, 3):
        return
    memory = cursor.step.memory(_Memory)
    lines = cursor.section(_ends_list if has_level else _ends_old_list, limit=5000)
    if not memory.told_in_full:
        yield from surefire_results.failures([_plain(line) for line in (hit.text, *lines)], hit.number)
    memory.lists_failures, memory.told_in_full = True, False


def _ends_old_list(line: str) -> bool:
    return line.startswith(("Tests run:", "Flaked tests:"))


def _ends_list(line: str) -> bool:
    return not line.startswith(("[ERROR]", "[INFO]")) or "Tests run:" in line


class _EndOfTrace:
    def __init__(self) -> None:
        self.in_stack = False

    def __call__(self, line: str) -> bool:
        if line.startswith(("\tat ", "Caused by: ")):
            self.in_stack = line[0] == "\t"
            return False
        return (self.in_stack and not line.strip()) or "<<< " in line or bool(_ENDS.match(line))


def _plain(line: str) -> str:
    line = unannotated(line)
    return line[level.end() :] if (level := _LEVEL.match(line)) else line


def _test(title: str) -> str:
    old = _OLD_ID.match(title[:1000])
    if old and old[1].startswith(f"{old[2]}."):
        return old[1]
    return f"{old[2]}.{old[1]}" if old and "." not in old[1].partition("[")[0] else title.strip()


def _crashed(hit: Line, cursor: Cursor) -> Failure:
    before = cursor.behind(hit.number, 6)
    test = _plain(cursor.next_line()).strip()
    said = [line[:300] for line in (*before, hit.text, test) if "Command was" not in line and _plain(line).strip()]
    message = "The forked VM terminated without properly saying goodbye"
    return Failure(message, "\n".join(said), hit.number, test=test or None, category="crash")
