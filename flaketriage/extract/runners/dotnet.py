"""`dotnet test`, with xUnit, NUnit or MSTest."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import around, excerpt
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import dotnet
from flaketriage.patterns import pattern

_ABORTED = "The active test run was aborted"
_HUNG = "The specified inactivity time"
TRIGGERS = ("Error Message:", "Stack Trace:", _ABORTED, "\nfailed ", "Z failed ")

_VERDICT = pattern(r"\s*+(?:Failed|X) ++(\S.*?)(?: \[[<\d ms.]++\])?\s*+$")
_PLATFORM_VERDICT = pattern(r"failed (?:\(canceled\) )?(\S.*) \([\dms ]++\)\s*+$")  # Microsoft.Testing.Platform
_ASSEMBLY = pattern(r"  from .*\.(?:dll|exe) \(")
_ENDS = pattern(r"\s*+(?:(?:Failed|Passed|Skipped|X)[ !]|Standard Output Messages|Test Run |Results File|\[xUnit\.net)")
_LONGEST_REPORT = 500  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test's report, or the end of a test host that died."""
    if hit.text.startswith(_ABORTED):
        yield from _aborted(hit, cursor)
    elif verdict := _PLATFORM_VERDICT.match(hit.text[: search.LONGEST_MATCHED]):
        lines = cursor.section(search.is_unindented, limit=_LONGEST_REPORT)
        report = ["" if _ASSEMBLY.match(line) else line for line in lines]
        yield dotnet.parse(report).placed(hit.number + 1, verdict[1]).under(hit.text)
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


def _aborted(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """The test host died, or `--blame-hang` ended it. Each test that was running is named."""
    before = cursor.behind(hit.number, 10)
    lines = [*before, hit.text, *cursor.peek(_LONGEST_REPORT)]
    lines = lines[: search.end(lines, search.starting(_ABORTED), len(before) + 1)]
    failure = _why_aborted(lines, len(before)).shifted(hit.number - len(before))
    heading = search.end(lines, search.holding("running when the crash occurred"), len(before))
    tests = lines[heading + 1 : search.end(lines, lambda line: not line.strip(), heading + 1)]
    for test in tests:
        yield failure._replace(test=test.strip())
    if not tests:
        yield failure._replace(phase="step")


def _why_aborted(lines: list[str], at: int) -> Failure:
    hang = search.first(lines, search.holding(_HUNG))
    if hang is not None:
        message = lines[hang][lines[hang].index(_HUNG) :].partition(". ")[0]
        return Failure(message=message, excerpt=excerpt(lines, [hang, at]), line=hang).as_time_limit()
    stop = search.end(lines, lambda line: not line.strip(), at)
    last_words = [lines[at].partition(" crashed : ")[2], *lines[at + 1 : stop]]
    thrown = dotnet.parse(last_words)
    if thrown.error:  # on another thread, so in whichever test
        return thrown.shifted(at).under(lines[at])._replace(category="crash", shared=True)
    shown = around(lines, at, before=0, after=8)
    return Failure(message=lines[at], excerpt=shown, line=at, category="crash", shared=True, lacks_report=True)
