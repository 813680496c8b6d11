"""One failure for each test and phase, however often a step's output mentions it.

Runners only state what they see. Whatever one statement means for another is decided here, from their typed fields.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import links
from flaketriage.model import testids

_FINAL = (Standing.FAILED, Standing.NAMED)
_NO_VERDICT = (Standing.RELATED, Standing.CRASH)


class _Name(NamedTuple):
    """What the mentions of one test, or of namesakes in several files, have in common."""

    key: str
    target: str
    in_call: bool  # a summary line does not tell the other phases apart
    passed_later: bool


def merged(failures: Iterable[Failure]) -> list[Failure]:
    """Return a step's failures in log order: FAILED or RETRIED if a runner owned one, and as it stood otherwise."""
    by_name: dict[_Name, list[Failure]] = defaultdict(list)
    result: list[Failure] = []
    for failure, passed_later in _with_later_passes(links.followed(list(failures))):
        if failure.test and failure.standing not in _NO_VERDICT:
            name = _Name(testids.key(failure.test), failure.target, failure.phase == "call", passed_later)
            by_name[name].append(failure)
        else:
            result.append(failure)
    for name, mentions in by_name.items():
        result += _of_one_name(mentions, passed=name.passed_later)
    return sorted(map(_with_target, _tidied(result)), key=lambda failure: failure.line or 0)


def _with_later_passes(failures: list[Failure]) -> list[tuple[Failure, bool]]:
    """Pair each failure with whether its test passed afterwards. A namesake's pass, or an earlier one, is none."""
    last_passes: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)  # by key and target, then by id
    for index, each in enumerate(failures):
        if each.test and each.standing is Standing.RECOVERED:
            last_passes[testids.key(each.test), each.target][each.test] = index
    if not last_passes:
        return [(each, False) for each in failures if each.standing is not Standing.RECOVERED]
    ids = {name: testids.Index(passes) for name, passes in last_passes.items()}

    def passed_after(index: int, failure: Failure) -> bool:
        if not failure.test or (name := (testids.key(failure.test), failure.target)) not in ids:
            return False
        return any(last_passes[name][test] > index for test in ids[name].spellings(failure.test))

    remaining = [(index, each) for index, each in enumerate(failures) if each.standing is not Standing.RECOVERED]
    return [(each, passed_after(index, each)) for index, each in remaining]


def _of_one_name(mentions: list[Failure], *, passed: bool) -> list[Failure]:
    """Merge the mentions of one test, or of namesakes in several files."""
    final = [each for each in mentions if each.standing in _FINAL]
    standing, owned = Standing.FAILED, final
    if passed or not final:
        standing, owned = Standing.RETRIED, [each for each in mentions if each.standing is not Standing.LOOSE]
    if not owned:
        return mentions
    reports = [each for each in owned if not _is_name_only(each)]
    if not reports:  # what the test printed has to do
        printed = [each for each in mentions if each.standing is Standing.LOOSE]
        reports = [each for each in printed if each.precedes_verdict] or printed[-1:]
    names = _Names(each for each in owned if _is_name_only(each))
    distinct: dict[Hashable, Failure] = {}
    for report in reports:
        test = names.full_id(report)
        distinct.setdefault((test, _what_failed(report)), report._replace(test=test, standing=standing))
    return [*distinct.values(), *(each._replace(standing=standing) for each in names.without_report())]


def _what_failed(report: Failure) -> Hashable:
    """A test can fail in several ways, so only the same words from the same place repeat a report."""
    return report.phase, report.error, report.frame, report.message


def _is_name_only(failure: Failure) -> bool:
    return failure.standing is Standing.NAMED or (failure.standing is Standing.RETRIED and not failure.message)


class _Names:
    """The ids that progress and summary lines give. They are often longer than the one above a report."""

    def __init__(self, mentions: Iterable[Failure]) -> None:
        fullest_last = sorted(mentions, key=lambda each: bool(each.message))
        self._unreported: dict[str, list[Failure]] = defaultdict(list)
        for each in fullest_last:
            self._unreported[each.test or ""].append(each)
        self._all = testids.Index(self._unreported)
        self._waiting: dict[tuple[str, str], deque[str]] = {}

    def full_id(self, report: Failure) -> str:
        """Return the longest spelling of a report's id. Reports and summaries list namesakes in the same order."""
        test = report.test or ""
        file = report.test_file.rpartition("/")[2]
        if listed := self._take(test, file) or self._take(test, ""):
            return max(listed, test, key=len)
        if spellings := self._all.spellings(test, file) or self._all.spellings(test):
            return max(spellings[0], test, key=len)
        if report.test_file and ".py" not in test:
            return f"{report.test_file}::{test}"
        return test

    def _take(self, test: str, file: str) -> str | None:
        if (test, file) not in self._waiting:
            self._waiting[test, file] = deque(self._all.spellings(test, file))
        waiting = self._waiting[test, file]
        while waiting:
            listed = waiting.popleft()
            if self._unreported.pop(listed, None):
                return listed
        return None

    def without_report(self) -> Iterator[Failure]:
        """Yield the mentions of those tests that no report was about. Two runs can fail one id in different ways."""
        for mentions in self._unreported.values():
            raised = {(each.error, each.message): each for each in mentions if each.error}
            yield from raised.values() or mentions[-1:]


def _tidied(failures: list[Failure]) -> Iterator[Failure]:
    """Give related errors their test's full id, and drop the earlier tries of a test that failed for good."""
    failed = [each for each in failures if each.test and each.standing is Standing.FAILED]
    full_ids = {testids.key(each.test or ""): each.test for each in failed}
    for each in failures:
        if each.test and each.standing is Standing.RELATED:
            yield each._replace(test=full_ids.get(testids.key(each.test), each.test))
        elif each.standing is not Standing.RETRIED:
            yield each
    if retried := [each for each in failures if each.standing is Standing.RETRIED]:
        yield from _without_earlier_tries(retried, failed)


def _without_earlier_tries(retried: list[Failure], failed: list[Failure]) -> Iterator[Failure]:
    """A runner can spell a test's id in one way when it tries again, and in another when it gives up."""
    ids = testids.Index(each.test or "" for each in failed)
    places = {_place(each) for each in failed if each.frame}
    for each in retried:
        is_bare_name_of_failed = not each.message and ids.spellings(each.test or "")
        if not is_bare_name_of_failed and _place(each) not in places:
            yield each


def _place(failure: Failure) -> Hashable:
    test = failure.test or ""
    return failure.target, testids.project(test), testids.function(test), failure.frame


def _with_target(failure: Failure) -> Failure:
    """Name the target before the test, since that is what a person runs again."""
    if failure.target and failure.test != failure.target:
        return failure._replace(test=f"{failure.target} {failure.test or ''}".rstrip())
    return failure
