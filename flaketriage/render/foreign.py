"""Making text that a stranger wrote safe to print."""

from flaketriage.patterns import pattern

# Control characters, and those that reorder or hide text.
_UNSAFE = pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_WEB_ADDRESS = pattern(r"https?://[\w.:-]++(?:[/?][\w./%?=&#+~:,@;-]*+)?")
LONGEST_ADDRESS = 2000


def safe(text: str) -> str:
    """Return the text without the characters that could steer a terminal or mislead the eye."""
    return _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    """Return the text made safe, with each run of spaces and line ends as one space."""
    return " ".join(safe(text).split())


def is_web_address(url: str) -> bool:
    """Tell whether this is a plain http or https address, which can neither run a script nor end a link early."""
    return len(url) <= LONGEST_ADDRESS and bool(_WEB_ADDRESS.fullmatch(url))
