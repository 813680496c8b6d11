"""What a Go test leaves behind: race reports, a panic, leaked goroutines, and what it reported itself."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import go_frames, go_reports
from flaketriage.extract.stacks.frames import FrameAt, blamed
from flaketriage.patterns import pattern

RACE = "WARNING: DATA RACE"
TIMED_OUT = "panic: test timed out"
# The last form is a signal in C code.
PANIC = pattern(r"\s*+(?:(?:panic|fatal error): |(?=(?P<signal>SIG(?:SEGV|ABRT|BUS|ILL)): [a-z]))(?P<message>.*)")
PANIC_TO_STACK = 60  # lines; without a stack this near, "panic:" is only a word

_SIGNAL = pattern(r"\s*+\[signal (SIG\w+)")
_RUNNING = pattern(r"\s++(Test\S*+) \(\S+\)$")
_TOO_LATE = pattern(r"\w++ in goroutine after (?P<test>\S++) has completed")
_LEAK = pattern(r"[\s\[]*+(Goroutine \d++ in state .*, with \S++ on top of the stack):")  # goleak
_LONGEST_DUMP = 3000  # lines
_MOST_FAILURES = 10  # of each kind in one test


def parse_all(lines: Sequence[str]) -> list[Failure]:
    """Return each way in which a test failed. Beside a race or a panic, a line that may only be logging is none."""
    failures = [*_races(lines), *_first_panic(lines), *_leaks(lines), *go_reports.failed_cleanups(lines)]
    if not failures:
        failures = _race_elsewhere(lines)
    if not failures:
        return go_reports.likeliest(lines)
    return [*failures, *go_reports.certain(lines)]


def _races(lines: Sequence[str]) -> Iterator[Failure]:
    for at in [index for index, line in enumerate(lines) if RACE in line][:_MOST_FAILURES]:
        stop = search.end(lines, lambda line: line.lstrip().startswith("====="), at)
        accesses = [index for index in range(at, stop) if " by " in lines[index] and "goroutine" in lines[index]][:2]
        sides = [blamed(go_frames.own(lines, start, stop)) for start in accesses]
        yield Failure(
            message=RACE,
            excerpt=excerpt(lines, [at, *(start + step for step in range(5) for start in accesses)]),
            line=at,
            frame=min(filter(None, sides), default=None),  # either access can be the one that is caught second
            test=go_frames.test_among(go_frames.own(lines, at, stop)),
            category="race",
            shared=True,
        )


def _race_elsewhere(lines: Sequence[str]) -> list[Failure]:
    """A race fails every test that is running, and its report is in the output of only one."""
    at = search.first(lines, search.holding(go_reports.RACE_NOTICE))
    if at is None:
        return []
    notice = Failure(message=go_reports.RACE_NOTICE, excerpt=lines[at].strip(), line=at, category="race")
    return [notice._replace(shared=True, lacks_report=True)]


def _first_panic(lines: Sequence[str]) -> list[Failure]:
    for at, panic in search.matches(PANIC, lines):
        stack = search.first(lines, search.holding("goroutine "), at + 1, at + PANIC_TO_STACK)
        if stack is not None:
            message = lines[at][panic.start("message") :].partition(" [recovered")[0]
            return [_panic(lines, stack, Failure(message=message, line=at, error=panic["signal"], category="crash"))]
    return []


def _panic(lines: Sequence[str], stack: int, failure: Failure) -> Failure:
    """Complete a panic, of which the message is known, from the stacks under it."""
    at = failure.line or 0
    own = go_frames.own(lines, at, at + _LONGEST_DUMP)
    failure = failure._replace(test=go_frames.test_among(own))
    for _, signal in search.matches(_SIGNAL, lines, at, at + 6)[:1]:
        failure = failure._replace(error=signal[1])
    if TIMED_OUT in lines[at]:
        running = [found[1] for _, found in search.matches(_RUNNING, lines, at, at + 20)]
        deepest = max(running, key=lambda name: name.count("/"), default=failure.test)
        failure = failure._replace(test=deepest, category="timeout")
        own = _stack_of_test(lines, own)
    elif late := _TOO_LATE.match(failure.message):  # what the goroutine was logging is chance
        failure = failure._replace(test=late["test"], category="race", identity="outlived its test")
    wanted = [*range(at, min(stack, at + 8) + 1), *go_frames.shown(own[:4])]
    return failure._replace(excerpt=excerpt(lines, wanted), frame=blamed(own))


def _stack_of_test(lines: Sequence[str], own: list[FrameAt]) -> list[FrameAt]:
    """A time-out dumps every goroutine, and only the test's own says where it was stuck."""
    in_tests = [each.at for each in own if go_frames.TEST_FUNCTION.match(each.frame.function)]
    if not in_tests:
        return []
    start = search.last(lines, lambda line: line.lstrip().startswith("goroutine "), stop=in_tests[0]) or 0
    return [each for each in own if start < each.at <= in_tests[0]]


def _leaks(lines: Sequence[str]) -> list[Failure]:
    """One failure for each kind of goroutine that goleak found. Whichever test noticed it is a bystander."""
    starts = [index for index, _ in search.matches(_LEAK, lines)]
    kinds: dict[object, Failure] = {}
    for start, stop in pairwise([*starts, len(lines)]):
        leak = _leak(lines, start, stop)
        kinds.setdefault((leak.identity, leak.frame), leak)
    return list(kinds.values())[:_MOST_FAILURES]


def _leak(lines: Sequence[str], start: int, stop: int) -> Failure:
    """A goroutine is known by the function that it was started in, since where it waits can change."""
    creator = search.first(lines, lambda line: line.lstrip().startswith("created by "), start, stop)
    started_in = ""
    if creator is not None and creator - 2 > start:
        started_in, stop = go_frames.function(lines[creator - 2].strip()), min(stop, creator + 2)
    return Failure(
        message=lines[start].strip(" \t[:"),
        excerpt=excerpt(lines, range(start, stop), most=24),
        line=start,
        frame=blamed(go_frames.own(lines, start, stop)),
        category="resource",
        identity=f"leaked goroutine {started_in}",
        shared=True,
    )
