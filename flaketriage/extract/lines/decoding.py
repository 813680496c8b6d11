"""Bytes to text, for every file that we read."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain


def decode(chunks: Iterable[bytes], *, encoding: str | None = None, errors: str = "replace") -> Iterator[str]:
    """Yield the text of UTF-8, UTF-16 or UTF-32 bytes, without a byte-order mark.

    `encoding` is for a format that declares its own.
    """
    rest = iter(chunks)
    first = next(rest, b"")
    return codecs.iterdecode(chain([first], rest), encoding or json.detect_encoding(first), errors)
