"""doctest, the C++ framework."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.excerpt import around
from flaketriage.extract.failure import Failure, Frame, line_number, of_one_test
from flaketriage.patterns import pattern

_HEADING = "TEST CASE:  "
TRIGGERS = (_HEADING,)

_ERROR = pattern(r"(?P<file>\S.{0,500}?)[:(](?P<line>\d++)\)?: (?:FATAL )?ERROR: (?P<said>.*)")
_RULE = search.starting("=" * 40)
_FORGIVEN = search.holding("so marking it as not failed")
_MARKED_AS_FAILED = pattern(r"(?:Should have failed but|Didn't fail exactly|Test case exceeded time limit) .*")
_THREW = "test case THREW exception: "
_CRASHED = "test case CRASHED: "
_LONGEST_TEST = 2000  # lines
_MOST_FAILURES = 10  # of one test


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read all that one test has reported."""
    if hit.text.startswith(_HEADING):
        lines = [hit.text, *cursor.section(_RULE, limit=_LONGEST_TEST)]
        yield from of_one_test(each.shifted(hit.number) for each in _of_test(lines))


def all_in(lines: Sequence[str]) -> Iterator[Failure]:
    """Yield the failed tests in the output of one program."""
    for at, line in enumerate(lines):
        if line.startswith(_HEADING):
            stop = search.first(lines, _RULE, at, at + _LONGEST_TEST) or at + _LONGEST_TEST
            yield from (each.shifted(at) for each in _of_test(lines[at:stop]))


def _of_test(lines: Sequence[str]) -> Iterator[Failure]:
    """The heading names the test, and then each subcase on a line of its own."""
    if any(map(_FORGIVEN, lines)):
        return
    names = lines[: search.end(lines, lambda line: not line.strip())]
    test = " / ".join(name.removeprefix(_HEADING).strip() for name in names)
    for at, verdict in search.matches(_MARKED_AS_FAILED, lines):
        yield Failure(verdict[0], verdict[0], at, test=test, personal=True).under(test)
    for at, error in search.matches(_ERROR, lines)[:_MOST_FAILURES]:
        frame = Frame(error["file"], line=line_number(error["line"]))
        report = Failure(error["said"], around(lines, at, before=0, after=4), at, frame=frame, test=test).under(test)
        if report.message.startswith(_CRASHED):
            yield signals.death(report, "", report.message.removeprefix(_CRASHED).partition(" ")[0])
        elif report.message.startswith(_THREW):
            yield report._replace(message=report.message.removeprefix(_THREW))
        else:
            yield report._replace(assertion=True, identity=report.message)
