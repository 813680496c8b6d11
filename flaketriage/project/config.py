"""`.flaketriage.toml`: a team's marks, trunks and rules. It cannot set hosts, tokens, paths or commands."""

import json
import tomllib
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, get_args

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.model.config import Config, Mark, Rule
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern
from flaketriage.project import checkout
from flaketriage.words import suggestion

NAME = ".flaketriage.toml"
LARGEST = 1 << 20

_TOP: dict[str, type] = {"trunks": list, "rules": list, "marks": dict}
_RULE: dict[str, type] = {
    "match": str,
    "test": str,
    "name": str,
    "category": str,
    "group": str,
    "ignore": bool,
    "promote": bool,
}
_MARK: dict[str, type] = {"status": str, "at": date, "commit": str, "note": str}
_SPELLED = {
    list: "a list",
    dict: "a table",
    str: "text in quotes",
    bool: "true or false",
    date: "a date or time, not in quotes",
}
_FINGERPRINT = pattern(r"[0-9a-f]{12}")


class _MistakeError(Exception):
    def __init__(self, key: str, what: str) -> None:
        super().__init__(f"{key}: {what}")


def default_path() -> Path:
    return checkout.top() / NAME


def load(path: Path | None) -> Config:
    """The default file need not exist; one that was asked for must."""
    if path is None and not default_path().exists():
        return Config()
    path = path or default_path()
    try:
        return _config(tomllib.loads(text_of(path)))
    except (tomllib.TOMLDecodeError, _MistakeError, RecursionError) as error:
        raise FlaketriageError(f"{path}: {error}") from None


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise FlaketriageError(f"{path} is larger than {LARGEST >> 20} MB. Is it the right file?")
        return content.decode(json.detect_encoding(content))
    except OSError as error:
        raise FlaketriageError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise FlaketriageError(f"{path} is not UTF-8. Save it as that.") from None


def _checked(table: object, types: dict[str, type], where: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise _MistakeError(where.rstrip("."), "must be a table.")
    for key, value in table.items():
        if key not in types:
            raise _MistakeError(where + key, f"unknown key. {suggestion(key, list(types))}")
        if not isinstance(value, types[key]):
            raise _MistakeError(
                where + key, f"must be {_SPELLED[types[key]]}." + " Write [[rules]]." * (key == "rules")
            )
    return table


def _one_of(value: str, allowed: Sequence[str], key: str) -> None:
    if value not in allowed:
        raise _MistakeError(key, f"{value!r} is not allowed. {suggestion(value, allowed)}")


def _config(document: dict[str, Any]) -> Config:
    _checked(document, _TOP, "")
    trunks = document.get("trunks", [])
    if not all(isinstance(each, str) for each in trunks):
        raise _MistakeError("trunks", 'must be a list of branch names, such as ["develop", "v*"].')
    rules = [_rule(table, f"rules[{number}].") for number, table in enumerate(document.get("rules", []), 1)]
    marks = [(key, _mark(key, table)) for key, table in document.get("marks", {}).items()]
    return Config(tuple(trunks), tuple(rules), tuple(marks))


def _rule(table: object, where: str) -> Rule:
    values = _checked(table, _RULE, where)
    if "category" in values:
        _one_of(values["category"], get_args(Category), f"{where}category")
    if not (values.get("match") or values.get("test")):
        raise _MistakeError(f"{where}match", "a rule needs `match` or `test`, or it would apply to everything.")
    if values.keys() <= {"match", "test"}:
        raise _MistakeError(where.rstrip("."), "it does nothing. Add name, category, group, ignore or promote.")
    return Rule(**values)


def _mark(key: str, table: object) -> Mark:
    if not _FINGERPRINT.fullmatch(key):
        raise _MistakeError(
            f"marks.{key}", "must be a whole fingerprint, 12 hex digits. `flaketriage mark` writes these."
        )
    values = _checked(table, _MARK, f"marks.{key}.")
    for needed in ("status", "at"):
        if needed not in values:
            raise _MistakeError(f"marks.{key}.{needed}", "is missing.")
    _one_of(values["status"], ("fixed", "muted"), f"marks.{key}.status")
    return Mark(**{**values, "at": times.from_iso(values["at"].isoformat())})
