"""What Web Test Runner reports of a file as a whole. A test in a suite is a row of `formats.py`."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import formats, js_reports, tallies
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_FORMAT = formats.FORMATS["Web Test Runner"]
_FINISHED = "Finished running tests in "
TRIGGERS = (*_FORMAT.triggers, _FINISHED)

_FILE = pattern(r"(\S+\.(?:[cm]?[jt]sx?|html)):$")
_NOT_IMPORTED = "Could not import your test module"
_TALLY = pattern(rf"{_FINISHED}\S++ with (\d{{1,9}}) failed tests?")
_LONGEST_FILE = 300  # lines
_ABOVE_TALLY = 20  # lines, with one for each browser


class _Memory:
    a_hook_failed = False  # then each test that it kept from running counts as failed, and has no report


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the tally, or a report that the row leaves."""
    if tally := _TALLY.match(hit.text):
        if not cursor.step.memory(_Memory).a_hook_failed:
            yield tallies.of(int(tally[1]) // _count_browsers(hit, cursor), hit.number, hit.text)
    elif hit.text.startswith(_FORMAT.triggers) and not cursor.line(hit.number - 1).strip():
        yield from _report(hit, cursor)


def _count_browsers(hit: Line, cursor: Cursor) -> int:
    """A test counts for each browser, and is reported once."""
    return max(1, sum(" test files | " in line for line in cursor.behind(hit.number, _ABOVE_TALLY)))


def _report(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed import, an error in a hook, or a test, under the heading that names its file."""
    said, under = hit.text.strip()[2 : search.LONGEST_MATCHED], cursor.next_line()
    if _FORMAT.heading.match(f"{hit.text}\n{under}"[: search.LONGEST_MATCHED]):
        return
    is_test = javascript.ERROR.match(under) or (" > " in said and not javascript.ERROR.match(said))
    before = cursor.behind(hit.number, _LONGEST_FILE)
    start = search.last(before, search.is_unindented) or 0
    file = _FILE.match(search.text_at(before, start)[: search.LONGEST_MATCHED])
    if not file:
        return
    body = cursor.section(_FORMAT.ends.match, limit=_LONGEST_FILE)
    if is_test:
        yield from (each._replace(test=said).under(hit.text) for each in js_reports.read(body, hit.number + 1))
    elif said.startswith(_NOT_IMPORTED):
        logs = [*before[start:], said]
        yield _not_imported(logs).placed(hit.number + 1 - len(logs), file[1], "collect")
    else:
        cursor.step.memory(_Memory).a_hook_failed = True
        yield javascript.parse([said, *body]).placed(hit.number, file[1]).under(file[0])


def _not_imported(lines: Sequence[str]) -> Failure:
    """The reason is the last error in the browser's log, if it has one."""
    at = search.last(lines, javascript.ERROR.match)
    if at is None:
        return Failure(_NOT_IMPORTED, quoted(lines[-20:]), len(lines) - 1, personal=True)
    return javascript.parse(lines[at:]).shifted(at).under(lines[0])
