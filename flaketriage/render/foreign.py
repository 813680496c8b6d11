"""Making text that a stranger wrote safe to print."""

from flaketriage.patterns import pattern

# Control characters, and those that reorder or hide text.
_UNSAFE = pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def safe(text: str) -> str:
    """Return the text without the characters that could steer a terminal or mislead the eye."""
    return _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    """Return the text made safe, with each run of spaces and line ends as one space."""
    return " ".join(safe(text).split())
