"""Ginkgo, versions 1 and 2."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import around, first_text
from flaketriage.extract.failure import Failure, Frame, Standing, line_number, named
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = ("• [FAILED", "• [PANICKED", "• [TIMEDOUT", "• Failure", "•! Panic", "[FLAKEY TEST")

_VERDICT = pattern(r"\s*+\[(?P<outcome>FAILED|PANICKED|TIMEDOUT)\] (?!in \[)(?P<said>.*)")
_PLACE = pattern(r"\s*+(?:In \[\w++\] at: )?(?P<file>\S+\.go):(?P<line>\d++)(?: |$)")
_NODE = pattern(r" ?\[(?:It|(?:Just)?(Before|After)(?:Each|All))\]")
_PHASES: dict[str | None, Phase] = {None: "call", "Before": "setup", "After": "teardown"}
_RULE = "-" * 30
_DOTS = "•SP"  # for the specs that came before, on the same line


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the report of a spec that failed, or that passed on a later attempt."""
    if not hit.text.lstrip(_DOTS).startswith((" [", " Failure", "! Panic", "↺ ")):
        return
    lines = cursor.section(search.starting(_RULE), limit=3000)
    if not lines:
        return
    titles = [line[: search.LONGEST_MATCHED] for line in lines[:8:2]]  # each is followed by its place
    if "[" in hit.text[:4] or "↺" in hit.text:  # version 2 has the whole title on one line
        titles = titles[:1]
    test = _test(titles) or "".join(cursor.behind(hit.number, 1)).strip()  # verbose mode has it above
    if "FLAKEY" in hit.text:
        yield named(test, hit.number, f"{hit.text}\n{lines[0]}", Standing.RETRIED)
    else:
        failure = read_report(lines) or _old_report(lines)._replace(phase=_phase(titles[0]))
        yield failure.shifted(hit.number + 1)._replace(test=test)


def _test(titles: Sequence[str]) -> str:
    """Join the levels of a title, down to the node that failed."""
    node = search.first(titles, _NODE.search) or 0
    return " ".join(_NODE.sub("", title).strip() for title in titles[: node + 1])


def _phase(title: str) -> Phase:
    if node := _NODE.search(title):
        return _PHASES[node[1]]
    return "call"


def read_report(lines: Sequence[str]) -> Failure | None:
    """Read a report of version 2, as both the log and the XML hold it."""
    verdicts = search.matches(_VERDICT, lines)
    if not verdicts:
        return None
    at, verdict = verdicts[0]
    stop = search.first(lines, lambda line: _PLACE.match(line[: search.LONGEST_MATCHED]), at) or at + 1
    phase = _phase(search.text_at(lines, stop))
    # A hook fails for whichever spec it ran beside.
    failure = Failure(message="", frame=_own_frame(lines, stop), phase=phase, shared=phase != "call")
    if verdict["outcome"] == "PANICKED":  # its value comes after the place
        stated = min(first_text(lines, stop + 1), len(lines) - 1)
        shown = around(lines, stated, before=3, after=10)
        return failure._replace(message=lines[stated].strip(), excerpt=shown, line=stated, category="crash")
    continued = [line.strip() for line in lines[at + 1 : min(stop, at + 5)]]
    return failure._replace(
        message=" ".join([verdict["said"], *continued]),
        excerpt=around(lines, at, before=0, after=20),
        line=at,
        assertion=verdict["outcome"] == "FAILED",
    )


def _own_frame(lines: Sequence[str], start: int) -> Frame | None:
    for _, place in search.matches(_PLACE, lines, start):
        if not is_foreign(place["file"]):
            return Frame(place["file"], line=line_number(place["line"]))
    return None


def _old_report(lines: Sequence[str]) -> Failure:
    """Version 1 has the message after the first blank line."""
    blank = search.first(lines, lambda line: not line.strip()) or 0
    at = first_text(lines, blank)
    message = " ".join(line.strip() for line in lines[at : at + 4])
    return Failure(message=message, excerpt=around(lines, at, before=0, after=20), line=at, assertion=True)
