"""`runs.jsonl`: which run and job each file in a folder came from, and which jobs passed."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.words import suggestion

NAME = "runs.jsonl"
CONCLUSIONS = ("success", "failure", "timed_out", "cancelled", "skipped")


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


_READERS: dict[str, Callable[[str], Any]] = {
    "at": times.from_iso,
    "attempt": int,
    "minutes": float,
    "conclusion": str.lower,
}
_KEYS = [field.name for field in fields(Origin)]


def read(path: Path, defaults: Origin) -> list[Origin]:
    try:
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
    except (OSError, UnicodeError) as error:
        raise FlaketriageError(f"{path} cannot be read as UTF-8 text: {error}") from None
    origins = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            origins += [_origin(json.loads(line), defaults)] if line.strip() else []
        except json.JSONDecodeError as error:
            raise FlaketriageError(f"{path}, line {number}: {error.msg}. Write one JSON object on each line.") from None
        except (ValueError, OverflowError, RecursionError) as error:
            raise FlaketriageError(f"{path}, line {number}: {error}") from None
    return origins


def _origin(row: object, defaults: Origin) -> Origin:
    if not isinstance(row, dict):
        raise ValueError("it is not a JSON object. Write one on each line.")
    origin = replace(defaults, **{key: _value(key, value) for key, value in row.items() if value is not None})
    if missing := [key for key in ("run", "job", "at") if getattr(origin, key) in ("", None)]:
        raise ValueError(f"it lacks {' and '.join(map(repr, missing))}.")
    if not origin.file and not origin.conclusion:
        raise ValueError("it needs a 'file', or a 'conclusion' such as \"success\".")
    return origin


def _value(key: str, value: object) -> Any:
    if key not in _KEYS:
        raise ValueError(f"unknown key {key!r}. {suggestion(key, _KEYS)}")
    if isinstance(value, bool | list | dict) or (isinstance(value, float) and key != "minutes"):
        raise ValueError(f"{key!r} must be text or a whole number.")
    text = str(value).strip()
    if key == "conclusion" and text.lower() not in CONCLUSIONS:
        raise ValueError(f"{text!r} is not a conclusion. {suggestion(text, CONCLUSIONS)}")
    try:
        if key in ("attempt", "minutes") and not (1 if key == "attempt" else 0) <= float(text) < 1e6:
            raise ValueError
        return _READERS.get(key, str)(text)
    except ValueError:
        wanted = "an ISO time such as 2026-01-31T12:00:00Z" if key == "at" else "a positive number"
        raise ValueError(f"{key!r} must be {wanted}, not {value!r}.") from None
