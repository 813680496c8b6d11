"""`dotnet test`, with xUnit, NUnit or MSTest."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, named, phase_of
from flaketriage.extract.stacks import dotnet
from flaketriage.patterns import pattern

_ABORTED = "The active test run was aborted"
TRIGGERS = ("Error Message:", "Stack Trace:", _ABORTED, "\nfailed ", "Z failed ")

_VERDICT = pattern(r"\s*+(?:Failed|X) ++(\S.*?)(?: \[[<\d ms.]++\])?\s*+$")
_PLATFORM_VERDICT = pattern(r"failed (\S.*) \([\dms ]++\)\s*+$")  # Microsoft.Testing.Platform
_ENDS = pattern(r"\s*+(?:(?:Failed|Passed|Skipped|X)[ !]|Standard Output Messages|Test Run |Results File|\[xUnit\.net)")
_LONGEST_REPORT = 500  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test's report, or the end of a test host that died."""
    if hit.text.startswith(_ABORTED):
        yield _aborted(hit, cursor)
    elif verdict := _PLATFORM_VERDICT.match(hit.text[: search.LONGEST_MATCHED]):
        lines = cursor.section(search.is_unindented, limit=_LONGEST_REPORT)
        yield dotnet.parse(lines).placed(hit.number + 1, verdict[1])
    elif hit.text.strip() in ("Error Message:", "Stack Trace:"):
        yield from _report(hit, cursor)


def _report(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The verdict above it is too common a line to be a trigger."""
    verdict = _VERDICT.match(cursor.line(hit.number - 1)[: search.LONGEST_MATCHED])
    if not verdict:
        return
    lines = cursor.section(_ENDS.match, limit=_LONGEST_REPORT)
    if "Message" in hit.text:
        yield dotnet.parse(lines).placed(hit.number + 1, verdict[1])
    else:
        yield named(verdict[1], hit.number, verdict[0])


def _aborted(hit: Line, cursor: Cursor) -> Failure:
    lines = cursor.peek(60)
    heading = search.end(lines, search.holding("running when the crash occurred"))
    test = search.text_at(lines, heading + 1) or None
    shown = quoted(line for line in [hit.text, *lines[:8]] if line.strip())
    return Failure(message=hit.text, excerpt=shown, line=hit.number, test=test, phase=phase_of(test), category="crash")
