"""The name that javac could not find, which it gives on a line of its own."""

from collections.abc import Sequence

from flaketriage.patterns import pattern

SYMBOL_WITHIN = 6  # lines: the source and a caret come first, and Gradle can print between them

_NO_SYMBOL = "cannot find symbol"
_SYMBOL = pattern(r"\s*+(?:\[\w++\]\s*+)?symbol *+: ++(\S.*)")


def with_symbol(message: str, following: Sequence[str]) -> str:
    """Return a message with the symbol that it misses. Any other message stays as it is."""
    if not message.endswith(_NO_SYMBOL):
        return message
    for below in following[:SYMBOL_WITHIN]:
        if _NO_SYMBOL in below:
            break
        if found := _SYMBOL.match(below):
            return f"{message}: {found[1].rstrip()}"
    return message
