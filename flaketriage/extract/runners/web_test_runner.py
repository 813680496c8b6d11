"""What Web Test Runner reports of a file as a whole. A test in a suite is a row of `formats.py`."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import formats, js_reports
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_FORMAT = formats.FORMATS["Web Test Runner"]
TRIGGERS = _FORMAT.triggers

_FILE = pattern(r"(\S+\.(?:[cm]?[jt]sx?|html)):$")
_NOT_IMPORTED = "Could not import your test module"
_LONGEST_FILE = 300  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed import, an error in a hook, or a test outside any suite, under the heading that names its file."""
    if not hit.text.startswith(TRIGGERS) or cursor.line(hit.number - 1).strip():
        return
    said = hit.text.strip()[2 : search.LONGEST_MATCHED]
    is_test = javascript.ERROR.match(cursor.next_line()) is not None
    if is_test and " > " in said:
        return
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
        yield javascript.parse([said, *body]).placed(hit.number, file[1]).under(file[0])


def _not_imported(lines: Sequence[str]) -> Failure:
    """The reason is the last error in the browser's log, if it has one."""
    at = search.last(lines, javascript.ERROR.match)
    if at is None:
        return Failure(_NOT_IMPORTED, quoted(lines[-20:]), len(lines) - 1, personal=True)
    return javascript.parse(lines[at:]).shifted(at).under(lines[0])
