"""What a job's annotations say, which is all there is when its log is gone."""

from collections.abc import Sequence

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.systems import Event
from flaketriage.extract.cursor import signals
from flaketriage.extract.cursor.progress import Progress
from flaketriage.extract.failure import Failure
from flaketriage.extract.lines.redact import redact
from flaketriage.extract.symptoms import clues

_TIME_LIMIT = "exceeded the maximum execution time"
_NO_RUNNER = ("was not acquired by Runner", "lost communication with the server")


def is_own_fault(messages: Sequence[str]) -> bool:
    """GitHub ends a job that hangs as `cancelled`, like one stopped by fail-fast, a newer push or a person."""
    return any(words in message for message in messages for words in (_TIME_LIMIT, *_NO_RUNNER))


def cause(messages: Sequence[str]) -> Failure | None:
    said = [redact(message).strip() for message in messages]
    marks = [markers.read(f"##[error]{message}") for message in said]
    telling = [
        text
        for text, mark in zip(said, marks, strict=True)
        if text and mark and mark.event in (Event.ERROR_SHOWN, Event.STOPPED)
    ]
    if telling:
        best = telling[clues.most_telling(telling) or 0]
        identity = "time limit" if _TIME_LIMIT in best else next((words for words in _NO_RUNNER if words in best), None)
        return Failure(
            best.partition("\n")[0], "\n".join(best[:3000].split("\n")[:30]), phase="step", identity=identity
        )
    for text, mark in zip(said, marks, strict=True):
        if mark and (signal := signals.BY_EXIT_CODE.get(mark.number or 0)):
            return signals.crash(signal, text, text, None, Progress())
    return None
