"""A Python test that only noticed that another process went wrong."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import stacked
from flaketriage.extract.failure import Failure
from flaketriage.patterns import pattern

_ABOUT_A_CHILD = pattern(r"(?i)exit_?code|return_?code|exit (?:code|status)|CalledProcessError")
_PROCESS = pattern(r"Process name='([^']++)'")


def awaits_child(failure: Failure) -> bool:
    """Tell whether it only reports that another process went wrong."""
    if not failure.assertion:
        return (failure.error or "").endswith("CalledProcessError")
    if failure.frame and _ABOUT_A_CHILD.search(failure.frame.source):
        return True
    return bool(_ABOUT_A_CHILD.search(failure.message))


def awaited_process(failure: Failure) -> str:
    """Return multiprocessing's name for the child whose exit it complains of, if it shows one."""
    names: list[str] = _PROCESS.findall(failure.excerpt)
    if names and awaits_child(failure):
        return names[-1]
    return ""


def blame_child(failure: Failure, in_stderr: Sequence[Failure]) -> Failure:
    """Return the child's last traceback in the test's name, if the test only noticed its exit code."""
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
