"""From the bytes of a file to blocks of whole, colourless lines, and from those to clean text."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain

import stringzilla

from flaketriage.errors import UnreadableError
from flaketriage.extract.lines.decoding import as_utf8
from flaketriage.extract.lines.redact import KEY_START, LONGEST_KEY
from flaketriage.extract.lines.sweeps import Sweep

BLOCK_SIZE = 1 << 19  # small enough to stay in the processor's cache from one pass over it to the next
LONGEST_LINE = 16_384
_LONGEST_HELD = 1 << 20
_OPENING = 4096  # bytes that tell whether a file is text, and how its lines end

_TEXT_BYTES = bytes(range(32, 256)) + b"\t\n\r\x1b\x08\x07\x0c"
# Colours come in runs, and a match costs more than its length does.
_ESCAPES = Sweep(r"(?:\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)?|[()][0-B]|[=>78M])?)++")
_SPELLED_ESCAPES = Sweep(r"(?:\^\[\[[0-9;?]*+[A-Za-z])++")  # as `gh run view --log` writes them

# The times that CI puts before a line, which need not be learnt. They are only removed from lines that are decoded.
_MARK = "\ufeff"  # of byte order
_STAMP = (
    r"(?:\d\d\d\d-\d\d-\d\dT[^\n]{16}Z "  # Actions' own, which nearly every line has
    r"|[?\x80-\xff]{1,9}+\d\d\d\d-\d\d-\d\dT[\d:.]{16}Z "  # behind a mark that PowerShell has garbled
    rf"|(?:{_MARK})*+(?:\d{{4}}-\d\d-\d\dT[\d:.]++Z(?: \d\d[OE][ +]| |(?=\r?(?:\n|\z)))"  # Azure, GitLab
    rf"|\[\d{{4}}-\d\d-\d\dT[\d:.]++Z\] |\d\d:\d\d:\d\d  ?|(?<={_MARK})))"  # Jenkins, which leaves its own lines bare
)
# Programs that put their mark before another's output, on too few of a step's lines for it to be learnt: BuildKit,
# Ant, Compose, turbo and pnpm. pnpm's mark must be a path, or `Failed tests: ` would pass for one.
_TASK = r"(?:test|build|lint|typecheck)[\w-]*+(?::[\w-]++)*+: "
_RELAY = (
    r"(?:#\d++ \d++\.\d++ | *+\[(?:junit|exec|java)\] "
    r"|flaketriage: status -?\d++ stands: [^\n]*+"  # our own remark is no part of the output that it follows
    rf"|\. {_TASK}|[\w@.-]++(?:/[\w@/.-]*+ {_TASK}|(?:/[\w@/.-]*+)?+(?:(?<=[-_]\d) ++\| |:{_TASK})))"
)
# Each line comes after a newline, which a pattern finds far more quickly than the start of a line.
_STAMPS = Sweep(rf"\n{_STAMP}", by=b"\n")
_RELAYS = Sweep(rf"\n{_RELAY}", by=b"\n")
_PREFIXES = Sweep(rf"\n{_STAMP}?+{_RELAY}{{0,2}}+", by=b"\n")  # one program can relay another


def gather(chunks: Iterator[bytes], size: int) -> bytes:
    """Take chunks until they come to `size` bytes, or end."""
    head = b""
    while len(head) < size and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head


def blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield blocks of UTF-8 that each end with a newline. Colour goes first, since it splits markers."""
    held = b""
    for piece in _pieces(chunks):
        cut = piece.rfind(b"\n") + 1
        if not cut:
            held = _shortened(held + piece)
            continue
        lines = piece
        if held or cut < len(piece):
            lines = b"".join([held, memoryview(piece)[:cut]])
        cut_again = _before_an_open_key(lines)
        held = lines[cut_again:] + piece[cut:]
        if cut_again:
            yield _plain(lines[:cut_again])
    if held:
        yield _plain(held.removesuffix(b"\n") + b"\n")


def _pieces(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = as_utf8(_no_larger_than_a_block(chunks))
    head = gather(rest, _OPENING)
    _refuse_binary(head)
    pieces = _no_larger_than_a_block(chain([head], rest))
    if b"\r" in head[: _OPENING - 1] and b"\n" not in head:
        return (piece.replace(b"\r", b"\n") for piece in pieces)
    return pieces


def _no_larger_than_a_block(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut at the end of a line where there is one, which spares joining the line again."""
    for chunk in chunks:
        start = 0
        while len(chunk) - start > BLOCK_SIZE:
            stop = chunk.rfind(b"\n", start, start + BLOCK_SIZE) + 1 or start + BLOCK_SIZE
            yield chunk[start:stop]
            start = stop
        if start < len(chunk):
            yield chunk[start:]


def _refuse_binary(head: bytes) -> None:
    opening = head[:_OPENING]
    if len(opening.translate(None, _TEXT_BYTES)) > 2 + len(opening) // 20:
        raise UnreadableError("it is not text (binary, or UTF-16 without a byte-order mark). Save it as UTF-8.")


def _before_an_open_key(lines: bytes) -> int:
    """Return where to end a block: never inside a private key, which is redacted as a whole."""
    near_the_end = max(0, len(lines) - LONGEST_KEY)
    if lines.find(b"V", near_the_end) >= 0:  # of PRIVATE; one byte is found far more quickly
        key = lines.rfind(KEY_START.encode(), near_the_end)
        if key >= 0 and b"BEGIN" in lines[max(0, key - 40) : key]:
            return lines.rfind(b"\n", 0, key) + 1
    return len(lines)


def _shortened(line: bytes) -> bytes:
    """Both ends of an endless line: a crash report is often glued to the end of a row of dots."""
    if len(line) <= _LONGEST_HELD:
        return line
    return line[: 4 * LONGEST_LINE] + line[-4 * LONGEST_LINE :]


def _plain(data: bytes) -> bytes:
    if _holds(data, b"\xc2\xa0"):  # text that was copied from a browser has no-break spaces
        data = data.replace(b"\xc2\xa0", b" ")
    return strip_escapes(data)


def strip_escapes(data: bytes) -> bytes:
    """Return the data without a terminal's colours and other escape sequences."""
    if b"\x1b" in data:
        data = _ESCAPES.over(data)
    if _holds(data, b"^[["):
        data = _SPELLED_ESCAPES.over(data)
    return data


def _holds(data: bytes, string: bytes) -> bool:
    """One byte is found more quickly than several, and most blocks lack the first."""
    return string[0] in data and stringzilla.contains(data, string)


def unstamped_lines(data: bytes) -> list[str]:
    """Decode whole lines, without the time that CI put before them."""
    return _without(_STAMPS, data).split("\n")


def _without(prefixes: Sweep, data: bytes) -> str:
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").rstrip(b"\r")
    return prefixes.over(b"\n" + data)[1:].decode(errors="replace")


def stamped_at(line: bytes) -> int | None:
    """Return the time that CI put before a line, in whole seconds since the epoch."""
    stamp = line[:40].decode(errors="ignore").lstrip("\ufeff")[: len("2026-01-31T12:00:00")]
    try:
        return int(datetime.fromisoformat(f"{stamp}Z").timestamp())
    except ValueError:
        return None


def clean_lines(data: bytes) -> list[str]:
    """Decode whole lines as a person saw them: no prefixes, and only what a carriage return left standing."""
    text = _without(_PREFIXES, data)
    lines = text.split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    if len(text) > LONGEST_LINE and max(map(len, lines)) > LONGEST_LINE:
        lines = list(map(_clipped, lines))
    return lines


def is_relayed(lines: list[str]) -> bool:
    """Return whether a program that we know has put its mark on any of these lines."""
    data = "\n".join(["", *lines]).encode()
    return _RELAYS.over(data) != data


def _clipped(line: str) -> str:
    if len(line) <= LONGEST_LINE:
        return line
    half = LONGEST_LINE // 2
    return f"{line[:half]} … {line[-half:]}"


def has_actions_stamp(line: bytes) -> bool:
    """Return whether the line begins with a time as Actions writes it."""
    return line[27:29] == b"Z " and line[10:11] == b"T"
