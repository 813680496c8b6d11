"""What a Go test says through `t.Error` and `t.Log`, which print alike."""

import re
from collections.abc import Sequence

from flaketriage.extract import search
from flaketriage.extract.excerpt import around, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.symptoms import categories, rules
from flaketriage.patterns import pattern

RACE_NOTICE = "race detected during execution of test"

_REPORTED = pattern(r"\s*+(?P<file>[\w./-]+\.go):(?P<line>\d++):(?: (?P<said>.*)|$)")
_TROUBLE = pattern("connection (?:refused|reset)|deadline exceeded|no such host")
_COMPLAINT = pattern(r"(?i)err|fail|want|expect|\bgot\b|mismatch|should|\bnot\b|n't|time[d ]*out|invalid|!=")
_COMPARISON = pattern(r"(?i)\bwant(?:ed)?\b|\bexpected\b")  # no log line reads like this
_FIRM_COMPLAINT = pattern(
    r"(?i)\b(?:err|error|failed|got|should|must|mismatch|unexpected|wrong|missing|cannot|unable|timed out)\b"
    r"|\b(?:could|did|does|was|is)(?: not|n't)\b|!="
)
_QUOTES_AN_ERROR = pattern(r"(?i)\b(?:got|received)\b[\w -]{0,20}\berr(?:or)?\b:? \S")
_NARRATES = pattern(
    r"""(?ix) ^[^a-z]*+$ | ^[\w -]++[:=]\ ?[\d.]++\w{0,2}$                  # only a value, with or without a label
    | ^\W*+(?:\d{4}[-/]\d\d | \d\d:\d\d | time= | (?:debug|info)\b)         # a logger's
    | ^\W*+(?!\w*thing|warning|string|pending|remaining|dangling)[a-z]{2,}ing\b
    | ^\W*+(?:started|stopped|created|connected|loaded|step|attempt)\b
    | \b(?:listening|running|started|ready)\ (?:on|at|in)\b | \bsuccessfully\b | [✓✅]
    | (?:\.\.\. | \b(?:passed|completed|started|stopped|done))$
    """
)
_SETS_THE_SCENE = pattern(r"[\w -]++[:=] ?\S++$|(?:sent|case|GET|PUT|POST|DELETE) ")
_CLEANS_UP = pattern(r"(?i)^(?:cleaning|closing|stopping|shutting|tearing)\b|^removed te?mp|\bte?mp\w*+ \w++ removed$")
_OPENS_BLOCK = pattern(r"\s*+(?:Error Trace:|error:\s*+$)")  # testify's, quicktest's
_TESTIFY_ERROR = pattern(r"\s++Error: \s*+(.*)")
_CLEANUP = "TempDir RemoveAll cleanup"
_FROM_OTHERS = (RACE_NOTICE, "found unexpected goroutines", _CLEANUP)  # `testing` and goleak say these
_MOST_FAILURES = 10  # of one test
_MOST_STATEMENTS = 50  # at the end of a test, among which another reason is sought

Said = tuple[int, re.Match[str]]


def certain(lines: Sequence[str]) -> list[Failure]:
    """Return the reports that cannot be log lines: the blocks of assertion libraries, and comparisons."""
    said = _said_by_the_test(lines)
    blocks = [each for each in said if _opens_block(lines, each)]
    comparisons = [each for each in said if _says(_COMPARISON, each)]
    return _assertions(lines, blocks or comparisons[:1], comparisons, said)


def likeliest(lines: Sequence[str]) -> list[Failure]:
    """Return why a test failed that nothing else explains: its blocks, its complaints, or its last words."""
    said = _said_by_the_test(lines)
    if any(_opens_block(lines, each) for each in said):
        failures = certain(lines)
    else:
        complaints = [each for each in said if _says(_COMPLAINT, each)]
        firm = [each for each in said if _says(_COMPARISON, each) or _says(_FIRM_COMPLAINT, each)]
        trouble = [each for each in said if _says(_TROUBLE, each)]
        failures = _assertions(lines, complaints[:1] or _last_words(said), firm + trouble, said)
    if all(map(_may_be_chance, failures)):
        return _with_another_reason(lines, failures, said)
    return failures


def _last_words(said: list[Said]) -> list[Said]:
    """Return the last statement before the test's clean-up."""
    return [each for each in said if not _says(_CLEANS_UP, each)][-1:] or said[-1:]


def _may_be_chance(failure: Failure) -> bool:
    return categories.of(failure) in ("network", "timeout")


def _with_another_reason(lines: Sequence[str], by_chance: list[Failure], said: list[Said]) -> list[Failure]:
    """Add the last statement that could also have failed the test, so that a flake does not excuse it."""
    first = min((each.line or 0 for each in by_chance), default=0)
    statements = [each for each in said if _is_in_a_test_file(each) and _could_be_a_failure(each, each[0] < first)]
    for statement in reversed(statements[-_MOST_STATEMENTS:]):
        other = _assertion(lines, statement, said)
        if not _may_be_chance(other):
            kept = [each for each in by_chance if not _was_tried_again(each, before=statement[0])]
            return sorted([*kept, other], key=lambda each: each.line or 0)
    return by_chance


def _could_be_a_failure(report: Said, precedes_the_trouble: bool) -> bool:
    if _says(_COMPLAINT, report) or _says(_FIRM_COMPLAINT, report):
        return True
    if precedes_the_trouble and _SETS_THE_SCENE.match((report[1]["said"] or "")[:300]):
        return False
    return not _says(_NARRATES, report) and not _says(_CLEANS_UP, report)


def _was_tried_again(failure: Failure, before: int) -> bool:
    return (failure.line or 0) < before and rules.has("retry", failure.message[:300])


def failed_cleanups(lines: Sequence[str]) -> list[Failure]:
    """Return the failure to remove the test's folder, in which something was still writing."""
    at = search.first(lines, lambda line: _CLEANUP in line and _REPORTED.match(line))
    if at is None:
        return []
    message = lines[at][lines[at].index(_CLEANUP) :].rstrip()
    reason = message.rpartition(": ")[2]  # which file it stopped at is chance
    shown = around(lines, at, before=6, after=0)
    return [Failure(message=message, excerpt=shown, line=at, phase="teardown", identity=f"{_CLEANUP}: {reason}")]


def _said_by_the_test(lines: Sequence[str]) -> list[Said]:
    said = search.matches(_REPORTED, lines)
    return [(index, found) for index, found in said if not (found["said"] or "").startswith(_FROM_OTHERS)]


def _opens_block(lines: Sequence[str], report: Said) -> bool:
    return bool(_OPENS_BLOCK.match(search.text_at(lines, report[0] + 1)))


def _says(words: re.Pattern[str], report: Said) -> bool:
    return bool(words.search((report[1]["said"] or "")[:300]))


def _is_in_a_test_file(report: Said) -> bool:
    """A logger that writes through `t.Log` gives its own file, or the product's."""
    return report[1]["file"].endswith("_test.go")


def _assertions(lines: Sequence[str], sure: list[Said], further: list[Said], said: list[Said]) -> list[Failure]:
    """Of the further reports, each statement counts once: a loop can run it for any number of values."""
    chosen = dict(sure)
    places = {found.group("file", "line") for _, found in sure}
    for index, found in filter(_is_in_a_test_file, further):
        if found.group("file", "line") not in places:
            places.add(found.group("file", "line"))
            chosen[index] = found
    return [_assertion(lines, each, said) for each in sorted(list(chosen.items())[:_MOST_FAILURES])]


def _assertion(lines: Sequence[str], report: Said, said: list[Said]) -> Failure:
    at, found = report
    failure = Failure(
        message=lines[at][found.end("line") + 1 :].strip() or _continued(lines, at),
        excerpt=around(lines, at, before=4, after=24, also=[index for index, _ in said[-3:]]),
        line=at,
        frame=Frame(found["file"], line=line_number(found["line"])),
        assertion=True,
    )
    if _QUOTES_AN_ERROR.search(failure.message[:300]):  # which is the cause, and no value that was compared
        return failure._replace(identity=failure.message)
    return failure


def _continued(lines: Sequence[str], at: int) -> str:
    """The message of a report whose first line has only its place."""
    for index, error in search.matches(_TESTIFY_ERROR, lines, at + 1, at + 12):
        message = error[1].strip()
        if message.endswith("unexpected error:"):
            return f"{message} {search.text_at(lines, index + 1)}".strip()
        return message
    start = first_text(lines, at + 1)
    label, message, next_label, value = (search.text_at(lines, start + step) for step in range(4))
    if label != "error:":
        return label
    if message == "got non-nil error" and next_label == "got:":  # quicktest gives each part under its label
        return f"{message}: " + value.removeprefix("e").strip('`"')
    return message
