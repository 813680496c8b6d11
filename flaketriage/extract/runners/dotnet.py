"""`dotnet test`, with xUnit, NUnit or MSTest."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import dotnet
from flaketriage.patterns import pattern

TRIGGERS = ("Error Message:", "Stack Trace:", "The active test run was aborted", "\nfailed ", "Z failed ")

_VERDICT = pattern(r"\s*+(?:Failed|X) ++(\S.*?)(?: \[[<\d ms.]++\])?\s*+$")
_PLATFORM_VERDICT = pattern(r"failed (\S.*) \([\dms ]++\)\s*+$")  # Microsoft.Testing.Platform
_ENDS = pattern(r"\s*+(?:(?:Failed|Passed|Skipped|X)[ !]|Standard Output Messages|Test Run |Results File|\[xUnit\.net)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if hit.text.startswith("The active test run was aborted"):
        yield _aborted(hit, cursor)
    elif verdict := _PLATFORM_VERDICT.match(hit.text[:1000]):
        yield dotnet.parse(cursor.section(lambda line: line[:1].strip(), limit=500)).placed(hit.number + 1, verdict[1])
    elif hit.text.strip() in ("Error Message:", "Stack Trace:") and (
        verdict := _VERDICT.match(cursor.line(hit.number - 1)[:1000])
    ):
        lines = cursor.section(_ENDS.match, limit=500)
        has_message = "Message" in hit.text
        yield (
            dotnet.parse(lines).placed(hit.number + 1, verdict[1])
            if has_message
            else named(verdict[1], hit.number, verdict[0])
        )


def _aborted(hit: Line, cursor: Cursor) -> Failure:
    lines = cursor.peek(60)
    names = (lines[i + 1].strip() for i in range(len(lines) - 1) if "running when the crash occurred" in lines[i])
    test = next(names, None)
    shown = "\n".join(line[:300] for line in [hit.text, *lines[:8]] if line.strip())
    return Failure(hit.text, shown, hit.number, test=test, phase="call" if test else "step", category="crash")
