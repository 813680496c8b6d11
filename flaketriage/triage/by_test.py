"""The causes of a window turned round, for people who think in tests."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from flaketriage.triage import opportunities
from flaketriage.triage.causes import Cause, Scope
from flaketriage.triage.sightings import Sighting


@dataclass
class FailingTest:
    """One test, and the runs in which it failed."""

    name: str
    flaky: set[int] = field(default_factory=set)  # runs, in which a recurring or one-off cause failed it
    other: set[int] = field(default_factory=set)
    causes: dict[str, Cause] = field(default_factory=dict)  # by fingerprint, in rank order
    opportunities: int | None = None


def failing_tests(causes: Sequence[Cause], scope: Scope) -> list[FailingTest]:
    """Return each test that these causes failed, the one with the most flaky runs first."""
    tests: dict[str, FailingTest] = {}
    sightings: dict[str, list[Sighting]] = defaultdict(list)
    for cause in causes:
        for sighting in cause.seen:
            for name in _tests_failed_in(sighting):
                _count(tests.setdefault(name, FailingTest(name)), cause, sighting)
                sightings[name].append(sighting)
    for test in tests.values():
        test.opportunities = _opportunities(list(test.causes.values()), sightings[test.name], scope)
    return sorted(tests.values(), key=lambda test: (-len(test.flaky), -len(test.other), test.name))


def _tests_failed_in(sighting: Sighting) -> set[str]:
    return {each.test for each in sighting.occurrences if each.test and each.role in ("cause", "retried")}


def _count(test: FailingTest, cause: Cause, sighting: Sighting) -> None:
    test.causes[cause.fingerprint] = cause
    if cause.judgement.verdict.kind == "flake":
        test.flaky.add(sighting.index)
    else:
        test.other.add(sighting.index)


def _opportunities(causes: Sequence[Cause], sightings: Sequence[Sighting], scope: Scope) -> int | None:
    """Count the runs that got as far as the test, as for one cause that had hit the test's runs."""
    if any(cause.opportunities is None for cause in causes):
        return None
    record = causes[0].record.only(sightings)
    chances = scope.narrowed(opportunities.find(record))
    span = record.timeline.span(scope.window)
    return chances.reached.count(span.start, span.stop)
