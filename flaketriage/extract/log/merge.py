"""One failure for each test and phase, however often a step's output mentions it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from flaketriage.extract.excerpt import stacked
from flaketriage.extract.failure import DIED, Failure, Standing
from flaketriage.model import testids

_OWNED = (Standing.FAILED, Standing.NAMED, Standing.RETRIED)


def merged(failures: Iterable[Failure], recovered: set[str]) -> list[Failure]:
    """What comes out is FAILED or RETRIED if a runner owned it, and keeps its standing otherwise."""
    by_test: dict[tuple[str, bool], list[Failure]] = defaultdict(list)
    result: list[Failure] = []
    for failure in _with_dumps_attached(list(failures)):
        if failure.test and failure.standing not in (Standing.RELATED, Standing.CRASH):
            by_test[testids.key(failure.test), failure.phase == "call"].append(failure)
        else:
            result.append(failure)
    for (key, _), mentions in by_test.items():
        result += _of_one_name(mentions, key in recovered)
    return sorted(_tidied(result), key=lambda failure: failure.line or 0)


def _tidied(failures: list[Failure]) -> Iterator[Failure]:
    """Related errors take their test's full id, and a retry is dropped that failed again under another id."""
    failed = [each for each in failures if each.test and each.standing is Standing.FAILED]
    full_ids = {testids.key(each.test or ""): each.test for each in failed}
    places = {(testids.function(each.test or ""), each.frame) for each in failed if each.frame}
    for each in failures:
        if each.test and each.standing is Standing.RELATED:
            yield each._replace(test=full_ids.get(testids.key(each.test), each.test))
        elif each.standing is not Standing.RETRIED or (testids.function(each.test or ""), each.frame) not in places:
            yield each


def _with_dumps_attached(failures: list[Failure]) -> list[Failure]:
    """A runner says which test's process died, and the dump that the process left says why."""
    dumps = [each for each in failures if each.standing is Standing.CRASH][:100]
    for index, failure in enumerate(failures):
        if dumps and failure.test and failure.standing is Standing.FAILED and DIED in failure.message:
            fitting = (each for each in dumps if testids.function(each.test or "") == testids.function(failure.test))
            if dump := next(fitting, dumps[0] if len(dumps) == 1 and dumps[0].phase != "exit" else None):
                dumps.remove(dump)
                shown = stacked(dump.excerpt, failure.excerpt)
                failures[index] = dump._replace(
                    test=failure.test, excerpt=shown, phase="call", standing=Standing.FAILED
                )
                failures[failures.index(dump)] = failure._replace(standing=Standing.NAMED)
    return failures


def _of_one_name(mentions: list[Failure], recovered: bool) -> list[Failure]:
    """Mentions of one test, or of namesakes in several files."""
    if not any(each.standing in _OWNED for each in mentions):
        return mentions
    final = [each for each in mentions if each.standing in (Standing.FAILED, Standing.NAMED)]
    standing = Standing.FAILED if final and not recovered else Standing.RETRIED
    owned = final or [each for each in mentions if each.standing is Standing.RETRIED]
    named = {each.test: each for each in sorted(owned, key=lambda each: bool(each.message)) if _is_name_only(each)}
    detailed = [each for each in owned if not _is_name_only(each)]
    detailed = detailed or [each for each in mentions if each.standing is Standing.LOOSE][-1:]
    kept: dict[object, Failure] = {}
    unused = list(named)
    for failure in detailed:
        test = _full_id(failure, unused, list(named))
        kept.setdefault((test, failure.phase, failure.error, failure.frame), failure._replace(test=test))
    return [each._replace(standing=standing) for each in (*kept.values(), *(named[test] for test in unused))]


def _is_name_only(failure: Failure) -> bool:
    return failure.standing is Standing.NAMED or (failure.standing is Standing.RETRIED and not failure.message)


def _full_id(failure: Failure, unused: list[str | None], known: list[str | None]) -> str | None:
    """The longest spelling of its id. Reports and summaries list namesakes in the same order."""
    test = failure.test or ""
    file = failure.test_file.rpartition("/")[2]
    for ids in (unused, known):
        fitting = [each for each in ids if each and testids.same_place(each, test)]
        if chosen := next((each for each in fitting if file and file in each), fitting[0] if fitting else None):
            if chosen in unused:
                unused.remove(chosen)
            return max(chosen, test, key=len)
    return f"{failure.test_file}::{test}" if failure.test_file and ".py" not in test else test
