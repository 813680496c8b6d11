"""Statements that only make sense together: a test that died and its dump, a parent and its child, a try and the next.

Each step here takes all that the runners yielded, in log order, and follows one typed field of `Failure`.
"""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby

from flaketriage.extract.excerpt import stacked
from flaketriage.extract.failure import Failure, Standing, recovered
from flaketriage.extract.stacks import python_child
from flaketriage.model import testids
from flaketriage.words import counted

_MOST_DUMPS = 100  # each dead test looks through them all


def followed(failures: list[Failure]) -> list[Failure]:
    """Return the failures with what each says of the others applied."""
    failures = _with_tallies_checked(failures)
    failures = [each for each in failures if each.standing is not Standing.ALLOWED]
    failures = _with_summaries_settled(failures)
    failures = _without_parents(failures)
    failures = _with_earlier_tries_marked(failures)
    failures = _with_children_blamed(failures)
    failures = _with_cancellations_explained(failures)
    failures = _with_races_owned(failures)
    return _with_dumps_attached(failures)


def _with_tallies_checked(failures: list[Failure]) -> list[Failure]:
    """If more tests failed than were read, those that were read must not stand for them all."""
    tallies = {each.message: each for each in failures if each.standing is Standing.TALLY}  # some are printed twice
    if not tallies:
        return failures
    runs = groupby(failures, key=lambda each: each.standing is Standing.TALLY)
    read = sum(_count_failed(list(run)) for is_tally, run in runs if not is_tally)
    unread = sum(tally.failed_tests for tally in tallies.values()) - read
    rest = [each for each in failures if each.standing is not Standing.TALLY]
    shows_a_test = read or any(each.standing is Standing.ALLOWED for each in rest)
    if unread <= 0 or not shows_a_test:  # with none shown, the step's end looks for the cause
        return rest
    *_, last = tallies.values()
    message = f"The log does not show {counted(unread, 'failed test')} that the runner counted"
    return [*rest, last._replace(message=message, phase="step", standing=Standing.FAILED, category="unknown")]


def _count_failed(run: list[Failure]) -> int:
    """A test can be both reported and named, so only the longer of the two lists counts."""
    reports = [each for each in run if each.standing is Standing.FAILED and not each.is_further]
    names = {(each.test, each.phase) for each in run if each.standing is Standing.NAMED}
    parents = {testids.key(each.test or "") for each in run if each.standing is Standing.PARENT}
    return max(len(reports), len(names)) + len(parents)


def _with_summaries_settled(failures: list[Failure]) -> list[Failure]:
    """A package or a target fails when a test in it does, and is only news if none did."""
    result = list(failures)
    reported = sorted((each.line or 0, index) for index, each in enumerate(failures) if _is_report(each))
    explained: set[int] = set()
    for place, summary in enumerate(failures):
        if summary.sums_up is None:
            continue
        first, stop = (bisect_left(reported, (line, 0)) for line in (summary.sums_up.start, summary.sums_up.stop))
        for line, index in reported[first:stop]:
            explained.add(place)
            result[index] = failures[index]._replace(target=summary.target)
            if summary.standing is Standing.RETRIED and (test := failures[index].test):
                result.append(recovered(test, line)._replace(target=summary.target))
    targets = {failures[place].target for place in explained}
    return [each for place, each in enumerate(result) if place not in explained and not _only_names(each, targets)]


def _is_report(failure: Failure) -> bool:
    return failure.sums_up is None and failure.standing in (Standing.FAILED, Standing.NAMED)


def _only_names(failure: Failure, targets: set[str]) -> bool:
    return failure.standing is Standing.NAMED and failure.test in targets


def _without_parents(failures: list[Failure]) -> list[Failure]:
    """A test that only failed along with its subtests is no failure of its own."""
    parents = {testids.key(each.test or "") for each in failures if each.standing is Standing.PARENT}
    if not parents:
        return failures
    only_a_name = (Standing.PARENT, Standing.NAMED)
    return [
        each for each in failures if each.standing not in only_a_name or testids.key(each.test or "") not in parents
    ]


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


def _with_cancellations_explained(failures: list[Failure]) -> list[Failure]:
    """A suite whose hook fails cancels its tests, which then only share its failure."""
    result = list(failures)
    cancelled: list[int] = []
    for index, failure in enumerate(failures):
        if failure.was_cancelled:
            cancelled.append(index)
            continue
        if failure.shared:
            for each in cancelled:
                result[each] = failure._replace(test=failures[each].test)
        cancelled = []
    return result


def _with_races_owned(failures: list[Failure]) -> list[Failure]:
    """One race report fails every test that was running. It stands in the output of one, or of none."""
    reports = [index for index, each in enumerate(failures) if _is_race(each) and not each.lacks_report]
    result = list(failures)
    for index, notice in enumerate(failures):
        if reports and _is_race(notice) and notice.lacks_report:
            nearest = reports[max(bisect_left(reports, index) - 1, 0)]  # the one before it, if there is one
            result[index] = failures[nearest]._replace(test=notice.test, phase="call")
            if not result[nearest].test:
                result[nearest] = result[index]
    return result


def _is_race(failure: Failure) -> bool:
    return failure.category == "race" and failure.shared


def _with_dumps_attached(failures: list[Failure]) -> list[Failure]:
    """A runner says that one of its processes died, and the dump that the process left says why."""
    crashes = [index for index, each in enumerate(failures) if each.standing is Standing.CRASH]
    dumps = {index: failures[index] for index in crashes[:_MOST_DUMPS]}
    result = dict(enumerate(failures))
    attached: dict[tuple[str | None, str], Failure] = {}  # a runner may report one death again
    for index, dead in enumerate(failures):
        if not (dead.lacks_report and dead.category == "crash"):
            continue
        death = dead.test, dead.message
        if death not in attached and (place := _dump_of(dead, dumps)) is not None:
            attached[death] = _explained(dead, dumps.pop(place))
            del result[place]
        result[index] = attached.get(death, dead)
    return list(result.values())


def _dump_of(dead: Failure, dumps: dict[int, Failure]) -> int | None:
    """The dump that names its test; else the only one, unless that came after the tests."""
    if dead.error == "SIGKILL":  # that leaves none
        return None
    if dead.error:  # the runner knows the signal, so a shell's word for it adds nothing
        dumps = {index: dump for index, dump in dumps.items() if dump.frame or dump.identity != ""}
    for index, dump in dumps.items():
        if dead.test and dump.test and testids.function(dump.test) == testids.function(dead.test):
            return index
    for index, dump in dumps.items():
        if _is_within(dump, dead) or (len(dumps) == 1 and dump.phase != "exit"):
            return index
    return None


def _is_within(dump: Failure, dead: Failure) -> bool:
    """The runner may know only the module or the class, and the dump the very test."""
    return bool(dead.test and dump.test and f"{dead.test}." in dump.test)


def _explained(dead: Failure, dump: Failure) -> Failure:
    if dead.test and not _is_within(dump, dead):
        dump = dump._replace(test=dead.test, phase=dead.phase)
    shown = stacked(dump.excerpt, dead.excerpt)
    return dump._replace(excerpt=shown, standing=Standing.FAILED, shared=dead.shared or dump.shared)
