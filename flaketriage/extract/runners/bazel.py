"""`bazel test`. What a target printed is left to the runner inside it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.failure import Failure, Standing, named, recovered
from flaketriage.extract.runners import programs
from flaketriage.extract.stacks import exits
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_NOTICES = ("FAIL: ", "FAILED: ", "TIMEOUT: ", "FLAKY: ")
TRIGGERS = (
    *(notice + start for notice in _NOTICES for start in ("//", "@")),
    *(" FAILED in ", " TIMEOUT in ", " FLAKY, failed in ", " FAILED TO BUILD", "= Test output for "),
)

_TARGET = r"(?P<target>@*+[\w.~+-]*+//[^\s:]*+:[^\s:]++)"
_NOTICE = pattern(rf"(?P<outcome>FAIL|FAILED|TIMEOUT|FLAKY): {_TARGET} (?:\((?P<how>Exit \d++|[A-Z][\w ]++)\) \(see)?")
_SUMMARY = pattern(rf"{_TARGET} ++(?:\([^)]*+\) )?(?P<outcome>FAILED|TIMEOUT|FLAKY)(?:, failed)? in \d")
_UNBUILT = pattern(rf"{_TARGET} ++FAILED TO BUILD")
_OUTPUT = pattern(rf"={{20}} Test output for {_TARGET}")
_ENDS_OUTPUT = pattern(r"={80}$|={20} Test output for ")
_LONGEST_OUTPUT = 20_000  # lines


@dataclass
class _Memory:
    """A target's output comes before the summary that says whether it passed in the end."""

    a_test_failed: bool = False
    unbuilt: list[Failure] = field(default_factory=list)
    outputs: dict[str, list[Failure]] = field(default_factory=lambda: defaultdict(list))


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the notice of a failed try, the output of one, or a target's line in the summary."""
    memory, text = cursor.step.memory(_Memory), hit.text[: search.LONGEST_MATCHED]
    if notice := _NOTICE.match(text):
        yield from _verdict(hit, notice["target"], notice["outcome"], notice["how"] or "")
    elif output := _OUTPUT.match(text):
        memory.outputs[output["target"]].append(_in_output(hit, output["target"], cursor))
    elif summary := _SUMMARY.match(text):
        memory.a_test_failed |= summary["outcome"] != "FLAKY"
        yield from _summed_up(hit, summary["target"], summary["outcome"], memory)
    elif unbuilt := _UNBUILT.match(text):
        failure = named(unbuilt["target"], hit.number, text, Standing.FAILED, "collect")
        memory.unbuilt.append(failure._replace(message=" ".join(text.split()), category="build"))
    if memory.a_test_failed:  # by itself, a failed build is left to the compiler's own words
        yield from memory.unbuilt
        memory.unbuilt = []


def _summed_up(hit: Line, target: str, outcome: str, memory: _Memory) -> Iterator[Failure]:
    for failure in memory.outputs.pop(target, []):
        if outcome == "FLAKY":
            yield failure._replace(standing=Standing.RETRIED).under(hit.text)
        elif outcome == "FAILED":
            yield failure.under(hit.text)
    yield from _verdict(hit, target, outcome, how="")


def _verdict(hit: Line, target: str, outcome: str, how: str) -> Iterator[Failure]:
    """One line about a target. Since version 8 it may say how the process ended."""
    said = " ".join(hit.text.partition(" (see ")[0].split())
    verdict = named(target, hit.number, hit.text)._replace(message=said, identity="", target=target)
    status = how.removeprefix("Exit ")
    if outcome == "TIMEOUT" and hit.text.startswith(target):
        yield verdict._replace(standing=Standing.FAILED).as_time_limit()
    elif exits.of_exit(status):
        yield signals.death(verdict, "test", status)._replace(standing=Standing.FAILED)
    else:
        yield verdict
    if outcome == "FLAKY":
        yield recovered(target, hit.number)._replace(target=target)


def _in_output(hit: Line, target: str, cursor: Cursor) -> Failure:
    """Why one try failed, in case no runner reports a test in its output."""
    lines = list(takewhile(lambda line: not _ENDS_OUTPUT.match(line), islice(cursor.ahead(), _LONGEST_OUTPUT)))
    if known := stacks.recognise(lines):
        failure = known[0].placed(hit.number + 1, target)
    elif clues.most_telling(lines[-programs.TELLING_END :]) is not None:
        failure = programs.last_words(lines, target).shifted(hit.number + 1)
    else:
        failure = named(target, hit.number, hit.text)
    return failure._replace(sums_up=range(hit.number, hit.number + len(lines) + 1), target=target)
