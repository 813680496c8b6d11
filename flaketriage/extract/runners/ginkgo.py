"""Ginkgo, versions 1 and 2."""

from collections.abc import Iterator, Sequence

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import around, first_text
from flaketriage.extract.failure import Failure, Frame, Standing, line_number, named
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = ("• [FAILED", "• [PANICKED", "• [TIMEDOUT", "• Failure", "•! Panic", "[FLAKEY TEST")

_VERDICT = pattern(r"\s*+\[(FAILED|PANICKED|TIMEDOUT)\] (?!in \[)(.*)")
_PLACE = pattern(r"\s*+(?:In \[\w++\] at: )?(\S+\.go):(\d++)(?: |$)")
_NODE = pattern(r" ?\[(?:It|(?:Just)?(Before|After)(?:Each|All))\]")
_RULE = "-" * 30


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if not hit.text.lstrip("•SP").startswith((" [", " Failure", "! Panic", "↺ ")):
        return
    lines = cursor.section(lambda line: line.startswith(_RULE), limit=3000)
    if not lines:
        return
    verbose = "".join(cursor.behind(hit.number, 1)).strip()
    node = _NODE.search(lines[0][:1000])
    phase: Phase = "call" if not node or not node[1] else "setup" if node[1] == "Before" else "teardown"
    titles = [lines[0]] if "[" in hit.text[:4] or "↺" in hit.text else lines[:8:2]
    test = " ".join(_NODE.sub("", title[:1000]).strip() for title in titles[: _title_count(titles)]) or verbose
    if "FLAKEY" in hit.text:
        yield named(test, hit.number, f"{hit.text}\n{lines[0]}", Standing.RETRIED)
    else:
        yield (read_report(lines) or _old_report(lines)).placed(hit.number + 1, test, phase)


def _title_count(titles: Sequence[str]) -> int:
    """Version 1 gives each level of the title its own line, down to the node that failed."""
    return next((count for count, title in enumerate(titles, 1) if _NODE.search(title[:1000])), 1)


def read_report(lines: Sequence[str]) -> Failure | None:
    verdicts = ((index, found) for index, line in enumerate(lines) if "] " in line and (found := _VERDICT.match(line)))
    at, verdict = next(verdicts, (0, None))
    if not verdict:
        return None
    places = [(index, found) for index in range(at, len(lines)) if (found := _PLACE.match(lines[index][:500]))]
    stop = places[0][0] if places else at + 1
    frame = next((Frame(each[1], line=line_number(each[2])) for _, each in places if not is_foreign(each[1])), None)
    if verdict[1] == "PANICKED":
        stated = min(first_text(lines, stop + 1), len(lines) - 1)
        return Failure(lines[stated].strip(), around(lines, stated, 3, 10), stated, frame=frame, category="crash")
    message = " ".join([verdict[2], *(line.strip() for line in lines[at + 1 : min(stop, at + 5)])])
    return Failure(message, around(lines, at, 0, 20), at, frame=frame, assertion=verdict[1] == "FAILED")


def _old_report(lines: Sequence[str]) -> Failure:
    blank = next((index for index, line in enumerate(lines) if not line.strip()), 0)
    at = min(first_text(lines, blank), len(lines) - 1)
    return Failure(" ".join(line.strip() for line in lines[at : at + 4]), around(lines, at, 0, 20), at, assertion=True)
