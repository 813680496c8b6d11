"""`runs.jsonl`: which run and job each file in a folder came from, and which jobs passed."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.extract.lines.decoding import decode
from flaketriage.words import reworded, suggestion

CONCLUSIONS = ("success", "failure", "timed_out", "cancelled", "skipped")
LARGEST_NUMBER = 10**6  # of attempts or minutes


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a file came from. Empty where nobody said."""

    file: str = ""
    repo: str = ""
    run: str = ""
    attempt: int = 1
    job: str = ""
    commit: str = ""
    branch: str = ""
    at: int | None = None
    workflow: str = ""
    event: str = ""
    conclusion: str = ""
    minutes: float = 0
    url: str = ""
    at_give_or_take: int = 0  # seconds, for a time that was given as an age


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    """A line as scripts write it: a number may stand in quotes, and a run's id or a branch without."""

    file: int | str | None = None
    repo: int | str | None = None
    run: int | str | None = None
    attempt: int | str | None = None
    job: int | str | None = None
    commit: int | str | None = None
    branch: int | str | None = None
    at: int | str | None = None
    workflow: int | str | None = None
    event: int | str | None = None
    conclusion: str | None = None
    minutes: float | str | None = None
    url: int | str | None = None


def read(path: Path, defaults: Origin) -> list[Origin]:
    """Read a manifest, taking from `defaults` what a line leaves out. A mistake raises, and names its line."""
    try:
        text = "".join(decode([path.read_bytes()], errors="strict"))
    except (OSError, UnicodeError) as error:
        raise FlaketriageError(f"{path} cannot be read as UTF-8 text: {error}") from None
    origins = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            if line.strip():
                origins.append(_origin(json.loads(line), defaults))
        except json.JSONDecodeError as error:
            raise FlaketriageError(f"{path}, line {number}: {error.msg}. Write one JSON object on each line.") from None
        except (ValueError, OverflowError, RecursionError) as error:
            raise FlaketriageError(f"{path}, line {number}: {error}") from None
    return origins


def _origin(row: object, defaults: Origin) -> Origin:
    given = {key: _READERS.get(key, str)(_as_text(value)) for key, value in _validated(row).items()}
    origin = replace(defaults, **given)
    if missing := [key for key in ("run", "job", "at") if getattr(origin, key) in ("", None)]:
        raise ValueError(f"it lacks {' and '.join(map(repr, missing))}.")
    if not origin.file and not origin.conclusion:
        raise ValueError("it needs a 'file', or a 'conclusion' such as \"success\".")
    return origin


def _validated(row: object) -> dict[str, object]:
    if not isinstance(row, dict):
        raise ValueError("it is not a JSON object. Write one on each line.")
    said = {key: value for key, value in row.items() if value is not None}
    try:
        msgspec.convert(said, _Line)
    except msgspec.ValidationError as error:
        key, what = reworded(str(error), _Line.__struct_fields__)
        raise ValueError(f"{key!r}: {what}") from None
    return said


def _as_text(value: object) -> str:
    return str(value).replace("\N{NO-BREAK SPACE}", " ").strip()


def _time(text: str) -> int:
    try:
        return times.from_iso(text)
    except ValueError:
        raise ValueError(f"'at' must be an ISO time such as 2026-01-31T12:00:00Z, not {text!r}.") from None


def _number(key: str, kind: Callable[[str], float], least: int) -> Callable[[str], float]:
    def read_number(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) < LARGEST_NUMBER:
                return kind(text)
        raise ValueError(f"{key!r} must be a positive number, not {text!r}.")

    return read_number


def _conclusion(text: str) -> str:
    if text.lower() not in CONCLUSIONS:
        raise ValueError(f"{text!r} is not a conclusion. {suggestion(text, CONCLUSIONS)}")
    return text.lower()


_READERS: dict[str, Callable[[str], Any]] = {
    "at": _time,
    "attempt": _number("attempt", int, least=1),
    "minutes": _number("minutes", float, least=0),
    "conclusion": _conclusion,
}
