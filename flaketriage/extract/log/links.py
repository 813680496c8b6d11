"""Statements that only make sense together: a test that died and its dump, a parent and its child, a try and the next.

Each step here takes all that the runners yielded, in log order, and follows one typed field of `Failure`.
"""

from bisect import bisect_left
from collections import defaultdict

from flaketriage.extract.excerpt import stacked
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import python_child
from flaketriage.model import testids

_MOST_DUMPS = 100  # each dead test looks through them all


def followed(failures: list[Failure]) -> list[Failure]:
    """Return the failures with what each says of the others applied."""
    failures = _without_explained_summaries(failures)
    failures = _without_parents(failures)
    failures = _with_earlier_tries_marked(failures)
    failures = _with_children_blamed(failures)
    failures = _with_races_owned(failures)
    return _with_dumps_attached(failures)


def _without_explained_summaries(failures: list[Failure]) -> list[Failure]:
    """A package or a target fails when a test in it does, and is only news if none did."""
    lines = sorted(each.line or 0 for each in failures if each.sums_up is None)

    def is_explained(span: range) -> bool:
        return bisect_left(lines, span.start) < bisect_left(lines, span.stop)

    return [each for each in failures if each.sums_up is None or not is_explained(each.sums_up)]


def _without_parents(failures: list[Failure]) -> list[Failure]:
    parents = {each.test for each in failures if each.standing is Standing.PARENT}
    only_a_name = (Standing.PARENT, Standing.NAMED)
    return [each for each in failures if each.test not in parents or each.standing not in only_a_name]


def _with_earlier_tries_marked(failures: list[Failure]) -> list[Failure]:
    """What is run again counts as retried. It is reported anew if it fails again."""
    again: dict[str, set[str | None]] = defaultdict(set)  # test names by module; None stands for all
    result = []
    for failure in reversed(failures):
        if failure.standing is Standing.RUN_AGAIN:
            again[failure.test_file].add(failure.test)
        elif again and failure.standing is Standing.FAILED and _is_among(failure.test or "", again):
            result.append(failure._replace(standing=Standing.RETRIED))
        else:
            result.append(failure)
    return result[::-1]


def _is_among(test: str, by_module: dict[str, set[str | None]]) -> bool:
    names = {None, testids.function(test)}
    return any(names & by_module[part] for part in test.split(".") if part in by_module)


def _with_children_blamed(failures: list[Failure]) -> list[Failure]:
    """A test notices that a child process failed, and the child printed why, straight to the log."""
    printed: dict[str, Failure] = {}
    result = []
    for failure in failures:
        if failure.process and failure.standing is Standing.LOOSE:
            printed[failure.process] = failure
        elif failure.process in printed:
            failure = python_child.blame_child(failure, [printed[failure.process]])
        result.append(failure)
    return result


def _with_races_owned(failures: list[Failure]) -> list[Failure]:
    """A race report may name no test. The verdict that follows it does."""
    result: list[Failure] = []
    for failure in failures:
        says_race = failure.lacks_report and failure.category == "race"
        if says_race and result and result[-1].category == "race" and not result[-1].test:
            result[-1] = result[-1]._replace(test=failure.test, phase="call")
        result.append(failure)
    return result


def _with_dumps_attached(failures: list[Failure]) -> list[Failure]:
    """A runner says which test's process died, and the dump that the process left says why."""
    result = list(failures)
    crashes = [index for index, each in enumerate(failures) if each.standing is Standing.CRASH]
    dumps = {index: failures[index] for index in crashes[:_MOST_DUMPS]}
    for index, dead in enumerate(failures):
        if not (dead.lacks_report and dead.category == "crash" and dead.test):
            continue
        place = _dump_of(dead.test, dumps)
        if place is not None:
            dump = dumps.pop(place)
            shown = stacked(dump.excerpt, dead.excerpt)
            result[index] = dump._replace(test=dead.test, excerpt=shown, phase="call", standing=Standing.FAILED)
            result[place] = dead._replace(standing=Standing.NAMED)
    return result


def _dump_of(test: str, dumps: dict[int, Failure]) -> int | None:
    """The dump that names this test; else the only one, unless that came after the tests."""
    for index, dump in dumps.items():
        if testids.function(dump.test or "") == testids.function(test):
            return index
    for index, dump in dumps.items():
        if len(dumps) == 1 and dump.phase != "exit":
            return index
    return None
