"""Finding causes by what a person remembers of them."""

from collections.abc import Sequence

from flaketriage.errors import FlaketriageError
from flaketriage.triage import rules
from flaketriage.triage.rules import StoredCause
from flaketriage.words import listed

SHORTEST_PREFIX = 4


def find(causes: Sequence[StoredCause], wanted: str) -> list[StoredCause]:
    """Return the causes found by the first of these that finds any: the start of an id, an error, a test, a message."""
    by_id = [each for each in causes if _has_id(each, wanted)]
    if by_id and len(wanted) >= SHORTEST_PREFIX:
        return [only(by_id, wanted)]
    if not wanted.strip():
        return []
    for fits in (_has_error, _has_test, _has_test_like, _has_message):
        if found := [each for each in causes if fits(each, wanted)]:
            return found
    return []


def only(causes: Sequence[StoredCause], wanted: str) -> StoredCause:
    """Return the one cause that was found, or refuse to choose among several."""
    if len(causes) > 1:
        ids = listed([each.fingerprint for each in causes], most=6)
        raise FlaketriageError(f"{wanted!r} fits {len(causes)} causes: {ids}. Give one of these ids.")
    return causes[0]


def _has_id(cause: StoredCause, wanted: str) -> bool:
    return any(each.startswith(wanted.casefold()) for each in cause.ids)


def _has_error(cause: StoredCause, wanted: str) -> bool:
    return bool(cause.example.error) and f".{cause.example.error}".casefold().endswith(f".{wanted.casefold()}")


def _has_test(cause: StoredCause, wanted: str) -> bool:
    return any(test == wanted or test.partition("[")[0].endswith(wanted) for test in _tests(cause))


def _has_test_like(cause: StoredCause, wanted: str) -> bool:
    return any(rules.matches(wanted, test) for test in _tests(cause))


def _has_message(cause: StoredCause, wanted: str) -> bool:
    return rules.matches(wanted, f"{cause.name} {cause.example.error or ''}: {cause.example.message}")


def _tests(cause: StoredCause) -> set[str]:
    return {each.test for each in cause.occurrences if each.test}
