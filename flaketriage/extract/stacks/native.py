"""C and C++: GoogleTest's failures and the sanitizers' reports."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from flaketriage.extract import search
from flaketriage.extract.excerpt import around, excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import FrameAt, blamed, is_foreign, lines_of
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

_SANITIZER = pattern(r"(?:==\d++== ?)?(?:ERROR|WARNING): (?P<tool>\w+Sanitizer): (?P<message>.*)")
_UNDEFINED = pattern(r"(?P<file>\S+):(?P<line>\d++):\d++: runtime error: (?P<message>.*)")
_FRAME = pattern(r"\s++#\d++ (?:0x\w++ in )?(?P<function>.+?) (?P<file>\S+?):(?P<line>\d++)(?::\d++)?(?: \(.*)?$")
_AFTER_THE_KIND = pattern(r" on (?:unknown )?address| \(pid=| on 0x|: 0x| in thread")
_TOOLS: dict[str, Category] = {"ThreadSanitizer": "race", "LeakSanitizer": "resource"}  # the others report crashes

_EXPECTATION = pattern(
    r"(?P<file>(?:[A-Za-z]:)?[^:(]++)(?:(?::(?P<line>\d++))?: Failure|\((?P<msvc_line>\d++)\): error:)"
    r"(?: (?P<said>.*)|\s*+$)"
)
_PLACE_IN_XML = pattern(r"\S+\.(?:cc|cpp|cxx|c|h|hpp):\d++$|unknown file$")
_ENDS_EXPECTATION = pattern(r"\[  FAILED|\[ RUN  |={18}|[^:]*+:\d++: Failure")
_MOST_FAILURES = 10  # of each kind in one test
_GENERIC_OPENINGS = ("Expected equality of these values:", "Failed")
_LONGEST_HEADING = 500  # characters


def report_heading(line: str) -> re.Match[str] | None:
    """Match the line that opens a sanitizer's report, which may come after a test's unfinished line."""
    return _SANITIZER.search(line[-_LONGEST_HEADING:])


def parse_all(lines: Sequence[str]) -> list[Failure]:
    """Return each sanitizer's report, and then each expectation of GoogleTest that was not met."""
    return [*islice(_reports(lines), _MOST_FAILURES), *islice(_expectations(lines), _MOST_FAILURES)]


def sanitizer(lines: Sequence[str]) -> Failure | None:
    """Return the first report of any sanitizer."""
    return next(_reports(lines), None)


def _reports(lines: Sequence[str]) -> Iterator[Failure]:
    for at, line in enumerate(lines):
        if "Sanitizer" in line and (heading := report_heading(line)):
            yield _report(lines, at, heading["tool"], heading["message"])
        elif "runtime error: " in line and (undefined := _UNDEFINED.match(line[:_LONGEST_HEADING])):
            yield Failure(
                message=undefined["message"],
                excerpt=around(lines, at, before=0, after=6),
                line=at,
                error="UndefinedBehaviorSanitizer",
                frame=Frame(undefined["file"], line=line_number(undefined["line"])),
                category="crash",
            )


def _report(lines: Sequence[str], at: int, tool: str, message: str) -> Failure:
    summary = min(search.end(lines, search.starting("SUMMARY: "), at), len(lines) - 1)
    own = _own_frames(lines, at, summary)
    kind = _AFTER_THE_KIND.split(message)[0]
    frame = blamed(own)
    if kind == "data race":  # either access can be the one that is caught second
        accesses = [entry.frame for entry in own if lines[entry.at].lstrip().startswith("#0 ")]
        frame = min(accesses[:2], default=frame)
    headings = [index for index in range(at + 1, summary) if lines[index].rstrip().endswith(":")]
    return Failure(
        message=message,
        excerpt=excerpt(lines, [at, summary, at + 1, *headings[:3], *lines_of(own[:10])]),
        line=at,
        error=tool,
        frame=frame,
        category=_TOOLS.get(tool, "crash"),
        identity=kind,
    )


def _own_frames(lines: Sequence[str], start: int, stop: int) -> list[FrameAt]:
    own = []
    for index, found in search.matches(_FRAME, lines, start, stop):
        if not is_foreign(found["file"]):
            function = found["function"].partition("(")[0]
            own.append(FrameAt(Frame(found["file"], function, line=line_number(found["line"])), index))
    return own


def expectation(lines: Sequence[str]) -> Failure | None:
    """Return GoogleTest's first `file:line: Failure`."""
    return next(_expectations(lines), None)


def _expectations(lines: Sequence[str]) -> Iterator[Failure]:
    if lines and _PLACE_IN_XML.match(lines[0][:_LONGEST_HEADING]):
        lines = [f"{lines[0]}: Failure", *lines[1:]]
    for at, line in enumerate(lines):
        if (": Failure" in line or "): error:" in line) and (found := _EXPECTATION.match(line)):
            yield _unmet(lines, at, found)


def _unmet(lines: Sequence[str], at: int, found: re.Match[str]) -> Failure:
    said = [text.strip() for text in (found["said"] or "", *lines[at + 1 : at + 3]) if text.strip()]
    message = search.text_at(said, 0)
    if message in _GENERIC_OPENINGS:
        message = " ".join(said[:2])
    stop = search.end(lines, _ENDS_EXPECTATION.match, at + 1)
    failure = Failure(message=message, excerpt=excerpt(lines, range(at, min(stop, at + 24))), line=at)
    if not found["said"] and at + 1 < len(lines):
        failure = failure.shifted(1)
    if found["file"] == "unknown file":  # an exception left the test
        return failure
    frame = Frame(found["file"], line=line_number(found["line"] or found["msvc_line"]))
    return failure._replace(frame=frame, assertion=True)
