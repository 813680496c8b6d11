"""From the bytes of a file to blocks of whole, colourless lines, and from those to clean text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from flaketriage.errors import UnreadableError
from flaketriage.extract.lines.decoding import decode
from flaketriage.extract.lines.redact import KEY_START, LONGEST_KEY
from flaketriage.patterns import pattern

BLOCK_SIZE = 1 << 17  # small enough to stay in the processor's cache from one pass over it to the next
_LONGEST_HELD = 1 << 20
LONGEST_LINE = 16_384
_SNIFF = 4096
_TEXT_BYTES = bytes(range(32, 256)) + b"\t\n\r\x1b\x08\x07\x0c"
_BOMS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}

_NOT_TEXT = pattern(r"[\x00-\x06\x0b\x0e-\x1a\x1c-\x1f\ue000-\uf8ff]|\ufffd{8}")
_COLOURS = re.compile(rb"\x1b\[[0-9;]*+m")
_ESCAPES = re.compile(rb"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)?|[()][0-B]|[=>78M])?")
_SPELLED_ESCAPES = re.compile(rb"\^\[\[[0-9;?]*+[A-Za-z]")  # as `gh run view --log` writes them
_GH_COLUMNS = re.compile(rb"[^\t\n]++\t[^\t\n]++\t(?:\xef\xbb\xbf)?\d{4}-\d\d-\d\dT")

_STAMP = pattern(
    r"\ufeff*+(?:\d{4}-\d\d-\d\dT[\d:.]++Z(?: \d\d[OE][ +]| |(?=\r?\Z))"  # Actions, Azure, GitLab
    r"|\[\d{4}-\d\d-\d\dT[\d:.]++Z\] |\d\d:\d\d:\d\d  ?|(?<=\ufeff))"  # Jenkins
)
_ACTIONS_STAMP = len("2026-01-31T12:00:00.1234567Z ")
# Programs that put their own mark before another's output: BuildKit, Ant, turbo and pnpm, Compose.
# pnpm's mark must be a path, or `Failed tests: ` would pass for one.
_RELAY = pattern(
    r"\n(?:#\d++ \d++\.\d++ | *+\[(?:junit|exec|java)\] "
    r"|(?:[\w@/.-]++:|(?:\.|[\w@.-]++/[\w@/.-]++) )(?:test|build|lint|typecheck)[\w-]*+(?::[\w-]++)*+: "
    r"|[\w@/.-]++(?<=[-_]\d) ++\| )"
)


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


def _refuse_binary(head: bytes) -> None:
    opening = head[:_SNIFF].decode(errors="ignore")
    if len(_NOT_TEXT.findall(opening)) > 2 + len(opening) // 20:
        raise UnreadableError("it is not text. Give a log or a JUnit XML file.")


def _gather(chunks: Iterator[bytes], size: int) -> bytes:
    head = b""
    while len(head) < size and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head


def blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Blocks that each end with a newline. Colour goes first, since it splits markers."""
    rest = map(str.encode, decode(chunks))
    head = _gather(rest, _SNIFF)
    _refuse_binary(head)
    returns_only = b"\r" in head[: _SNIFF - 1] and b"\n" not in head[:BLOCK_SIZE]
    held = b""
    for piece in _in_pieces(chain([head], rest)):
        data = held + piece
        data = data.replace(b"\r", b"\n") if returns_only else data
        cut = _safe_cut(data)
        held = data[cut:] if len(data) - cut <= _LONGEST_HELD else _shorten(data[cut:])
        if cut:
            yield _plain(data[:cut])
    if held:
        yield _plain(held if held.endswith(b"\n") else held + b"\n")


def _in_pieces(chunks: Iterable[bytes]) -> Iterator[memoryview]:
    for chunk in chunks:
        yield from (memoryview(chunk)[start : start + BLOCK_SIZE] for start in range(0, len(chunk), BLOCK_SIZE))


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


def _plain(data: bytes) -> bytes:
    """Text that was copied from a browser has no-break spaces."""
    return strip_escapes(data.replace(b"\xc2\xa0", b" ") if b"\xa0" in data else data)


def strip_escapes(data: bytes) -> bytes:
    if b"\x1b" in data:
        data = _COLOURS.sub(b"", data)  # nearly all of them, and quicker than the general pattern
        data = _ESCAPES.sub(b"", data) if b"\x1b" in data else data
    return _SPELLED_ESCAPES.sub(b"", data) if b"^" in data else data


def has_gh_columns(first_block: bytes) -> bool:
    """Whether job and step stand before each line, as `gh run view --log` writes them."""
    return any(_GH_COLUMNS.match(line) for line in first_block[:_SNIFF].split(b"\n")[:10])


def clean_lines(data: bytes, gh_columns: bool) -> list[str]:
    """Whole lines as a person saw them: no prefixes, and only what a carriage return left standing."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").rstrip(b"\r")
    lines = data.decode(errors="replace").split("\n")
    if gh_columns:
        lines = [line.split("\t", 2)[-1] for line in lines]
    # Nearly every line has Actions' own timestamp, and slicing that off is far quicker than matching it.
    lines = [line[_ACTIONS_STAMP:] if line[27:29] == "Z " and line[10] == "T" else _unstamped(line) for line in lines]
    text, relayed = _RELAY.subn("\n", "\n" + "\n".join(lines))
    if relayed:
        lines = text[1:].split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    if len(text) > LONGEST_LINE and max(map(len, lines)) > LONGEST_LINE:
        half = LONGEST_LINE // 2
        lines = [line if len(line) <= LONGEST_LINE else f"{line[:half]} … {line[-half:]}" for line in lines]
    return lines


def clean_line(data: bytes, gh_columns: bool) -> str:
    """As `clean_lines`, with a short cut for the usual line: there is one call for every trigger."""
    if (
        data[27:29] == b"Z "
        and data[10:11] == b"T"
        and len(data) < LONGEST_LINE
        and b"\r" not in data
        and not gh_columns
    ):
        line = data[_ACTIONS_STAMP:].decode(errors="replace")
        if not _RELAY.match("\n" + line):
            return line
    return clean_lines(data, gh_columns)[0]


def _unstamped(line: str) -> str:
    return line[stamp.end() :] if (stamp := _STAMP.match(line)) else line


def count_lines(data: bytes) -> int:
    # `replace` jumps between newlines with memchr, and takes less than half the time of `count`.
    return len(data) - len(data.replace(b"\n", b""))
