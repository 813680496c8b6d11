"""The lines that `run` prints among its command's output.

A job's log must read back with its flakes as retried, so `extract/ci/systems.py` knows how each of these begins.
"""

from collections.abc import Mapping, Sequence

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.model.config import Mark
from flaketriage.model.findings import Finding
from flaketriage.render.foreign import one_line
from flaketriage.render.wording.findings import SHORT_ID
from flaketriage.words import counted, listed

LEFT_TESTS_OUT = "flaketriage: that left out some tests, so the whole command is run."


def retrying(status: int, failures: Sequence[Finding], retry: int, retries: int, *, is_whole: bool) -> str:
    """Say that an attempt has failed only with quarantined causes, and what is run next."""
    ids = _ids(failures)
    what = "the whole command"
    if not is_whole:
        what = counted(len({each.test for each in failures}), "test")
    return (
        f"flaketriage: status {status} came only from quarantined causes ({ids}). Retry {retry} of {retries}: {what}."
    )


def _ids(failures: Sequence[Finding]) -> str:
    return listed(sorted({each.fingerprint[:SHORT_ID] for each in failures}), most=8)


def never_passed(failures: Sequence[Finding], attempts: int) -> str:
    """Say that the retries are used up."""
    return f"quarantined or not, {_ids(failures)} must pass, and did not in {counted(attempts, 'attempt')}"


def rescued(retry: int, marks: Mapping[str, Mark]) -> str:
    """Say that the quarantined failures have passed, and when their quarantines end."""
    ends = [f"{key[:SHORT_ID]} until {times.day(mark.expires)}" for key, mark in sorted(marks.items())]
    return f"flaketriage: passed on retry {retry}, so the status is 0. Quarantined: {listed(ends, most=8)}."


def status_stands(status: int, doubt: str) -> str:
    """Say why the command's own status is left as it is."""
    return f"flaketriage: status {status} stands: {one_line(doubt).rstrip('.')}."


def warning(problem: str) -> str:
    """Say what would keep a failed command from being retried, though this one passed."""
    return f"flaketriage: status 0 stands, but nothing could have been retried: {one_line(problem)}"


def own_fault(error: Exception) -> str:
    """Word an error that came up while reading or retrying."""
    if isinstance(error, FlaketriageError):
        return str(error)
    return f"flaketriage itself went wrong ({type(error).__name__}: {error})"
