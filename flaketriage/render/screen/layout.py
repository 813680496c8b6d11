"""The pieces of which terminal output is made."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from rich.console import Console
from rich.text import Text

from flaketriage.patterns import pattern
from flaketriage.render.foreign import one_line, safe
from flaketriage.render.wording.findings import SHORT_ID
from flaketriage.words import clipped

GAP = 2  # between columns
INDENT = SHORT_ID + GAP
LEAST_ROOM = 20  # for a clipped title, however narrow the terminal
BLANK = Text()
Lines = Iterator[Text]

_UNBOUNDED = 100_000  # columns
_RULE = pattern(r"([_=~ -])\1{9,}")
_COLOURS: dict[str, str] = {
    **dict.fromkeys(("race", "crash", "yours"), "red"),
    **dict.fromkeys(("timeout", "resource", "inherited"), "yellow"),
    **dict.fromkeys(("network", "infra", "dependency"), "blue"),
    "flake": "green",
}


def styled(*parts: str | tuple[str, str]) -> Text:
    """Build one line from plain strings and (string, style) pairs."""
    text = Text()
    for part in parts:
        if isinstance(part, str):
            text.append(safe(part))
        else:
            text.append(safe(part[0]), part[1])
    return text


def colour_of(label: str) -> str:
    """Return the colour of a category or a blame."""
    return _COLOURS.get(label, "magenta")


def coloured(label: str) -> tuple[str, str]:
    """Return a category or a blame with its colour."""
    return label, colour_of(label)


def short_id(fingerprint: str) -> tuple[str, str]:
    """Return the start of a fingerprint, as wide as the indent. A job that could not be read has none but zeros."""
    if not fingerprint.strip("0"):
        return " " * INDENT, ""
    return fingerprint[:SHORT_ID].ljust(INDENT), "cyan"


def fitted(text: str, room: int) -> str:
    """Return the text as one line, cut to the room that is left."""
    return clipped(one_line(text), max(LEAST_ROOM, room))


def titled(fingerprint: str, label: str, title: str, width: int) -> Text:
    """Build the line that opens a failure."""
    room = width - INDENT - len(label) - GAP
    return styled(short_id(fingerprint), coloured(label), " " * GAP, (fitted(title, room), "bold"))


def wrapped(text: str, width: int, indent: int = 0, style: str = "", bullet: str = "") -> Lines:
    """Wrap a sentence. Ids and URLs are never broken, so that they can be copied."""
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
    """Set an excerpt behind a bar. Rules are shortened to fit, and other long lines go on under the same bar."""
    bar = " " * indent + "│ "
    room = width - len(bar)
    for row in safe(excerpt).expandtabs(4).split("\n"):
        if len(row) > room:
            row = _RULE.sub(r"\1\1\1", row)
        for piece in textwrap.wrap(row, room, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False):
            yield styled((bar, "dim"), piece)


def aligned(rows: Iterable[Sequence[Text]], sides: Sequence[Literal["left", "right"]]) -> list[Text]:
    """Lay out cells in columns, each kept to its side. Every row gives one line."""
    from rich.table import Column, Table  # `explain` has no columns, and need not wait for this

    grid = Table.grid(*(Column(justify=side, no_wrap=True) for side in sides), padding=(0, GAP))
    for row in rows:
        grid.add_row(*row)
    lines = []
    for segments in Console(width=_UNBOUNDED).render_lines(grid, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        text.rstrip()
        lines.append(text)
    return lines
