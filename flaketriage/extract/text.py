"""From the bytes of a file to blocks of whole, colourless lines, and from those to clean text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from flaketriage.errors import UnreadableError
from flaketriage.extract.redact import KEY_START, LONGEST_KEY
from flaketriage.patterns import pattern

BLOCK_SIZE = 1 << 20
LONGEST_LINE = 16_384
_SNIFF = 4096
_TEXT_BYTES = bytes(range(32, 256)) + b"\t\n\r\x1b\x08\x07\x0c"
_BOMS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}

_ESCAPES = re.compile(rb"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)?|[()][0-B]|[=>78M])?")
_SPELLED_ESCAPES = re.compile(rb"\^\[\[[0-9;?]*+[A-Za-z]")  # as `gh run view --log` writes them
_GH_COLUMNS = re.compile(rb"[^\t\n]++\t[^\t\n]++\t(?:\xef\xbb\xbf)?\d{4}-\d\d-\d\dT")

_STAMP = (
    r"\ufeff*+(?:\d{4}-\d\d-\d\dT[\d:.]++Z(?: \d\d[OE][ +]| |(?=\r?\n|\Z))"  # Actions, Azure, GitLab
    r"|\[\d{4}-\d\d-\d\dT[\d:.]++Z\] |\d\d:\d\d:\d\d  ?)?+"  # Jenkins
)
_RELAY = (  # programs that put their own mark before another's output
    r"(?:#\d++ \d++\.\d++ | *+\[(?:junit|exec|java)\] "  # BuildKit, Ant
    r"|[\w@/.-]++(?:[: ](?:test|build|lint|typecheck)[\w-]*+(?::[\w-]++)*+:|(?<=[-_]\d) ++\|) )?+"  # turbo, compose
)
_PREFIX = pattern(rf"\n{_STAMP}{_RELAY}")
_GH_PREFIX = pattern(rf"\n(?:[^\t\n]*+\t[^\t\n]*+\t)?+{_STAMP}{_RELAY}")


def as_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Transcode what a byte-order mark says is UTF-16 or UTF-32; take anything else as UTF-8."""
    rest = iter(chunks)
    head = _gather(rest, _SNIFF)
    encoding = next((name for bom, name in _BOMS.items() if head.startswith(bom)), None)
    if encoding:
        yield from (text.encode() for text in codecs.iterdecode(chain([head], rest), encoding, "replace"))
    elif len(head[:_SNIFF].translate(None, _TEXT_BYTES)) > 2 + len(head[:_SNIFF]) // 20:
        raise UnreadableError("it is not text (binary, or UTF-16 without a byte-order mark). Save it as UTF-8.")
    else:
        yield from chain([head.removeprefix(codecs.BOM_UTF8)], rest)


def _gather(chunks: Iterator[bytes], size: int) -> bytes:
    head = b""
    while len(head) < size and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head


def blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Blocks that each end with a newline. Colour goes first, since it splits markers."""
    rest = as_utf8(chunks)
    head = _gather(rest, _SNIFF)
    returns_only = b"\n" not in head[:_SNIFF] and b"\r" in head[: _SNIFF - 1] and b"\n" not in head
    held = b""
    for chunk in chain([head], rest):
        data = held + (chunk.replace(b"\r", b"\n") if returns_only else chunk)
        cut = _safe_cut(data)
        held = data[cut:]
        if len(held) > BLOCK_SIZE:
            held = _shorten(held)
        if cut:
            yield strip_escapes(data[:cut])
    if held:
        yield strip_escapes(held if held.endswith(b"\n") else held + b"\n")


def _safe_cut(data: bytes) -> int:
    """After the last whole line, but never inside a private key, which is redacted as a whole."""
    cut = data.rfind(b"\n") + 1
    key = data.rfind(KEY_START.encode(), max(0, cut - LONGEST_KEY), cut)
    if key >= 0 and b"BEGIN" in data[max(0, key - 40) : key]:
        return data.rfind(b"\n", 0, key) + 1
    return cut


def _shorten(line: bytes) -> bytes:
    """Both ends of an endless line: a crash report is often glued to the end of a row of dots."""
    return line[: 4 * LONGEST_LINE] + line[-4 * LONGEST_LINE :]


def strip_escapes(data: bytes) -> bytes:
    if b"\x1b" in data:
        data = _ESCAPES.sub(b"", data)
    return _SPELLED_ESCAPES.sub(b"", data) if b"^" in data else data


def prefix_of(first_block: bytes) -> re.Pattern[str]:
    """What the CI system put before each line of this log."""
    return _GH_PREFIX if _GH_COLUMNS.search(first_block[:_SNIFF]) else _PREFIX


def clean_lines(data: bytes, prefix: re.Pattern[str]) -> list[str]:
    """Whole lines as a person saw them: no prefixes, and only what a carriage return left standing."""
    text = prefix.sub("\n", "\n" + data.decode(errors="replace"))
    lines = text[1:].split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    if len(text) > LONGEST_LINE:
        half = LONGEST_LINE // 2
        lines = [line if len(line) <= LONGEST_LINE else f"{line[:half]} … {line[-half:]}" for line in lines]
    return lines


def count_lines(data: bytes) -> int:
    # `replace` jumps between newlines with memchr, and takes less than half the time of `count`.
    return len(data) - len(data.replace(b"\n", b""))
