"""Playwright's test runner, with any reporter that prints text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.excerpt import first_text
from flaketriage.extract.failure import Failure, named, recovered
from flaketriage.extract.runners import js_reports
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

# A title has a column number before its first "›", and a closing list a count before its one word.
TRIGGERS = (*(f"{digit} ›" for digit in range(10)), " flaky", " failed\n", " failed\r")

_TITLE = r"(?P<title>(?P<place>(?:\[[^\]]*+\] › )?\S+:\d++:\d++) › [^─]*+)"
_HEADING = pattern(rf"\s*+\d++\) {_TITLE}")
_LISTED = pattern(rf"\s++{_TITLE}")
_LIST = pattern(r"\s++\d++ (flaky|failed)\s*+$")
_ENDS = pattern(r" {0,3}\S")  # a report is indented by four
_LINE_AND_COLUMN = pattern(r":\d++:\d++(?= ›)")
_ATTACHMENT_END = pattern(r"\s*+─{20}")
_TEST_TIMED_OUT = pattern(r"\s*+Test timeout of \d++ms exceeded\.\s*+$")
_SOFT_SOURCE = pattern(r"\s*+> *+\d++ \|(.*\.soft\(.*)")
_LONGEST_REPORT = 3000  # lines, with all its retries
_MOST_ERRORS = 20  # in one report


@dataclass
class _Memory:
    """The ids that have a report, under each way of listing them: a heading can go on to name a step."""

    reported: dict[tuple[str, str], set[str]] = field(default_factory=lambda: defaultdict(set))


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a report, or the closing list of failed or flaky tests."""
    text = unannotated(hit.text)[: search.LONGEST_MATCHED]
    if heading := _HEADING.match(text):
        test = _test(heading["title"])
        for as_listed in accumulate(test.split(" › "), "{} › {}".format):
            cursor.step.memory(_Memory).reported[heading["place"], as_listed].add(test)
        errors = _errors(cursor.section(_ENDS.match, limit=_LONGEST_REPORT))
        if not errors:
            yield named(test, hit.number, text)
        for failure in errors:
            yield failure.shifted(hit.number + 1)._replace(test=test).under(text)
    elif listed := _LIST.match(text):
        yield from _listed(hit, cursor, flaky=listed[1] == "flaky")


def read_report(lines: Sequence[str]) -> list[Failure]:
    """Read a report as the XML holds it: under a heading without a number."""
    heading = _LISTED.match(f" {search.text_at(lines, 0)[: search.LONGEST_MATCHED]}")
    if not heading:
        return []
    return [each._replace(test=_test(heading["title"])) for each in _errors(lines[1:])]


def _test(title: str) -> str:
    return _LINE_AND_COLUMN.sub("", title).strip()


def _listed(hit: Line, cursor: Cursor, *, flaky: bool) -> Iterator[Failure]:
    reported = cursor.step.memory(_Memory).reported
    lines = cursor.section(lambda line: not _LISTED.match(line[: search.LONGEST_MATCHED]))
    for index, entry in search.matches(_LISTED, lines):
        test, number = _test(entry["title"]), hit.number + 1 + index
        headings = sorted(reported[entry["place"], test])
        if not headings:
            yield named(test, number, lines[index])
        if flaky:
            yield from (recovered(each, number) for each in headings or [test])


def _errors(body: Sequence[str]) -> list[Failure]:
    """Each error of each try. Soft assertions, and a hook that fails after the test, give a try several."""
    lines = _without_extras(body)
    distinct: dict[object, Failure] = {}  # a check can see other values in each try
    for start, stop in pairwise([*_starts(lines)[:_MOST_ERRORS], len(lines)]):
        stop = search.first(lines, search.holding("Retry #"), start, stop) or stop
        following = first_text(lines, start + 1)
        if _TEST_TIMED_OUT.match(lines[start]) and following < stop and javascript.ERROR.match(lines[following]):
            start = following  # what the test was waiting for
        for each in js_reports.read(lines[start:stop], start):
            failure = _with_soft_source(each, lines[start:stop])
            place = failure.frame, failure.frame and failure.frame.line
            distinct.setdefault((failure.phase, failure.error, place, failure.identity or failure.message), failure)
    return list(distinct.values())


def _with_soft_source(failure: Failure, lines: Sequence[str]) -> Failure:
    """Soft assertions fail side by side, often with one matcher, so each is also known by its source."""
    marked = search.matches(_SOFT_SOURCE, lines)
    if not marked or not failure.frame or not failure.identity:
        return failure
    source = marked[0][1][1].strip()
    return failure._replace(identity=f"{failure.identity} {source}", frame=replace(failure.frame, source=source))


def _without_extras(body: Sequence[str]) -> list[str]:
    """Blank the attachments, so that each line keeps its index."""
    lines = []
    in_attachment = False
    for line in body:
        if line.lstrip().startswith("attachment #"):
            in_attachment = True
        if in_attachment or line.lstrip().startswith("Error Context: "):
            lines.append("")
        else:
            lines.append(line)
        if _ATTACHMENT_END.match(line):
            in_attachment = False
    return lines


def _starts(lines: Sequence[str]) -> list[int]:
    """An error begins where the stack of another, or the heading of a retry, has ended."""
    starts = []
    expects_error = True
    for index, line in enumerate(lines):
        text = line.lstrip()
        if text.startswith("Retry #") or javascript.is_frame(line):
            expects_error = True
        elif expects_error and text and not text.startswith("at "):
            expects_error = False
            if not text.startswith("[cause]"):
                starts.append(index)
    return starts
