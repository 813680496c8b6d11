"""Catch2's console reporter."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, signals, unannotated
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.patterns import pattern

TRIGGERS = (": FAILED:",)

_FAILED = pattern(r"(?P<file>\S.{0,500}?)[:(](?P<line>\d++)\)?: FAILED:\s*+$")
_ENDS_REPORT = pattern(r"[-=]{40}|\S.{0,500}?[:(]\d++\)?: (?:FAILED|PASSED|SKIPPED|warning|$)|\[\d++/\d++\] ")
_RULE = search.starting("-" * 40)
_LONGEST_REPORT = 60  # lines
_LONGEST_TEST = 400  # lines between a test's heading and its last failure


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read one failed assertion. Its test is named in the last heading above it."""
    failed = _FAILED.match(unannotated(hit.text))
    if not failed:
        return
    test = _test_above(cursor.behind(hit.number, _LONGEST_TEST))
    if test is None:
        return
    lines = [hit.text, *cursor.section(_ENDS_REPORT.match, limit=_LONGEST_REPORT)]
    frame = Frame(failed["file"], line=line_number(failed["line"]))
    shown = excerpt(lines, [index for index, line in enumerate(lines) if line.strip()])
    yield _diagnosed(Failure("", shown, frame=frame), lines[1:]).placed(hit.number, test).under(test)


def _test_above(lines: Sequence[str]) -> str | None:
    """Return the name, with its sections, that stands between the last two rules."""
    closing = search.last(lines, _RULE)
    if closing is None:
        return None
    opening = search.last(lines, _RULE, stop=closing)
    if opening is None:
        return None
    return " / ".join(line.strip() for line in lines[opening + 1 : closing] if line.strip()) or None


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
    if values := paragraphs.get("with expansion:"):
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
