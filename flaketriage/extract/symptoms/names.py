"""Telling a symptom from a name that only holds its word: `Gemfile` is no `EMFILE`, `PayloadError` no `LoadError`."""

import re

from flaketriage.patterns import pattern

_CONTEXT = 24  # characters on each side of a match that are looked at
_QUOTES = "'\"`‘’“”"

# All of these see lower case. An exception's name may go on with `Error` or `Exception`.
_WORD_BEFORE = pattern(r"\w$")
_WORD_AFTER = pattern(r"(?!(?:error|exception)\b)\w")
_NAME_BEFORE = pattern(r"(?:[\w/\\]|\w[-\[]|\.\w++::|\b(?:errno|syscall|unix|libc|constants)\.)$")
_NAME_AFTER = pattern(r"(?:error|exception)?+(?:[\w/\\]|[.-]\w)")
_DENIED = pattern(r"\b(?:no|without) $")
_QUOTE_BEFORE = pattern(rf"[{_QUOTES}](?:\w++\.)*+$")
_QUOTE_AFTER = pattern(rf"(?:error|exception)?+[{_QUOTES}]")
# What comes before a quotation that reports an error, and does not just cite a name or a value.
_REPORTED = pattern(r"(?:\b(?:code|errno|message|msg|err|reason|status)\W?[:=] ?|\berror(?:=|\W: ?)|\d, |\()\W$")


def hold(found: re.Match[str]) -> bool:
    """Tell whether a match lies in a longer name, a path or a test's id, or is only quoted or denied."""
    words, line = found[0], found.string
    before = line[max(0, found.start() - _CONTEXT) : found.start()]
    after = line[found.end() : found.end() + _CONTEXT]
    if _DENIED.search(before):
        return True
    if _QUOTE_BEFORE.search(before) and _QUOTE_AFTER.match(after):
        is_message = " " in words and before[:-1].endswith(": ")  # Rust prints an error's text in quotes
        return not is_message and not _REPORTED.search(before)
    goes_back, goes_on = _NAME_BEFORE, _NAME_AFTER
    if " " in words:  # no path or dotted name holds it
        goes_back, goes_on = _WORD_BEFORE, _WORD_AFTER
    if words[0].isalpha() and goes_back.search(before):
        return True
    return words[-1].isalpha() and bool(goes_on.match(after))
