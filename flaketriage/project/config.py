"""`.flaketriage.toml`: a team's marks, trunks and rules. It cannot set hosts, tokens, paths or commands."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.extract.lines.decoding import decode
from flaketriage.model.config import Config, Decision, Mark, Rule
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern
from flaketriage.project import checkout
from flaketriage.words import reworded

NAME = ".flaketriage.toml"
LARGEST = 1 << 20  # bytes

_FINGERPRINT = pattern(r"[0-9a-f]{12}")


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    """A mistyped key is refused, since ignoring it would silently drop a decision."""


class _Document(_Table):
    trunks: list[str] = []
    rules: Any = []  # each table is checked by itself, so that a message can name it
    marks: dict[str, Any] = {}


class _RuleTable(_Table):
    match: str = ""
    test: str = ""
    name: str = ""
    category: Category | None = None
    group: str = ""
    ignore: bool = False
    promote: bool = False


class _MarkTable(_Table):
    status: Decision
    at: Any  # a date or a time; msgspec takes no union of the two
    commit: str = ""
    note: str = ""
    expires: Any = None  # likewise
    also: tuple[str, ...] = ()
    fingerprint_version: int = 0


_SomeTable = TypeVar("_SomeTable", bound=_Table)


class _MistakeError(Exception):
    def __init__(self, key: str, what: str) -> None:
        super().__init__(f"{key.strip('.')}: {what}")


def default_path() -> Path:
    """Return where the config is when no option names it."""
    return checkout.top() / NAME


def load(path: Path | None) -> Config:
    """Read a config. The default file need not exist; one that was asked for must."""
    if path is None and not default_path().exists():
        return Config()
    path = path or default_path()
    try:
        return _config(tomllib.loads(text_of(path)))
    except (tomllib.TOMLDecodeError, _MistakeError, RecursionError) as error:
        raise FlaketriageError(f"{path}: {error}") from None


def text_of(path: Path) -> str:
    """Return the text of a config."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise FlaketriageError(f"{path} is larger than {LARGEST >> 20} MB. Is it the right file?")
        return "".join(decode([content], errors="strict"))
    except OSError as error:
        raise FlaketriageError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise FlaketriageError(f"{path} is not UTF-8. Save it as that.") from None


def _validated(table: object, kind: type[_SomeTable], where: str, choices: Sequence[str] = ()) -> _SomeTable:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        key, what = reworded(str(error), kind.__struct_fields__, choices)
        raise _MistakeError(f"{where}.{key}", what) from None


def _config(content: dict[str, Any]) -> Config:
    document = _validated(content, _Document, "")
    if not isinstance(document.rules, list):
        raise _MistakeError("rules", "must be a list. Write [[rules]].")
    rules = [_rule(table, f"rules[{number}]") for number, table in enumerate(document.rules, 1)]
    marks = [(key, _mark(key, table)) for key, table in document.marks.items()]
    return Config(tuple(document.trunks), tuple(rules), tuple(marks))


def _rule(table: dict[str, Any], where: str) -> Rule:
    rule = _validated(table, _RuleTable, where, get_args(Category))
    if not rule.match and not rule.test:
        raise _MistakeError(f"{where}.match", "a rule needs `match` or `test`, or it would apply to everything.")
    if table.keys() <= {"match", "test"}:
        raise _MistakeError(where, "it does nothing. Add name, category, group, ignore or promote.")
    return Rule(**msgspec.structs.asdict(rule))


def _mark(key: str, table: object) -> Mark:
    where = f"marks.{key}"
    if not _FINGERPRINT.fullmatch(key):
        raise _MistakeError(where, "must be a whole fingerprint, 12 hex digits. `flaketriage mark` writes these.")
    mark = _validated(table, _MarkTable, where, get_args(Decision))
    decided = Mark(mark.status, _seconds(mark.at, f"{where}.at"), mark.commit, mark.note)
    if mark.status != "quarantined":
        return decided
    if mark.expires is None:
        raise _MistakeError(f"{where}.expires", "is missing. A quarantine must end.")
    expires = _seconds(mark.expires, f"{where}.expires")
    return replace(decided, expires=expires, also=mark.also, fingerprint_version=mark.fingerprint_version)


def _seconds(moment: object, key: str) -> int:
    if not isinstance(moment, date):
        raise _MistakeError(key, "must be a date or time, not in quotes.")
    return times.from_iso(moment.isoformat())
