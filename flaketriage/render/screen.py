"""Lines for a terminal. Text is never read as markup, since `test_x[linux]` would vanish."""

import textwrap
from collections.abc import Iterator

from rich.text import Text

from flaketriage.model.findings import Category
from flaketriage.patterns import pattern
from flaketriage.render.foreign import one_line, safe

SHORT_ID = 6
INDENT = SHORT_ID + 2
BLANK = Text()
Lines = Iterator[Text]

_RULE = pattern(r"([_=~ -])\1{9,}")
_COLOURS: dict[str, str] = {
    **dict.fromkeys(("race", "crash", "broken", "yours", "returned"), "red"),
    **dict.fromkeys(("timeout", "resource", "recurring", "outage", "inherited"), "yellow"),
    **dict.fromkeys(("network", "infra", "dependency", "one-off"), "blue"),
    **dict.fromkeys(("flake", "fixed"), "green"),
}


def line(*parts: str | tuple[str, str]) -> Text:
    """From plain strings and (string, style) pairs."""
    return Text.assemble(*(safe(part) if isinstance(part, str) else (safe(part[0]), part[1]) for part in parts))


def word(label: Category | str) -> tuple[str, str]:
    return label, _COLOURS.get(label, "magenta")


def short_id(fingerprint: str) -> tuple[str, str]:
    return f"{fingerprint[:SHORT_ID]}  ", "cyan"


def wrapped(text: str, width: int, indent: int = 0, style: str = "", bullet: str = "") -> Lines:
    """Ids and URLs are never broken, so that they can be copied."""
    margin = " " * indent
    rows = textwrap.wrap(
        one_line(text),
        width,
        initial_indent=margin + bullet,
        subsequent_indent=margin + " " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return (Text(row, style) for row in rows)


def quoted(excerpt: str, indent: int, width: int) -> Lines:
    """Rules are shortened to fit, and other long lines go on under the same bar."""
    room = width - indent - 2
    for row in safe(excerpt).expandtabs(4).split("\n") if excerpt else ():
        fitted = _RULE.sub(r"\1\1\1", row) if len(row) > room else row
        pieces = textwrap.wrap(fitted, room, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
        yield from (line((" " * indent + "│ ", "dim"), piece) for piece in pieces)
