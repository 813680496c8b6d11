"""`cargo test`.

Cargo stops after the first test program that fails, so selecting the failed tests would leave the later programs unrun.
The retry skips what has passed instead.
"""

from flaketriage.local.retry.attempt import Attempt
from flaketriage.local.retry.narrowing.retry import Retry, Wanted
from flaketriage.local.retry.results import ending_in
from flaketriage.patterns import pattern

TESTS_FAILED = 101

_FILTERED = pattern(r"test result: .* (\d++) filtered out")
_NAME = pattern(r"\w[\w:]*+")  # not a doctest's


def narrowed(wanted: Wanted) -> Retry | None:
    """Skip by exact name the tests that passed. That would change the meaning of a filter of the user's own."""
    if (
        wanted.first.status != TESTS_FAILED
        or _filtered_out(wanted.first)
        or not all(map(_NAME.fullmatch, wanted.tests))
    ):
        return None
    endings = filter(None, map(ending_in, wanted.first.lines()))
    passed = [each.test for each in endings if each.passed and _NAME.fullmatch(each.test)]
    if not passed or set(passed) & set(wanted.tests):
        return None
    command = list(wanted.command)
    if "--" not in command:
        command.append("--")
    command += ["--exact", *(f"--skip={name}" for name in dict.fromkeys(passed))]
    # A test in a later program can be named like one that passed.
    return Retry(command, left_tests_out=lambda retry: _filtered_out(retry) > len(passed))


def _filtered_out(attempt: Attempt) -> int:
    return sum(int(found[1]) for found in map(_FILTERED.match, attempt.lines()) if found)
