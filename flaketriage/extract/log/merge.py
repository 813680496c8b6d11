"""One failure for each test and phase, however often a step's output mentions it.

Runners only state what they see. Whatever one statement means for another is decided here, from their typed fields.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import links
from flaketriage.model import testids

_FINAL = (Standing.FAILED, Standing.NAMED)


def merged(failures: Iterable[Failure], recovered: Iterable[str] = ()) -> list[Failure]:
    """Return a step's failures in log order: FAILED or RETRIED if a runner owned one, and as it stood otherwise."""
    passed = set(recovered)
    by_test: dict[tuple[str, bool], list[Failure]] = defaultdict(list)
    result: list[Failure] = []
    for failure in links.followed(list(failures)):
        if failure.standing is Standing.RECOVERED:
            passed.add(testids.key(failure.test or ""))
        elif failure.test and failure.standing not in (Standing.RELATED, Standing.CRASH):
            by_test[testids.key(failure.test), failure.phase == "call"].append(failure)
        else:
            result.append(failure)
    for (key, _), mentions in by_test.items():
        result += _of_one_name(mentions, passed=key in passed)
    return sorted(_tidied(result), key=lambda failure: failure.line or 0)


def _of_one_name(mentions: list[Failure], *, passed: bool) -> list[Failure]:
    """Merge the mentions of one test, or of namesakes in several files."""
    final = [each for each in mentions if each.standing in _FINAL]
    owned = final or [each for each in mentions if each.standing is Standing.RETRIED]
    if not owned:
        return mentions
    reports = [each for each in owned if not _is_name_only(each)]
    if not reports:  # the last stack trace that the test printed has to do
        reports = [each for each in mentions if each.standing is Standing.LOOSE][-1:]
    names = _Names(each for each in owned if _is_name_only(each))
    distinct: dict[object, Failure] = {}
    for report in reports:
        test = names.full_id(report)
        distinct.setdefault((test, report.phase, report.error, report.frame), report._replace(test=test))
    standing = Standing.FAILED
    if passed or not final:
        standing = Standing.RETRIED
    return [each._replace(standing=standing) for each in (*distinct.values(), *names.without_report())]


def _is_name_only(failure: Failure) -> bool:
    return failure.standing is Standing.NAMED or (failure.standing is Standing.RETRIED and not failure.message)


class _Names:
    """The ids that progress and summary lines give. They are often longer than the one above a report."""

    def __init__(self, mentions: Iterable[Failure]) -> None:
        fullest_last = sorted(mentions, key=lambda each: bool(each.message))
        self._unreported = {each.test or "": each for each in fullest_last}
        self._all = testids.Index(self._unreported)
        self._waiting: dict[tuple[str, str], deque[str]] = {}

    def full_id(self, report: Failure) -> str:
        """Return the longest spelling of a report's id. Reports and summaries list namesakes in the same order."""
        test = report.test or ""
        file = report.test_file.rpartition("/")[2]
        listed = self._take(test, file) or self._take(test, "")
        spellings = self._all.spellings(test, file) or self._all.spellings(test)
        if listed or spellings:
            return max(listed or spellings[0], test, key=len)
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

    def without_report(self) -> Iterable[Failure]:
        """Return the mentions of those tests that no report was about."""
        return self._unreported.values()


def _tidied(failures: list[Failure]) -> Iterator[Failure]:
    """Give related errors their test's full id, and drop a retry that failed again under another id."""
    failed = [each for each in failures if each.test and each.standing is Standing.FAILED]
    full_ids = {testids.key(each.test or ""): each.test for each in failed}
    places = {(testids.function(each.test or ""), each.frame) for each in failed if each.frame}
    for each in failures:
        if each.test and each.standing is Standing.RELATED:
            yield each._replace(test=full_ids.get(testids.key(each.test), each.test))
        elif each.standing is not Standing.RETRIED or (testids.function(each.test or ""), each.frame) not in places:
            yield each
