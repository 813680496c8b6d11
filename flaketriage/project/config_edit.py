"""Writing marks into `.flaketriage.toml`."""

import re
from collections.abc import Sequence
from dataclasses import asdict, fields
from datetime import UTC, datetime
from pathlib import Path

import tomlkit
from tomlkit.items import InlineTable

from flaketriage.model.config import Mark
from flaketriage.project import checkout, config


def set_mark(path: Path, ids: Sequence[str], mark: Mark | None, title: str) -> None:
    """Put the mark under the first id, and remove any under the others. People's comments and layout stay."""
    original = ""
    if path.exists():
        original = config.text_of(path)
    text = original.replace("\r\n", "\n")
    current_id, *former_ids = ids
    for each in former_ids:
        text = _without(text, each)
    if mark:
        text = _with(text, current_id, mark, title)
    else:
        text = _without(text, current_id)
    if "\r\n" in original:
        text = text.replace("\n", "\r\n")
    checkout.replace_file(path, text)


def _with(text: str, key: str, mark: Mark, title: str) -> str:
    document = tomlkit.parse(text)
    marks = document.setdefault("marks", tomlkit.table(is_super_table=True))
    if isinstance(marks, InlineTable):
        marks.setdefault(key, tomlkit.inline_table())
    else:
        marks.setdefault(key, tomlkit.table().comment(title))
    values = asdict(mark) | {"at": datetime.fromtimestamp(mark.at, UTC)}
    if mark.expires:
        values["expires"] = datetime.fromtimestamp(mark.expires, UTC)
    for name, value in values.items():
        if value:
            marks[key][name] = value
        else:
            marks[key].pop(name, None)
    return tomlkit.dumps(document)


def _without(text: str, key: str) -> str:
    """To tomlkit, a comment above the next table is part of this one, so this is emptied and its heading cut."""
    document = tomlkit.parse(text)
    heading = re.compile(rf"(?m)^ *\[marks\.[\"']?{key}[\"']?\].*\n?")
    marks = document.get("marks", {})
    if key in marks and heading.search(text):
        for field in fields(Mark):
            marks[key].pop(field.name, None)
    else:
        marks.pop(key, None)
    return heading.sub("", tomlkit.dumps(document))
