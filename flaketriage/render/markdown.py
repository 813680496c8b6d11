"""Markdown in which a stranger's text cannot ping, link, or break out of its span, fence or cell."""

import html
from collections.abc import Sequence

from flaketriage.patterns import pattern
from flaketriage.render.foreign import one_line, safe

_BACKTICKS = pattern(r"`+")
_MARKUP = pattern(r"[\\`*_\[\]<>|~&$]")
# A word joiner cannot be seen, and keeps GitHub from making a mention, a reference, a link or an emoji.
_LINKABLE = pattern(r"(?i)[@#](?=\w)|\bGH-(?=\d)|:(?=//|\w+:)|\bwww(?=\.)")
_PLAIN_URL = pattern(r"https?://[\w.:-]+(?:/[\w./%?=&#+~-]*)?")


def _longer_than_any_run_in(text: str, at_least: int) -> str:
    return "`" * max(at_least, *(len(run) + 1 for run in _BACKTICKS.findall(text)), 0)


def code(text: str) -> str:
    text = one_line(text)
    ticks = _longer_than_any_run_in(text, 1)
    return f"{ticks} {text} {ticks}" if len(ticks) > 1 else f"`{text}`" if text else ""


def cell(text: str) -> str:
    """In a table a bar ends even a code span, and renderers disagree on escaping it."""
    return code(text.replace("|", "¦"))


def html_code(text: str) -> str:
    """For the inside of an HTML tag, where Markdown is not read."""
    return f"<code>{html.escape(one_line(text)).replace('`', '&#96;')}</code>"


def fenced(text: str) -> str:
    text = safe(text)
    fence = _longer_than_any_run_in(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def prose(text: str) -> str:
    """Our own sentences, which can hold the names of branches and jobs."""
    return _LINKABLE.sub(lambda found: found[0] + "\u2060", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def link(label: str, url: str) -> str:
    return f"[{label}]({url})" if _PLAIN_URL.fullmatch(url) else label


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A head that ends in a colon is aligned to the right."""
    rule = ["--:" if head.endswith(":") else "---" for head in heads]
    return "\n".join(f"| {' | '.join(row)} |" for row in ([head.rstrip(":") for head in heads], rule, *rows))


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)
