"""AVA."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.runners import js_reports
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_VERDICT = "✘ [fail]: "
_RULE = "─"  # above and below the closing reports
# AVA indents every line, so its margin is gone if the step printed nothing else.
_RULES = (f"{before}{_RULE}{after}" for before in ("  ", "Z ", "\n") for after in "\r\n")
TRIGGERS = (_VERDICT, *_RULES, "Uncaught exception in ", "Unhandled rejection in ")

_OUTSIDE_TESTS = pattern(r"(?:Uncaught exception|Unhandled rejection) in (\S+\.[cm]?[jt]sx?)$")
_ENDS_OUTSIDE_TESTS = pattern(r"\s*+(?:[✔✘─]|Uncaught exception in |Unhandled rejection in )")
_CLOSES = pattern(r"\s*+(?:─?$|\d++ [a-z ]++$)")  # its counts
_PLACE = pattern(r"\s*+(?P<file>\S+\.[cm]?[jt]sx?):(?P<line>\d++)$")
_LONGEST_ERROR = 100  # lines
_GAP = ["", "", ""]  # between two reports


class _Memory:
    def __init__(self) -> None:
        self.first_words: set[str] = set()  # of the titles of the tests that failed


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Note a verdict; or read the closing reports, or an error outside the tests."""
    memory = cursor.step.memory(_Memory)
    text = hit.text[: search.LONGEST_MATCHED].strip()
    if text.startswith(_VERDICT):  # nothing marks where its title ends and its message begins
        memory.first_words.update(text.removeprefix(_VERDICT).split()[:1])
    elif text == _RULE and memory.first_words:
        lines = cursor.section(lambda line: line.strip() == _RULE)
        cursor.section(lambda line: not _CLOSES.match(line))
        yield from (each.shifted(hit.number + 1) for each in _reports(lines, memory.first_words))
        memory.first_words = set()
    elif outside := _OUTSIDE_TESTS.match(text):
        lines = cursor.section(_ENDS_OUTSIDE_TESTS.match, limit=_LONGEST_ERROR)
        failure = javascript.thrown(lines) or javascript.parse(lines)
        yield failure.placed(hit.number + 1, outside[1], "collect").under(text)


def _reports(lines: Sequence[str], first_words: set[str]) -> Iterator[Failure]:
    after_gaps = [first_text(lines), *(at for at in range(len(_GAP), len(lines)) if lines[at - len(_GAP) : at] == _GAP)]
    starts = [at for at in after_gaps if first_words.intersection(search.text_at(lines, at).split()[:1])]
    for start, stop in pairwise([*dict.fromkeys(starts), len(lines)]):
        body = lines[start + 1 : stop]
        failure = javascript.thrown(body) or _assertion(body)
        yield js_reports.interpreted(failure).placed(start + 1, lines[start].strip()).under(lines[start])


def _assertion(body: Sequence[str]) -> Failure:
    """Its words are the same for any assertion, so the line of source that it quotes stands for it."""
    shown = excerpt(body, range(len(body)), most=24)
    for _, place in search.matches(_PLACE, body, stop=20)[:1]:
        at = search.first([line.lstrip() for line in body], search.starting(f"{place['line']}: "))
        if at is not None:
            source = body[at].partition(": ")[2].strip()
            frame = Frame(place["file"], source=source, line=line_number(place["line"]))
            return Failure(message=source, excerpt=shown, line=at, frame=frame, assertion=True)
    return javascript.parse(body)
