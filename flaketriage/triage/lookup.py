"""Finding causes by what a person remembers of them."""

from collections.abc import Callable, Sequence

from flaketriage.errors import FlaketriageError
from flaketriage.triage import rules
from flaketriage.triage.rules import Subject
from flaketriage.words import listed

SHORTEST_PREFIX = 4


def find(subjects: Sequence[Subject], wanted: str) -> list[Subject]:
    """By the first of these that finds any: the start of an id, the error's name, a test, the message."""
    lowered = wanted.casefold()
    by_id = [each for each in subjects if any(member.startswith(lowered) for member in each.members)]
    if by_id and len(wanted) >= SHORTEST_PREFIX:
        return [only(by_id, wanted)]
    ways: list[Callable[[Subject], bool]] = [
        lambda each: f".{each.example.error}".casefold().endswith(f".{lowered}") and bool(each.example.error),
        lambda each: any(test.partition("[")[0].endswith(wanted) or test == wanted for test in _tests(each)),
        lambda each: any(rules.matches(wanted, test) for test in _tests(each)),
        lambda each: rules.matches(wanted, f"{each.name} {each.example.error or ''}: {each.example.message}"),
    ]
    return next(filter(None, (list(filter(way, subjects)) for way in ways)), []) if wanted.strip() else []


def only(subjects: Sequence[Subject], wanted: str) -> Subject:
    if len(subjects) > 1:
        ids = listed([each.fingerprint for each in subjects], most=6)
        raise FlaketriageError(f"{wanted!r} fits {len(subjects)} causes: {ids}. Give one of these ids.")
    return subjects[0]


def _tests(subject: Subject) -> set[str]:
    return {hit.test for hit in subject.hits if hit.test}
