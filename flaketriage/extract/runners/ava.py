"""AVA."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.excerpt import excerpt, first_text, quoted
from flaketriage.extract.failure import Failure, Frame, line_number, phase_of
from flaketriage.extract.runners import js_reports, tallies
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_VERDICTS = ("✘ [fail]: ", "✘ [unexpected pass]: ")
_TIMED_OUT = "✘ Timed out while running tests"
_RULE = "─"  # above and below the closing reports
# AVA indents every line, so its margin is gone if the step printed nothing else.
_RULES = (f"{before}{_RULE}{after}" for before in " \n" for after in "\r\n")
TRIGGERS = (
    *(*_VERDICTS, *_RULES, _TIMED_OUT, "Uncaught exception in ", "Unhandled rejection in ", "✘ Exiting due to "),
    *("✘ Internal error when ", "✘ No tests found in ", " exited with a non-zero exit code: ", " exited due to SIG"),
)

_FILE = r"(?P<file>\S+\.[cm]?[jt]sx?)"
_OUTSIDE_TESTS = pattern(
    r"(?:(?:Uncaught exception|Unhandled rejection) in"
    rf"|✘ (?:Exiting due to process\.exit\(\)|Internal error) when running) {_FILE}$"
)
_EXITED = pattern(rf"✘ {_FILE} (?P<said>exited (?:with a non-zero exit code:|due to) (?P<status>\d++|SIG\w++))$")
_HAS_NO_TESTS = pattern(rf"✘ (?P<said>No tests found) in {_FILE}")
_PENDING = pattern(r"\s*+(?:◌ (?P<test>.*)|Failed to exit when running (?P<file>.*)|\d++ tests? w\w++ pending in |$)")
_ENDS_OUTSIDE_TESTS = pattern(r"\s*+(?:[✔✘─]|Uncaught exception in |Unhandled rejection in )")
_CLOSES = pattern(r"\s*+(?:─?$|\d++ [a-z ]++$)")  # its counts
_TALLY = pattern(r"\s*+(\d{1,9}) (?:test|hook)s? failed$")
_PLACE = pattern(rf"\s*+{_FILE}:(?P<line>\d++)$")
_LONGEST_ERROR = 100  # lines
_GAP = ["", "", ""]  # between two reports


class _Memory:
    def __init__(self) -> None:
        self.first_words: set[str] = set()  # of the titles of the tests that failed
        self.broken_files: set[str] = set()  # whose error has been read


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Note a verdict; or read the closing reports, a hang, or what went wrong with a whole file."""
    memory = cursor.step.memory(_Memory)
    text = hit.text[: search.LONGEST_MATCHED].strip()
    if text.startswith(_VERDICTS):  # nothing marks where its title ends and its message begins
        memory.first_words.update(text.partition("]: ")[2].split()[:1])
    elif text == _RULE and memory.first_words:
        lines = cursor.section(lambda line: line.strip() == _RULE)
        yield from (each.shifted(hit.number + 1) for each in _reports(lines, memory.first_words))
        first_count = cursor.position + 1
        for at, tally in search.matches(_TALLY, cursor.section(lambda line: not _CLOSES.match(line))):
            yield tallies.of(int(tally[1]), first_count + at, tally[0])
        memory.first_words = set()
    elif outside := _OUTSIDE_TESTS.match(text):
        lines = cursor.section(_ENDS_OUTSIDE_TESTS.match, limit=_LONGEST_ERROR)
        failure = javascript.thrown(lines) or javascript.parse(lines)
        memory.broken_files.add(outside["file"])
        yield failure.placed(hit.number + 1, outside["file"], "collect").under(text)
    elif text == _TIMED_OUT:
        yield from _hung(hit, cursor)
    elif (ended := _EXITED.match(text) or _HAS_NO_TESTS.match(text)) and ended["file"] not in memory.broken_files:
        failure = Failure(ended["said"], text, hit.number, test=ended["file"], phase="collect", personal=True)
        if status := ended.groupdict().get("status"):
            failure = signals.death(failure, "test", status)
        yield failure


def _hung(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Yield the first test that was pending in each file. The others may only have been waiting for it."""
    lines = cursor.section(lambda line: not _PENDING.match(line))
    timed_out = Failure(_TIMED_OUT.removeprefix("✘ "), quoted([hit.text, *lines[:20]]), hit.number).as_time_limit()
    names = [pending["test"] or pending["file"] for _, pending in search.matches(_PENDING, lines)]
    firsts = [name for above, name in pairwise([None, *names]) if name and not above]
    for name in firsts or [None]:
        yield timed_out._replace(test=name, phase=phase_of(name))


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
