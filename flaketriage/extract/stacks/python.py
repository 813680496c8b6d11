"""Python tracebacks: the root of a chain, a group or a wrapper."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.stacks import locators, python_frames
from flaketriage.extract.stacks.frames import is_foreign, past_guards, relative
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
_ONLY_A_TRACEBACK = (HEADER, "-- Process ")  # how a message opens that is all another process's traceback
# These are how a time-out or a loop is implemented, not why it went wrong.
_MECHANISMS = ("CancelledError", "GeneratorExit", "StopIteration", "StopAsyncIteration")
_SHOWN_FRAMES = 4
_MOST_MEMBERS = 50  # of a group
_MOST_TRACEBACKS = 20  # in one piece of captured output
_LONGEST_TRACEBACK = 2000  # lines

Chain = list[Raised]  # the exception that ended it, and then each that it was raised `from`


def has_traceback(lines: Sequence[str]) -> bool:
    """Tell whether output in an unknown language holds a Python traceback."""
    if any(line.startswith("E  ") for line in lines):
        return True
    return any(HEADER in line for line in lines) and any(is_error_line(line) or 'File "' in line for line in lines)


def parse_all(lines: Sequence[str]) -> list[Failure]:
    """Return the failure in text that holds one traceback or chain of them; of a group, each distinct member."""
    members = [index for index in search.all_holding("+-", lines) if _MEMBER.match(lines[index])]
    if members:
        return _parse_group(lines, members)
    if chain := _chain(lines, 0, len(lines)):
        return [_failure(lines, chain)]
    return []


def parse(lines: Sequence[str]) -> Failure | None:
    """Return one failure for such text. A member that stands for its group is known by the others too."""
    failures = parse_all(lines)
    if not failures:
        return None
    first = failures[0]
    if others := sorted({each.error or "" for each in failures} - {first.error}):
        return first._replace(identity=f"{first.message} beside {' '.join(others)}")
    return first


def _chain(lines: Sequence[str], start: int, stop: int) -> Chain:
    links = [index for index in search.all_holding("above exception", lines, start, stop) if is_link(lines[index])]
    chain: Chain = []
    for link, end in reversed(list(pairwise([start - 1, *links, stop]))):
        if raised := _segment(lines, link + 1, end):
            if chain and (raised.error or "").endswith(_MECHANISMS):
                break
            chain += [raised, *_carried(lines, raised, end)]
        if chain and link >= start and _CAUSE not in lines[link]:  # what was only being handled is no cause
            break
    return chain


def is_link(line: str) -> bool:
    """Tell whether this line joins two tracebacks into a chain."""
    return line.lstrip().startswith((_CAUSE, _CONTEXT))


def _segment(lines: Sequence[str], start: int, stop: int) -> Raised | None:
    """The one exception between two links of a chain."""
    headers = search.all_holding(HEADER, lines, start, stop)
    if not headers:
        return python_frames.pytest_style(lines, start, stop) or python_frames.native(lines, start, stop)
    header = headers[0]
    pytest_ends = stop  # its source, values and message can all quote a traceback
    if lines[header].startswith(HEADER):
        pytest_ends = header
    return python_frames.pytest_style(lines, start, pytest_ends) or python_frames.native(lines, header + 1, stop)


def _carried(lines: Sequence[str], carrier: Raised, stop: int) -> Chain:
    """The exception in another's message: a thread's, or that of a child process."""
    if not _CARRIER.search(lines[carrier.at][:300]) and not carrier.message.startswith(_ONLY_A_TRACEBACK):
        return []
    header = search.first(lines, search.holding(HEADER), carrier.at, stop)
    if header is not None and (
        inner := python_frames.native([_unmarked(line) for line in lines[:stop]], header + 1, stop)
    ):
        return [inner]
    return []


def _unmarked(line: str) -> str:
    if is_error_line(line):
        return line[1:]
    return line


def _parse_group(lines: Sequence[str], members: list[int]) -> list[Failure]:
    plain = [_GROUP_MARGIN.sub("", line) for line in lines]
    groups: list[Chain] = []
    leaves: list[Chain] = []
    for rule, end in pairwise([-1, *members, len(lines)][: _MOST_MEMBERS + 2]):
        chain = _chain(plain, rule + 1, end)
        if chain and _is_group(chain[0]):
            groups.append(chain)
        elif chain:
            leaves.append(chain)
    if leaves:
        outermost = [chain[0] for chain in groups[:1]]
        return _of_members(plain, outermost, leaves)
    return [_failure(plain, chain) for chain in groups[:1]]


def _is_group(raised: Raised) -> bool:
    return "sub-exception" in raised.message or (raised.error or "").endswith("ExceptionGroup")


def _of_members(lines: Sequence[str], outermost: Chain, leaves: list[Chain]) -> list[Failure]:
    """Tasks finish in any order, so the order here must not depend on theirs. Many often fail alike."""
    distinct = {_error_and_place(chain): chain for chain in reversed(leaves)}
    roots = [chain[-1] for chain in leaves]
    return [_failure(lines, outermost + distinct[key], siblings=roots) for key in sorted(distinct)]


def _error_and_place(chain: Chain) -> tuple[str, ...]:
    root = chain[-1]
    if not root.calls or _was_collected(chain):
        return root.error or "", root.message
    innermost = root.calls[-1].frame
    return root.error or "", innermost.function, innermost.source


def _failure(lines: Sequence[str], chain: Chain, siblings: Sequence[Raised] = ()) -> Failure:
    root = chain[-1]
    outermost_first = [call.frame for raised in chain for call in raised.calls]
    test_files = (relative(frame.file) for frame in filter(is_test, outermost_first))
    failure = Failure(
        message=root.message,
        excerpt=excerpt(lines, _worth_showing(chain, siblings)),
        line=root.at,
        error=root.error,
        frame=blamed_frame(outermost_first[::-1]),
        test_file=next(test_files, ""),
        assertion=_is_assertion(root),
    )
    if _was_collected(chain):
        return failure._replace(frame=None, shared=True)
    return locators.told_apart(failure, lines[: root.detail.stop])


def _was_collected(chain: Chain) -> bool:
    """A leak is noticed when the garbage collector runs, in whichever function and test that interrupts."""
    root = chain[-1]
    if not (root.error or "").endswith("Warning"):
        return False
    is_unraisable = any("UnraisableExceptionWarning" in (raised.error or "") for raised in chain)
    has_own_finalizer = any(call.frame.function == "__del__" and is_own(call.frame) for call in root.calls)
    return is_unraisable and not has_own_finalizer


def _is_assertion(raised: Raised) -> bool:
    """`Failed` is what `pytest.fail` raises, and pytest-timeout too."""
    error = raised.error or ""
    return error.endswith("AssertionError") or (error == "Failed" and not raised.message.startswith("Timeout"))


def is_test(frame: Frame) -> bool:
    """Tell whether this is the frame of a test function."""
    return frame.function.startswith("test") and "test" in frame.file.rpartition("/")[2].rpartition("\\")[2].lower()


def is_own(frame: Frame) -> bool:
    """Tell whether a frame is the project's. An installed suite lies among the libraries, so a test always counts."""
    return not is_foreign(frame.file) or is_test(frame)


def blamed_frame(innermost_first: Sequence[Frame]) -> Frame | None:
    """Return the innermost of the project's frames that is no general guard."""
    own = [frame for frame in innermost_first if is_own(frame)]
    innermost = past_guards(own)
    if innermost is None or not innermost.function.startswith("<"):
        return innermost
    # Whether a comprehension or a lambda has a frame, and a name, depends on the version and the traceback style.
    for frame in own:
        if frame.file == innermost.file and not frame.function.startswith("<"):
            return frame
    return replace(innermost, function="<module>")


def _worth_showing(chain: Chain, siblings: Sequence[Raised]) -> list[int]:
    root = chain[-1]
    wanted = [raised.at for raised in (root, *chain, *siblings)]
    wanted += [*root.detail[:8], *_calls_worth_showing(root), *root.detail]
    for wrapper in reversed(chain[:-1]):
        wanted += [*_calls_worth_showing(wrapper), *wrapper.detail[:4]]
    return wanted


def _calls_worth_showing(raised: Raised) -> list[int]:
    """The project's innermost calls, its outermost, and the call that raised."""
    own = [call for call in raised.calls if is_own(call.frame)]
    return [index for call in (*reversed(own[-_SHOWN_FRAMES:]), *own[:1], *raised.calls[-1:]) for index in call.shown]


def extent(lines: Sequence[str]) -> int:
    """Return how many lines the traceback at the start of running output takes, with its chain or group."""
    end = 0
    while end < len(lines):
        stop = _end_of_one(lines, end)
        if stop is None:
            return end
        link = search.first(lines, lambda line: is_link(line) or HEADER in line, stop, stop + 8)
        if link is None or not is_link(lines[link]):
            return min(stop, len(lines))
        end = link + 2
    return len(lines)


def _end_of_one(lines: Sequence[str], start: int) -> int | None:
    if "Exception Group" in lines[start]:
        return search.end(lines, lambda line: not line.lstrip().startswith(("|", "+")), start + 1)
    at = python_frames.exception_index(lines, start, len(lines))
    if at is None:
        return None
    if lines[at].rstrip().endswith(":"):  # its message is on the next line
        return at + 2
    return at + 1


def all_in(lines: Sequence[str]) -> list[Failure]:
    """Return the first few tracebacks in running output."""
    headers = search.all_holding(HEADER, lines)
    found: list[Failure] = []
    end = 0
    for start in headers[: _MOST_TRACEBACKS * 4]:  # a chain has several
        if start < end or len(found) == _MOST_TRACEBACKS:
            continue
        text = lines[start : start + _LONGEST_TRACEBACK]
        length = extent(text)
        if failure := parse(text[:length]):
            found.append(failure.shifted(start))
            end = start + length
    return found
