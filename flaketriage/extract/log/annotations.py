"""What a job's annotations say, which is all there is when its log is gone."""

from collections.abc import Sequence

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.systems import Event
from flaketriage.extract.cursor import signals
from flaketriage.extract.cursor.progress import SuiteProgress
from flaketriage.extract.failure import TIME_LIMIT, Failure
from flaketriage.extract.lines.redact import redact
from flaketriage.extract.stacks.exits import BY_EXIT_CODE
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_RAN_OUT_OF_TIME = "exceeded the maximum execution time"
_NO_RUNNER = ("was not acquired by Runner", "lost communication with the server", "The job was not started because")
_FROM_OUTSIDE = pattern(r"was cancell?ed (?:because|by @?\w)|Cancell?ing since a higher priority")
_LONGEST_EXCERPT = 3000
_MOST_LINES = 30


def is_own_fault(messages: Sequence[str]) -> bool:
    """Return whether a cancelled job hung or had no runner. Fail-fast, a newer push and a person cancel jobs too."""
    return any(_first_of((_RAN_OUT_OF_TIME, *_NO_RUNNER), message) for message in messages)


def was_stopped_from_outside(messages: Sequence[str]) -> bool:
    """Return whether GitHub says that fail-fast, a newer push or a person cancelled the job."""
    return any(map(_FROM_OUTSIDE.search, messages))


def cause(messages: Sequence[str]) -> Failure | None:
    """Return what failed the job, if its annotations tell."""
    said = {text: markers.read(f"##[error]{text}") for text in map(str.strip, map(redact, messages)) if text}
    exits = {text: marker.number for text, marker in said.items() if marker and marker.event is Event.STEP_EXITED}
    telling = [text for text, marker in said.items() if text not in exits and not _is_cancellation(marker)]
    if telling:
        # A program can write annotations too, but then its step ends with an exit code.
        ended_by_itself = any(code not in BY_EXIT_CODE for code in exits.values())
        return _failure(telling, by_ci=not ended_by_itself)
    for text, code in exits.items():
        if signal := BY_EXIT_CODE.get(code or 0):
            return signals.crash(signal, text, text, None, SuiteProgress())
    return None


def _failure(messages: list[str], *, by_ci: bool) -> Failure:
    """Why the job was stopped comes before what its steps had to say."""
    reasons = [each for each in messages if _first_of((_RAN_OUT_OF_TIME, *_NO_RUNNER), each)] or messages
    best = reasons[clues.most_telling(reasons) or 0]
    lines = best[:_LONGEST_EXCERPT].split("\n")[:_MOST_LINES]
    identity = _first_of(_NO_RUNNER, best)
    if _RAN_OUT_OF_TIME in best:
        identity = TIME_LIMIT
    return Failure(lines[0], "\n".join(lines), phase="step", identity=identity, by_ci=by_ci)


def _is_cancellation(marker: markers.Marker | None) -> bool:
    return marker is not None and marker.event is Event.CANCELLED


def _first_of(phrases: Sequence[str], message: str) -> str | None:
    return next((phrase for phrase in phrases if phrase in message), None)
