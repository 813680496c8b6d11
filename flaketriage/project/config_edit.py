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
    original = config.text_of(path) if path.exists() else ""
    text = original.replace("\r\n", "\n")
    for each in ids[mark is not None :]:
        text = _without(text, each)
    text = _with(text, ids[0], mark, title) if mark else text
    checkout.replace_file(path, text.replace("\n", "\r\n") if "\r\n" in original else text)


def _with(text: str, key: str, mark: Mark, title: str) -> str:
    document = tomlkit.parse(text)
    marks = document.setdefault("marks", tomlkit.table(is_super_table=True))
    if key not in marks:
        marks[key] = tomlkit.inline_table() if isinstance(marks, InlineTable) else tomlkit.table().comment(title)
    for name, value in (asdict(mark) | {"at": datetime.fromtimestamp(mark.at, UTC)}).items():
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
