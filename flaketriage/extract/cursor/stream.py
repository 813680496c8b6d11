"""A log as blocks of lines, whatever dress it came in."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from flaketriage.extract.ci import exports, web_page
from flaketriage.extract.lines import prefix, text
from flaketriage.extract.lines.block import Block
from flaketriage.extract.lines.triggers import Triggers
from flaketriage.patterns import pattern

HEAD = 1 << 16  # bytes from which the dress is learnt

_OPENS_RAW_LOG = pattern(r"\ufeff?\d{4}-[\d:.T-]++Z (?:Current runner version|Requested labels|##\[)")


def blocks(chunks: Iterable[bytes], triggers: Triggers) -> Iterator[Block]:
    """Yield the log's blocks as CI wrote them: without a prefix, and with its markers."""
    number = 1
    for data in _undressed(text.blocks(chunks)):
        block = Block(data, number, triggers)
        number = block.end
        yield block


def _undressed(stream: Iterator[bytes]) -> Iterator[bytes]:
    head, stream = _peek(stream)
    if exports.is_json_lines(head):
        head, stream = _peek(map(exports.without_json, stream))
    if exports.has_columns(head):
        head, stream = _peek(map(exports.without_columns, stream))
    if _is_as_actions_stores_it(head):
        return stream
    learnt = prefix.learn(head.decode(errors="replace").split("\n"), whole_log=True)
    if learnt:
        head, stream = _peek(_changed(stream, learnt.remove))
    if web_page.is_copy(head):
        return _changed(stream, web_page.with_markers)
    return stream


def _is_as_actions_stores_it(head: bytes) -> bool:
    """Its times are left in place, since removing them from every line would take longer than all the rest."""
    if _OPENS_RAW_LOG.match(head[:100].decode(errors="ignore")):
        return True
    middle = head[head.rfind(b"\n", 0, len(head) // 2) + 1 :]
    if not text.has_actions_stamp(middle) or web_page.may_be_copy(head):
        return False
    return b"Z ##[" in head or (b"##[" not in head and len(head) > HEAD // 2)


def _peek(stream: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    taken = text.gather(stream, HEAD)
    head = taken[: taken.rfind(b"\n", 0, HEAD) + 1]
    return head, filter(None, chain([taken], stream))


def _changed(stream: Iterator[bytes], change: Callable[[str], str]) -> Iterator[bytes]:
    return (change(data.decode(errors="replace")).encode() for data in stream)
