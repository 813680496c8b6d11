"""What `check` answers."""

from collections.abc import Sequence

from flaketriage.render.grouping import grouped
from flaketriage.triage.blame import Blamed, Checked
from flaketriage.words import counted

# The most pressing first.
_ANSWERS = {
    "yours": "Yours: this change caused {}.",
    "unknown": "A person is needed: {} cannot be put down to a known flake.",
    "inherited": "Inherited: {} came from a broken trunk, not from this change.",
    "flake": "Not your fault: {} from a known flake, the network or the runner.",
}


def answer(results: Sequence[Checked]) -> str:
    """Return the one sentence that says whose fault these runs are."""
    failures = [each for result in results for each in result.failures]
    blames = {each.blame for each in failures}
    if any(not result.run.conclusion for result in results):
        return "Not finished: check again when it is."
    if all(result.passed for result in results):
        return "Passed."
    silent = [result.run.conclusion for result in results if not result.passed and not result.failures]
    if silent and blames <= {"flake"}:
        return f"A person is needed: a run ended as {silent[0]}, with no failure to judge."
    worst = next(blame for blame in _ANSWERS if blame in blames)
    count = len({each.finding.fingerprint for each in failures if each.blame == worst})
    return _ANSWERS[worst].format(counted(count, "failure"))


def worst_first(failures: Sequence[Blamed]) -> list[list[Blamed]]:
    """Group the failures by cause and blame, with those that need a person first."""
    ordered = sorted(failures, key=lambda each: list(_ANSWERS).index(each.blame))
    return grouped(ordered, lambda each: (each.finding.fingerprint, each.blame))
