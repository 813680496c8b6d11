"""A Python test's failure together with its captured output."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import stacked
from flaketriage.extract.failure import Failure
from flaketriage.patterns import pattern

_ABOUT_A_CHILD = pattern(r"(?i)exit_?code|return_?code|exit (?:code|status)|CalledProcessError")
MOST_TRACEBACKS = 20


def awaits_child(failure: Failure) -> bool:
    """Whether it only reports that another process went wrong."""
    if not failure.assertion:
        return (failure.error or "").endswith("CalledProcessError")
    return bool(_ABOUT_A_CHILD.search(f"{failure.message} {failure.frame.source if failure.frame else ''}"))


def blame_child(failure: Failure, in_stderr: Sequence[Failure]) -> Failure:
    """The child's last traceback, if the test only noticed its exit code."""
    if not in_stderr or not awaits_child(failure):
        return failure
    child = in_stderr[-1]
    return child._replace(
        excerpt=stacked(failure.excerpt, child.excerpt),
        test=failure.test,
        test_file=failure.test_file,
        phase=failure.phase,
        standing=failure.standing,
    )
