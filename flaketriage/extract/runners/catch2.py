"""Catch2."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, signals, unannotated
from flaketriage.extract.excerpt import ending, excerpt, quoted
from flaketriage.extract.failure import Failure, Frame, Standing, line_number
from flaketriage.patterns import pattern

TRIGGERS = (": FAILED:",)

_FAILED = pattern(r"(?P<file>\S.{0,500}?)[:(](?P<line>\d++)\)?: FAILED:\s*+$")
_ENDS_REPORT = pattern(r"[-=]{40}|\S.{0,500}?[:(]\d++\)?: (?:FAILED|PASSED|SKIPPED|warning|$)|\[\d++/\d++\] ")
_PLACE = pattern(r"at (?P<file>.+)[:(](?P<line>\d++)\)?$")
_SIGNAL = pattern(r"SIG[A-Z]++ - ")
_EXPANSION = "with expansion:"
_RULE = search.starting("-" * 40)
_A_TEST_FAILED = pattern(r"test cases: .*\d failed(?! as)")
_ONLY_EXPECTED = pattern(r"assertions: ++\d++ \|(?: ++\d++ passed \|)? ++(\d{1,9}) failed as expected")
_LONGEST_RUN = 5000  # lines from a program's first failure to its tally
_LONGEST_REPORT = 60  # lines
_LONGEST_TEST = 400  # lines between a test's heading and its last failure


class _Memory:
    looked_ahead_to = 0  # the line of the running program's tally, or as far as it was looked for
    is_forgiven = False
    last_case = ""  # which its sections and generated values report again


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read one failed assertion. Its test is named in the last heading above it."""
    failed = _FAILED.match(unannotated(hit.text))
    before = cursor.behind(hit.number, _LONGEST_TEST) if failed else []
    test = _test_above(before)
    if not failed or not test:
        return
    memory = cursor.step.memory(_Memory)
    if hit.number > memory.looked_ahead_to:
        length, memory.is_forgiven = _rest_of_run(islice(cursor.ahead(), _LONGEST_RUN))
        memory.looked_ahead_to, memory.last_case = hit.number + length, ""
    body = cursor.section(_ENDS_REPORT.match, limit=_LONGEST_REPORT)
    case = test.partition("/")[0]
    is_further, memory.last_case = case == memory.last_case, case
    standing = Standing.ALLOWED if memory.is_forgiven else Standing.FAILED
    yield _report(failed, body).placed(hit.number, test, standing=standing).under(test)._replace(is_further=is_further)
    if cursor.step.header and not cursor.peek(1):  # whatever ended it, it was not a check that the run went on from
        shown = ending([hit.text, *body])
        yield Failure(
            "The test program ended before its tally", shown, cursor.position, phase="step", category="unknown"
        )


def all_in(lines: Sequence[str]) -> Iterator[Failure]:
    """Yield the failed assertions in the output of one program."""
    reports = search.matches(_FAILED, lines)
    if reports and _rest_of_run(lines[reports[0][0] + 1 :])[1]:
        return
    for at, failed in reports:
        if test := _test_above(lines[max(0, at - _LONGEST_TEST) : at]):
            body = lines[at + 1 : at + 1 + _LONGEST_REPORT]
            yield _report(failed, body[: search.end(body, _ENDS_REPORT.match)]).placed(at, test).under(test)


def read_report(lines: Sequence[str], *, is_error: bool) -> Failure | None:
    """Read a report as the XML holds it: with its place last, and no heading above a message or an exception."""
    if search.text_at(lines, 0) != "FAILED:" or not (place := _PLACE.match(lines[-1][: search.LONGEST_MATCHED])):
        return None
    body = lines[1:-1]
    report = Failure("", quoted(lines), frame=_frame(place))
    said = next((line for line in body if search.is_unindented(line) and line != _EXPANSION), "")
    if is_error and _SIGNAL.match(said):
        return signals.death(report._replace(message=said), "", said)
    if is_error:
        return report._replace(message=said)
    if _paragraphs(body)[""]:  # it has an assertion, and any message only adds to that
        return _diagnosed(report, body)
    return report._replace(message=_explicit(said, report), assertion=True)


def _frame(place: re.Match[str]) -> Frame:
    return Frame(place["file"], line=line_number(place["line"]))


def _rest_of_run(lines: Iterable[str]) -> tuple[int, bool]:
    """Return how many lines there are up to the tally, and whether it says that every failure was expected.

    A test marked `[!mayfail]` is reported like any other, so only the tally tells.
    """
    length, failures = 0, 1
    for length, line in enumerate(lines, 1):
        if _A_TEST_FAILED.match(line):  # one that should have failed, and did not, has no failed assertion
            return length, False
        if line.startswith("assertions: "):
            expected = _ONLY_EXPECTED.match(line)
            return length, bool(expected and int(expected[1]) >= failures)
        failures += line.endswith(": FAILED:")
    return length, False


def _report(failed: re.Match[str], body: Sequence[str]) -> Failure:
    lines = [failed[0], *body]
    shown = excerpt(lines, [index for index, line in enumerate(lines) if line.strip()])
    return _diagnosed(Failure("", shown, frame=_frame(failed)), body)


def _test_above(lines: Sequence[str]) -> str | None:
    """Return the name, with its sections as the XML spells them, that stands between the last two rules."""
    closing = search.last(lines, _RULE)
    if closing is None:
        return None
    opening = search.last(lines, _RULE, stop=closing)
    if opening is None:
        return None
    return "/".join(line.strip() for line in lines[opening + 1 : closing] if line.strip()) or None


def _diagnosed(report: Failure, lines: Sequence[str]) -> Failure:
    """A report is the assertion as written, and then paragraphs that each have a heading."""
    paragraphs = _paragraphs(lines)
    for heading, text in paragraphs.items():
        if heading.startswith("due to a fatal error"):
            return signals.death(report._replace(message=text), "", text)
        if heading.startswith("due to unexpected exception"):
            return report._replace(message=text)
        if heading.startswith("explicitly"):
            return report._replace(message=_explicit(text, report), assertion=True)
    message = paragraphs[""]
    if values := paragraphs.get(_EXPANSION):
        message += f" failed: {values}"
    return report._replace(message=message, assertion=True, identity=paragraphs[""])


def _explicit(text: str, report: Failure) -> str:
    """`FAIL(0)` says nothing but where it stands."""
    if report.frame and not any(map(str.isalpha, text)):
        return f"FAIL({text}) in {report.frame.file}"
    return text


def _paragraphs(lines: Sequence[str]) -> dict[str, str]:
    """Return the indented text under each heading. The assertion has none."""
    heading, paragraphs = "", {"": ""}
    for line in lines:
        if search.is_unindented(line):
            heading = line.strip()
        elif line.strip():
            paragraphs[heading] = f"{paragraphs.get(heading, '')} {line.strip()}".strip()
    return paragraphs
