"""Python tracebacks: the root of a chain, a group or a wrapper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.stacks import python_frames
from flaketriage.extract.stacks.frames import is_foreign, relative
from flaketriage.extract.stacks.python_frames import HEADER, Raised, is_error_line
from flaketriage.patterns import pattern

_CAUSE = "The above exception was the direct cause"
_CONTEXT = "During handling of the above exception"
_MEMBER = pattern(r"[\sE|]*+\+-[-+]*+ (?:\d++|\.\.\.) -++\s*+$")
_GROUP_MARGIN = pattern(r"^(?:E )?\s*+(?:\|(?: |$)|\+ (?=Exception Group)|\+-++\s*+$)")
# These carry another traceback in their message, and say nothing of their own.
_CARRIER = pattern(
    r"Pytest(?:UnhandledThread|Unraisable)ExceptionWarning|Caught \w+ in DataLoader|Failed to import test"
)
# These are how a time-out or a loop is implemented, not why it went wrong.
_MECHANISMS = ("CancelledError", "GeneratorExit", "StopIteration", "StopAsyncIteration")
_SHOWN_FRAMES = 4


def parse(lines: Sequence[str]) -> Failure | None:
    """The failure in text that holds one traceback, or one chain or group of them."""
    members = [index for index, line in enumerate(lines) if "+-" in line and _MEMBER.match(line)]
    if members:
        return _parse_group(lines, members)
    chain = _chain(lines, 0, len(lines))
    return _failure(lines, chain) if chain else None


def _chain(lines: Sequence[str], start: int, stop: int) -> list[Raised]:
    """The exception that ended it, and then each that it was raised `from`."""
    links = [index for index in range(start, stop) if "above exception" in lines[index] and is_link(lines[index])]
    chain: list[Raised] = []
    for begin, end in reversed(list(pairwise([start - 1, *links, stop]))):
        if raised := _segment(lines, begin + 1, end):
            if chain and (raised.error or "").endswith(_MECHANISMS):
                break
            chain += [raised, *_carried(lines, raised, end)]
        if chain and begin >= start and _CAUSE not in lines[begin]:
            break
    return chain


def is_link(line: str) -> bool:
    return line.lstrip().startswith((_CAUSE, _CONTEXT))


def _segment(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    header = next((index for index in range(start, stop) if HEADER in lines[index]), None)
    if header is not None and not is_error_line(lines[header]):
        before = python_frames.pytest_style(lines, start, header)
        return before or python_frames.native(lines, header + 1, stop)
    return python_frames.pytest_style(lines, start, stop) or python_frames.native(lines, start, stop)


def _carried(lines: Sequence[str], carrier: Raised, stop: int) -> list[Raised]:
    if not _CARRIER.search(lines[carrier.at][:300]):
        return []
    unmarked = [line[1:] if is_error_line(line) else line for line in lines[:stop]]
    header = next((index for index in range(carrier.at + 1, stop) if HEADER in lines[index]), None)
    inner = python_frames.native(unmarked, header + 1, stop) if header else None
    return [inner] if inner else []


def _parse_group(lines: Sequence[str], members: list[int]) -> Failure | None:
    plain = [_GROUP_MARGIN.sub("", line) for line in lines]
    spans = list(pairwise([-1, *members[:50], members[50] if len(members) > 50 else len(lines)]))
    chains = [chain for begin, end in spans if (chain := _chain(plain, begin + 1, end))]
    groups = [chain for chain in chains if _is_group(chain[0])]
    leaves = [chain for chain in chains if not _is_group(chain[0])]
    if not leaves:
        return _failure(plain, groups[0]) if groups else None
    # Tasks finish in any order, so the choice must not depend on it.
    leaves.sort(
        key=lambda chain: (
            chain[-1].error or "",
            (chain[-1].frames[-1][0].function, chain[-1].frames[-1][0].source) if chain[-1].frames else (),
        )
    )
    failure = _failure(plain, [*(groups[0][:1] if groups else []), *leaves[0]], [chain[-1] for chain in leaves[1:]])
    others = sorted({chain[-1].error or "" for chain in leaves} - {failure.error})
    return failure._replace(identity=f"{failure.message} beside {' '.join(others)}") if others else failure


def _is_group(raised: Raised) -> bool:
    return "sub-exception" in raised.message or (raised.error or "").endswith("ExceptionGroup")


def _failure(lines: Sequence[str], chain: list[Raised], siblings: Sequence[Raised] = ()) -> Failure:
    root = chain[-1]
    frames = [frame for raised in reversed(chain) for frame, _ in reversed(raised.frames)]
    return Failure(
        root.message,
        excerpt(lines, _worth_showing(chain, siblings)),
        root.at,
        root.error,
        blamed_frame(frames),
        test_file=next((relative(frame.file) for frame in reversed(frames) if is_test(frame)), ""),
        assertion=_is_assertion(root),
    )


def _is_assertion(raised: Raised) -> bool:
    error = raised.error or ""
    return error.endswith("AssertionError") or (error == "Failed" and not raised.message.startswith("Timeout"))


def is_test(frame: Frame) -> bool:
    return frame.function.startswith("test") and "test" in frame.file.rpartition("/")[2].rpartition("\\")[2].lower()


def is_own(frame: Frame) -> bool:
    """An installed test suite has no frames outside the libraries, so its test stands in."""
    return not is_foreign(frame.file) or is_test(frame)


def blamed_frame(innermost_first: Sequence[Frame]) -> Frame | None:
    """The innermost of the project's frames."""
    own = (frame for frame in innermost_first if is_own(frame))
    innermost = next(own, None)
    if innermost is None or not innermost.function.startswith("<"):
        return innermost
    # Whether a comprehension or a lambda has a frame, and a name, depends on the version and the traceback style.
    named = (frame for frame in own if frame.file == innermost.file and not frame.function.startswith("<"))
    return next(named, replace(innermost, function="<module>"))


def _worth_showing(chain: list[Raised], siblings: Sequence[Raised]) -> Iterator[int]:
    root = chain[-1]
    yield from (raised.at for raised in (root, *chain, *siblings))
    yield from root.detail[:8]
    for raised in reversed(chain):
        own = [shown for frame, shown in raised.frames if is_own(frame)]
        innermost = [shown for _, shown in raised.frames[-1:]]
        for shown in [*reversed(own[-_SHOWN_FRAMES:]), *own[:1], *innermost]:
            yield from shown
        yield from raised.detail[: None if raised is root else 4]


def extent(lines: Sequence[str]) -> int:
    """How many lines the traceback at the start of running output takes, with its chain or group."""
    end = 0
    while end < len(lines):
        if "Exception Group" in lines[end]:
            end = next((i for i in range(end + 1, len(lines)) if lines[i].lstrip()[:1] not in ("|", "+")), len(lines))
        elif (at := python_frames.exception_index(lines, end, len(lines))) is not None:
            end = at + 1 + lines[at].rstrip().endswith(":")
        else:
            return end
        link = next((i for i in range(end, min(end + 8, len(lines))) if is_link(lines[i]) or HEADER in lines[i]), None)
        if link is None or not is_link(lines[link]):
            break
        end = min(link + 2, len(lines))
    return min(end, len(lines))


def all_in(lines: Sequence[str], most: int) -> Iterator[Failure]:
    """The first few tracebacks in running output."""
    end = 0
    for start in [index for index, line in enumerate(lines) if HEADER in line][: most * 4]:
        if start >= end and most:
            text = lines[start : start + 2000]
            length = extent(text)
            if length and (failure := parse(text[:length])):
                most, end = most - 1, start + length
                yield failure._replace(line=start + (failure.line or 0))
