"""The failure of a process that died."""

from flaketriage.extract.cursor.progress import SuiteProgress
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import exits


def death(report: Failure, process: str, status: str) -> Failure:
    """Return a runner's report that a process is gone, known by what kind it was and how it ended."""
    died = report._replace(category="crash", assertion=False, frame=None, lacks_report=True)
    if signal := exits.of_exit(status):
        return died._replace(error=signal, identity=process)
    return died._replace(error=None, identity=f"{process} exited with {status}")


def crash(signal: str | None, message: str, shown: str, line: int | None, progress: SuiteProgress) -> Failure:
    """Return the death of a process, at this point in its tests."""
    return Failure(
        message=message,
        excerpt=shown,
        line=line,
        error=signal,
        test=progress.test,
        phase=progress.phase,
        standing=Standing.CRASH,
        category="crash",
        identity="" if signal else None,  # each shell words a signal in its own way
    )
