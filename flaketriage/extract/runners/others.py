"""Reading a report in one of the layouts that `formats.py` lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, unannotated
from flaketriage.extract.failure import Failure, Frame, line_number, of_one_test
from flaketriage.extract.runners.formats import FORMATS, NATIVE, Format
from flaketriage.patterns import pattern

_BY_TRIGGER = [(trigger.rstrip("\r\n"), each) for each in FORMATS.values() for trigger in each.triggers]
TRIGGERS = (*{trigger: None for each in FORMATS.values() for trigger in each.triggers}, "There was ", "There were ")

_PHPUNIT_LIST = pattern(r"There (?:was|were) \d++ (?:risky|skipped|incomplete|PHPUnit (?:test runner )?deprec|warning)")
_LONGEST_REPORT = 300  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a report in one of the `FORMATS`."""
    if _PHPUNIT_LIST.match(hit.text):  # laid out like failures
        cursor.section(search.starting("--", "FAILURES!", "ERRORS!", "OK"))
        return
    for trigger, layout in _BY_TRIGGER:
        if trigger in hit.text and (heading := _heading(layout, unannotated(hit.text), cursor)):
            if "Skipped:" not in cursor.line(hit.number - 1):
                body = cursor.section(layout.ends.match, limit=_LONGEST_REPORT)
                yield from (each.shifted(hit.number) for each in read(layout, heading, body))
            return


def all_in(lines: Sequence[str]) -> Iterator[Failure]:
    """Yield the failed tests in the output of one native program."""
    for layout in NATIVE.values():
        for at, heading in search.matches(layout.heading, lines):
            body = lines[at + 1 : at + 1 + _LONGEST_REPORT]
            body = body[: search.end(body, layout.ends.match)]
            yield from (each.shifted(at) for each in read(layout, heading, body))


def _heading(layout: Format, text: str, cursor: Cursor) -> re.Match[str] | None:
    if layout.has_two_lines:
        text = f"{text}\n{cursor.next_line()}"
    return layout.heading.match(text[: search.LONGEST_MATCHED])


def read(layout: Format, heading: re.Match[str], body: Sequence[str]) -> Iterator[Failure]:
    """Yield a report's failures, with their lines counted from its heading."""
    stated = heading.groupdict("")
    test = ".".join(filter(None, [stated.get("scope"), stated["test"].strip()]))
    if not test and stated.get("file"):
        test = f"{stated['file']}:{stated['line']}"
    lines = [_without(layout.margin, line) for line in body]
    first_line = min(1, len(body))  # the heading, if it is all that there is
    if stated.get("said"):
        lines, first_line = [stated["said"], *lines], 0
    title = heading.string.partition("\n")[0]
    for failure in of_one_test(layout.read(lines, test)):
        if not body:
            failure = failure._replace(excerpt="")
        yield _completed(failure, stated).placed(first_line, test).under(title)


def _without(margin: str, line: str) -> str:
    if margin and line.lstrip().startswith(margin):
        return line.partition(margin)[2]
    return line


def _completed(failure: Failure, stated: dict[str, str]) -> Failure:
    """Add what only the heading says. It gives an assertion's own place, where a stack may begin further out."""
    if stated.get("check"):
        failure = failure._replace(assertion=True)
    if stated.get("crash"):
        failure = failure._replace(category="crash", assertion=False)
    if stated.get("error") and not failure.error:
        failure = failure._replace(error=stated["error"], assertion=False)
    if stated.get("file") and (failure.assertion or not failure.frame):
        frame = replace(failure.frame or Frame(""), file=stated["file"], line=line_number(stated["line"]))
        return failure._replace(frame=frame)
    return failure
