"""The part of a log that is kept, so that later parsers can read it again."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence

from flaketriage.extract.lines import redact, text

LARGEST = 1 << 20  # bytes, compressed
_MARGINS = ((2000, 100), (200, 10), (20, 0))  # lines at each end of the log, and around each region


def keep(read: Callable[[], Iterable[bytes]], regions: Sequence[tuple[int, int]], last_line: int) -> bytes:
    """Pack the whole log if it fits. Else its head, tail and regions, with other lines emptied so that numbers hold."""
    if whole := _compressed(_redacted(read()), LARGEST):
        return whole
    for ends, margin in _MARGINS:
        spans = [(1, ends), (last_line - ends, last_line), *((a - margin, b + margin) for a, b in regions)]
        if part := _compressed(_only(_redacted(read()), spans), LARGEST):
            return part
    # The regions themselves are kept whatever their size: without them, findings would be lost.
    return _compressed(_only(_redacted(read()), spans), None)


def restore(kept: bytes) -> Iterator[bytes]:
    """Yield the bytes of what was kept."""
    inflater = zlib.decompressobj()
    while kept:
        yield inflater.decompress(kept, text.BLOCK_SIZE)
        kept = inflater.unconsumed_tail
    yield inflater.flush()


def _redacted(chunks: Iterable[bytes]) -> Iterator[bytes]:
    return map(redact.redact_bytes, text.blocks(chunks))


def _only(blocks: Iterable[bytes], spans: list[tuple[int, int]]) -> Iterator[bytes]:
    spans = sorted(spans, reverse=True)
    first = 1
    for block in blocks:
        lines = block.split(b"\n")[:-1]
        kept = [b""] * len(lines)
        end = first + len(lines)
        carried = 0
        while spans and spans[-1][0] < end:
            start, stop = spans.pop()
            part = slice(max(start - first, 0), max(stop + 1 - first, 0))
            kept[part] = lines[part]
            carried = max(carried, stop)
        if carried >= end:
            spans.append((end, carried))
        first = end
        yield b"\n".join([*kept, b""])


def _compressed(blocks: Iterable[bytes], largest: int | None) -> bytes:
    """Empty if it does not fit."""
    deflater, packed = zlib.compressobj(), bytearray()
    for block in blocks:
        packed += deflater.compress(block)
        if largest and len(packed) > largest:
            return b""
    packed += deflater.flush()
    if largest and len(packed) > largest:
        return b""
    return bytes(packed)
