"""The pieces of which Markdown is made. Foreign text cannot break out of its span, fence or cell."""

import html
from collections.abc import Iterable, Sequence

from flaketriage.patterns import pattern
from flaketriage.render.foreign import is_web_address, one_line, safe

LONGEST_BODY = 65_000  # GitHub takes 65,536 characters in an issue or a comment
MOST_EXCERPT_LINES = 20

_BACKTICKS = pattern(r"`+")
_MARKUP = pattern(r"[\\`*_\[\]<>|~&$]")
# A word joiner cannot be seen, and keeps GitHub from making a mention, a reference, a link or an emoji.
_LINKABLE = pattern(r"(?i)[@#](?=\w)|\bGH-(?=\d)|:(?=//|\w+:)|\bwww(?=\.)")


def code(text: str) -> str:
    """Return foreign text as a code span."""
    text = one_line(text)
    if not text:
        return ""
    if "`" not in text:
        return f"`{text}`"
    ticks = _ticks_around(text, at_least=1)
    return f"{ticks} {text} {ticks}"


def cell(text: str) -> str:
    """Return foreign text as a code span for a table, where a bar would end it and renderers disagree on escapes."""
    return code(text.replace("|", "¦"))


def html_code(text: str) -> str:
    """Return foreign text as code for the inside of an HTML tag, where Markdown is not read."""
    return f"<code>{html.escape(one_line(text)).replace('`', '&#96;')}</code>"


def fenced(text: str) -> str:
    """Return foreign lines as a block of code."""
    text = safe(text)
    fence = _ticks_around(text, at_least=3)
    return f"{fence}text\n{text}\n{fence}"


def shortened(excerpt: str) -> str:
    """Return the head and tail of an excerpt that is too long to stand among others."""
    lines = excerpt.split("\n")
    if len(lines) <= MOST_EXCERPT_LINES:
        return excerpt
    half = MOST_EXCERPT_LINES // 2
    return "\n".join([*lines[:half], "…", *lines[-half:]])


def prose(text: str) -> str:
    """Escape one of our own sentences, which can hold the names of branches and jobs."""
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return _LINKABLE.sub(lambda found: found[0] + "\u2060", escaped)


def link(label: str, url: str) -> str:
    """Link the label, unless the address is anything but a plain web one."""
    if not is_web_address(url):
        return label
    return f"[{label}]({url})"


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return a table. A head that ends in a colon is aligned to the right."""
    names = [head.rstrip(":") for head in heads]
    rule = ["--:" if head.endswith(":") else "---" for head in heads]
    return "\n".join(f"| {' | '.join(row)} |" for row in (names, rule, *rows))


def bullets(items: Iterable[str], most: int | None = None) -> str:
    """Return a list of the items that are not empty. Those past `most` are only counted."""
    said = [item for item in items if item]
    if most and len(said) > most:
        said[most:] = [f"and {len(said) - most:,} more"]
    return "\n".join(f"- {item}" for item in said)


def paragraphs(*blocks: str) -> str:
    """Join the blocks that are not empty."""
    return "\n\n".join(block for block in blocks if block)


def size(text: str) -> int:
    """Measure text in UTF-16 units, which is never less than GitHub counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fitting(blocks: Iterable[str], room: int) -> list[str]:
    """Return the blocks, from the first on, for as long as they fit in the room."""
    kept = []
    for block in blocks:
        room -= size(block)
        if room < 0:
            break
        kept.append(block)
    return kept


def _ticks_around(text: str, at_least: int) -> str:
    longest = max(map(len, _BACKTICKS.findall(text)), default=0)
    return "`" * max(at_least, longest + 1)
