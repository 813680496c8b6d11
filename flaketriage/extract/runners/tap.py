"""The Test Anything Protocol: from `node --test`, Node.js's own suite, tape, or anything else."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.excerpt import around, excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, named
from flaketriage.extract.runners import node
from flaketriage.extract.stacks import exits, javascript
from flaketriage.extract.stacks.frames import relative
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_CANCELLED = "# cancelled "  # only node's tally has it. Others count tests that are still to do as failed
TRIGGERS = ("not ok ", _CANCELLED)

_NOT_OK = pattern(r"\s*+not ok (?:\d++ (?:- )?|- )(.*?\S)(?: # time=\S++)?\s*+$")
_VERDICT = pattern(r"\s*+(?:not )?ok \d")
_FIELD = pattern(r"(?P<indent>\s*+)(?P<key>\w++):(?: |$)")
_OPENS_TEXT = pattern(r"[|>][-+]?$")
_OF_TEST_MORE = pattern(r"\s*+#   Failed (?:\(TODO\) )?test ")  # which names its own test, and is read by itself
_LOCATION = pattern(r"(.+):\d++:\d++$")
_THROWN_UNDER_AVA = pattern(r"\s++(?P<error>\w++) \{$")
_ITS_MESSAGE = pattern(r"\s++message: ['`](.*?)['`␊]?,?$")
_ONLY_DESCRIBES = ("duration_ms", "severity", "exitcode", "exitCode", "failureType", "location", "type")


class _Memory:
    parents = 0  # tests that only failed with their subtests, since the last tally


class _Block:
    """The YAML under a verdict. Only its top level is read, and each value as plain lines."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.values = [""] * len(lines)  # the same lines without keys and quotes
        margin = search.indentation("".join(lines[1:2]))  # tape indents past the dashes
        keys = [(index, found) for index, found in search.matches(_FIELD, lines) if len(found["indent"]) == margin]
        stops = [index for index, _ in keys[1:]] + [len(lines)]
        self.spans: dict[str, range] = {}
        for (start, found), stop in zip(keys, stops, strict=False):
            self.spans[found["key"]] = range(start, stop)
            self.values[start:stop] = [_unquoted(lines[start][found.end() :].strip()), *lines[start + 1 : stop]]

    def text(self, key: str) -> list[str]:
        """Return the lines of a value."""
        return [self.values[index] for index in self.spans.get(key, ())]

    def word(self, key: str) -> str:
        """Return the first line of a value."""
        text = self.text(key)
        return search.text_at(text, first_text(text))


def _unquoted(value: str) -> str:
    if value.startswith(("'", '"')):
        return value[1:-1]
    if value == "~" or _OPENS_TEXT.match(value):
        return ""
    return value


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test with its YAML block, or with the comments around it; or node's tally."""
    memory = cursor.step.memory(_Memory)
    if hit.text.startswith(_CANCELLED):
        tally = node.read_tally([cursor.line(hit.number - 1), hit.text], hit.number)
        if tally and tally.failed_tests > memory.parents:
            yield tally._replace(failed_tests=tally.failed_tests - memory.parents)
        memory.parents = 0
        return
    not_ok = _NOT_OK.match(hit.text[: search.LONGEST_MATCHED])
    if not not_ok or "# todo" in hit.text.lower():
        return
    test = relative(not_ok[1])  # `node --test` names a file by its whole path
    if cursor.next_line().strip() != "---":
        yield _with_comments(hit, test, cursor)
        return
    block = _Block(cursor.section(_EndOfBlock(search.indentation(cursor.next_line())), limit=2000))
    if block.word("failureType") == "subtestsFailed":
        if block.word("type") != "suite":  # which the tally leaves out
            memory.parents += 1
        return
    failure = _stopped(block) or _stated(block) or _of_ava(block) or _in_stack(block) or _in_any_field(block)
    if failure.message == node.FILE_FAILED and (uncaught := _printed_above(hit, cursor)):
        yield uncaught._replace(test=test).under(hit.text)
    else:
        yield failure.shifted(hit.number + 1)._replace(test=test).under(hit.text)


class _EndOfBlock:
    """A diff inside the block can hold three dots too, further in."""

    def __init__(self, margin: int) -> None:
        self._end = "...".rjust(margin + 3)

    def __call__(self, line: str) -> bool:
        return line.rstrip() == self._end or line.startswith(("ok ", "not ok "))


def _stopped(block: _Block) -> Failure | None:
    """A test whose process was ended by its time limit, or by a signal."""
    shown = excerpt(block.lines, range(1, len(block.lines)), most=30)
    stack = block.spans.get("stack", range(0))
    if block.word("stack") == "timeout" or block.word("severity") == "timeout":
        return Failure(
            message="timeout", excerpt=shown, line=stack.start + first_text(block.text("stack"))
        ).as_time_limit()
    for key in ("signal", "exitcode", "exitCode"):
        if exits.of_exit(block.word(key)):
            at = block.spans[key].start
            died = signals.death(
                Failure(message=block.lines[at].strip(), excerpt=shown, line=at), "test", block.word(key)
            )
            if clues.most_telling(block.text("stack")) is None:
                return died
            why = stacks.diagnose(block.text("stack")).shifted(stack.start)  # such as a failed check in C++
            return why._replace(error=died.error, excerpt=shown, category="crash", assertion=False)
    return None


def _stated(block: _Block) -> Failure | None:
    """`node --test` gives the error's name, message and frames as three fields."""
    if "error" not in block.spans:
        return None
    stated = block.word("error")
    if name := block.word("name"):
        stated = f"{name}: {stated}"
    failure = javascript.parse([stated, *(f"at {frame.strip()}" for frame in block.text("stack"))])
    if block.word("failureType") == "hookFailed" and not failure.frame:
        place = _LOCATION.match(block.word("location"))
        failure = failure._replace(frame=place and Frame(place[1]))
    at = block.spans["error"].start
    failure = failure._replace(excerpt=around(block.lines, at, before=2, after=14), line=at)
    return node.interpreted(failure, block.text("stack"))


def _of_ava(block: _Block) -> Failure | None:
    """AVA names a failed assertion. Of an error it says only that one was thrown, and dumps it in the details."""
    if block.word("assertion").startswith("t."):
        at = block.spans["assertion"].start
        message = block.word("message") or f"{block.word('assertion')} failed"
        return Failure(message, around(block.lines, at), at, assertion=True)
    if not block.word("message").startswith(("Error thrown in test", "Rejected promise returned by test")):
        return None
    span = block.spans.get("details", range(0))
    errors = search.matches(_THROWN_UNDER_AVA, block.lines, span.start, span.stop)
    messages = search.matches(_ITS_MESSAGE, block.lines, span.start, span.stop)
    if not errors or not messages:
        return None
    at, said = messages[0]
    return Failure(said[1], around(block.lines, at), at, error=errors[0][1]["error"])


def _in_stack(block: _Block) -> Failure | None:
    """Node.js's own suite puts all that the test printed there, and tape the error."""
    text = block.text("stack")
    failure = javascript.thrown(text)
    if failure is None and clues.most_telling(text) is not None:
        failure = stacks.diagnose(text)
    if failure is None:
        return None
    if "operator" in block.spans:  # only tape's other fields say what was compared
        failure = failure._replace(assertion=True, excerpt=excerpt(block.lines, range(1, len(block.lines)), most=20))
    return failure.shifted(block.spans["stack"].start)


def _in_any_field(block: _Block) -> Failure:
    lines = list(block.lines)
    lines[0] = ""
    for key in block.spans.keys() & _ONLY_DESCRIBES:
        lines[block.spans[key].start] = ""
    for key in block.spans.keys() & {"message", "stack"}:
        lines[block.spans[key].start] = block.values[block.spans[key].start]
    return stacks.plain(lines)


def _printed_above(hit: Line, cursor: Cursor) -> Failure | None:
    """The error that ended a test file's process comes as comments before the verdict."""
    before = [line.removeprefix("# ") for line in cursor.behind(hit.number - 1, node.LONGEST_LAST_WORDS)]
    return node.last_words(before, stop=hit.number - 1)


def _with_comments(hit: Line, test: str, cursor: Cursor) -> Failure:
    """Some programs explain in comments after the verdict, and some print the error before it."""
    comments = cursor.section(lambda line: not line.lstrip().startswith("#") or "Subtest" in line, limit=60)
    if any(map(clues.is_assertion, comments)) or clues.most_telling(comments) is not None:
        return stacks.plain(comments).placed(hit.number + 1, test).under(hit.text)
    before = cursor.behind(hit.number, 40)
    previous = search.last(before, _VERDICT.match)
    if previous is not None:
        before = before[previous + 1 :]
    if clues.most_telling(before) is None or any(map(_OF_TEST_MORE.match, before)):
        return named(test, hit.number, hit.text)
    return stacks.diagnose(before).placed(hit.number - len(before), test).under(hit.text)
