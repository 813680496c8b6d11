"""Bytes to text, for every file that we read."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain

# The encodings that a byte-order mark names. `json` also guesses from NUL bytes, which a log can begin with.
_MARKED = ("utf-8-sig", "utf-16", "utf-32")


def decode(chunks: Iterable[bytes], *, encoding: str | None = None, errors: str = "replace") -> Iterator[str]:
    """Yield the text in the encoding that its byte-order mark names; without one, in `encoding` or UTF-8."""
    rest = iter(chunks)
    first = next(rest, b"")
    if (marked := json.detect_encoding(first)) in _MARKED:
        encoding = marked
    return codecs.iterdecode(chain([first], rest), encoding or "utf-8", errors)
