"""JavaScript errors, as V8 and the test runners print them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks import locators
from flaketriage.extract.stacks.frames import FrameAt, blamed, is_foreign, lines_of
from flaketriage.extract.symptoms import clues
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern
from flaketriage.words import clipped

ERROR = pattern(
    r"\s*+(?:Uncaught |\[?cause\]?: |Caused by: )?\[?(?P<error>(?:[A-Z]\w*)?(?:Error|Exception))(?: \[\w++\])?"
    r"(?:: (?P<message>.*)|:?$)"
)
_FRAME = pattern(
    r"\s*+(?:at (?:async )?(?:(?P<v8>[^(]*) \()?|❯ (?:(?P<vitest>\S++) )?)"
    r"(?P<file>[^\s()]+?):(?P<line>\d++):\d++\)?(?: \{|,)?\s*+$"
)
_CAUSE = pattern(r"\s*+(?:\[?cause\]?|Caused by): ")
_ABOVE_MEMBERS = ("Errors contained in AggregateError:", "[errors]: [")  # as Jest and Node.js put it
_ABOVE_A_CAUSE = ("Cause:", *_ABOVE_MEMBERS)
_ENDS_OF_A_MEMBER = (",", '"')
_STRING = pattern(r"""(['"`])(.*)\1,?""")
_SOURCE = pattern(r"\s*+>? *+\d*+ ?\|")
_VALUE = pattern(r"\s*+((?:Locator|Expected|Received)[a-z ]{0,20}+: ++\S.*)")
_COMMAND_FAILED = "Command failed"
_HOOK = pattern(r'"(before|after) (?:each|all)" hook')
_HOOK_PHASES: dict[str, Phase] = {"before": "setup", "after": "teardown"}
_MATCHERS = ("expect(", "expected ", "Expected ", "assert.", "assert(", "Snapshot ")  # how their messages open
_ANONYMOUS = ("<anonymous>", "anonymous", "it", "test", "describe", "fn", "eval")
_LONGEST_FRAME = 600  # characters; a longer line is minified code
_VALUES_REACH = 4  # lines
_LONGEST_VALUE = 80  # characters
_CYPRESS_REACH = 30  # lines
_MOST_MEMBERS = 10  # of an AggregateError
_MOST_MEMBERS_READ = 100  # since many can be alike
_MOST_LEVELS = 3  # of one AggregateError inside another
_LONGEST_STACK = 400  # lines, with the message above it


def hook_phase(title: str) -> Phase | None:
    """Return the phase of the hook that a title names. Mocha reports a failed hook as a test, in log and XML alike."""
    if hook := _HOOK.search(title):
        return _HOOK_PHASES[hook[1]]
    return None


def has_frames(lines: Sequence[str]) -> bool:
    """Tell whether a stack begins near the top."""
    return any(is_frame(line) for line in lines[:300])


def is_frame(line: str) -> bool:
    """Tell whether a line is one frame of a stack."""
    return len(line) < _LONGEST_FRAME and bool(_FRAME.match(line))


def parse(lines: Sequence[str]) -> Failure:
    """Return the error that these lines begin with, or the last cause that it names."""
    if not lines:
        return Failure(message="", line=0)
    first = first_text(lines)
    at = _last_cause(lines) or _restated(lines, first)
    error, message = _stated(lines, at)
    if message.startswith(_COMMAND_FAILED) and (reason := _said_by_the_command(lines, at)):
        at, message = reason, lines[reason]
    own = _own_frames(lines, at) or _own_frames(lines, first)
    assertion = "Assertion" in (error or "") or message.startswith(_MATCHERS)
    frame = blamed(own)
    if frame and assertion:  # source maps name its frame after its matcher in one reporter, and not in another
        frame = replace(frame, function="")
    shown = excerpt(lines, [at, *_worth_showing(lines, first, own)])
    failure = Failure(message=message.strip(), excerpt=shown, line=at, error=error, frame=frame, assertion=assertion)
    return _with_values(locators.told_apart(failure, lines), lines)


def _said_by_the_command(lines: Sequence[str], at: int) -> int | None:
    """Node.js puts a command's standard error between its own words and the stack."""
    printed = lines[at + 1 : search.end(lines, lambda line: is_frame(line) or _SOURCE.match(line), at + 1)]
    telling = clues.most_telling(printed)
    if telling is None:
        return None
    return at + 1 + telling


def _with_values(failure: Failure, lines: Sequence[str]) -> Failure:
    """A matcher's own line is the same whatever it compared. Its identity is set, so the values split nothing."""
    if failure.identity is None or not failure.message.startswith("expect("):
        return failure
    start = (failure.line or 0) + 1
    values = [found[1] for _, found in search.matches(_VALUE, lines, start, start + _VALUES_REACH)]
    shown = [clipped(" ".join(each.split()), _LONGEST_VALUE) for each in values]
    return failure._replace(message=" ".join([failure.message, *shown]))


def parse_all(lines: Sequence[str], levels: int = _MOST_LEVELS) -> list[Failure]:
    """Return each member of the AggregateError that these lines begin with, or else the one error."""
    listed = _list_of_members(lines)
    if not listed or not levels:
        return [parse(lines)]
    outer = blamed(_own_frames(lines[: listed.start], 0) or _own_frames(lines, listed.stop))
    members: dict[object, Failure] = {}
    for start, stop in islice(pairwise([*_member_starts(lines, listed), listed.stop]), _MOST_MEMBERS_READ):
        for each in parse_all(lines[start:stop], levels - 1):
            member = _without_quotes(each).shifted(start).under(lines[first_text(lines)])
            members.setdefault(_kind(member), member._replace(frame=member.frame or outer))
    return list(members.values())[:_MOST_MEMBERS] or [parse(lines)]


def _list_of_members(lines: Sequence[str]) -> range:
    """Jest and Node.js indent the members under a heading, and Deno right under the error's own line."""
    heading = search.first(lines, lambda line: line.strip() in _ABOVE_MEMBERS)
    if heading is None:
        heading = first_text(lines)
        if not search.text_at(lines, heading).startswith("AggregateError"):
            return range(0)
        below = search.text_at(lines, heading + 1)
        if not below or below.startswith(("at ", "❯ ")):
            return range(0)
    margin = search.indentation(lines[heading])
    start = first_text(lines, heading + 1)
    return range(start, search.end(lines, lambda line: line.strip() and search.indentation(line) <= margin, start))


def _member_starts(lines: Sequence[str], listed: range) -> Iterator[int]:
    """Any value can be a member. Only an error's message, which a stack ends, goes on past a blank line or a comma."""
    depth = search.indentation(lines[listed.start])
    in_a_message, above = False, ""
    for index in listed:
        line = lines[index][: search.LONGEST_MATCHED]
        text = line.strip()
        follows_an_end = not above or above.endswith(_ENDS_OF_A_MEMBER) or above.startswith("at ")
        if text.startswith("at "):
            in_a_message = False
        elif text and search.indentation(line) == depth and not _goes_on(line):
            is_error = bool(ERROR.match(line))
            if is_error or (follows_an_end and not in_a_message):
                in_a_message = (is_error or text.startswith(_MATCHERS)) and not text.startswith("[")
                yield index
        above = text


def _goes_on(line: str) -> bool:
    """Tell whether a line can only belong to the member above it."""
    return line.strip() in (*_ABOVE_A_CAUSE, "}", "},", "]", "],") or bool(_SOURCE.match(line) or _CAUSE.match(line))


def _without_quotes(member: Failure) -> Failure:
    """Node.js and Deno print a string as it is written in code, and Jest prints its text."""
    if member.error is None and (string := _STRING.fullmatch(member.message)):
        return member._replace(message=string[2])
    return member


def _kind(member: Failure) -> object:
    """Node.js tries each address of a host, and gathers a refusal from each."""
    if member.message.startswith("connect E"):
        return "connect"
    return member.error, member.message, member.frame


def thrown(lines: Sequence[str]) -> Failure | None:
    """Return the last error in output that says other things first, such as advice or the source that threw."""
    margin = min((search.indentation(line) for line in lines if line.strip()), default=0)
    start = search.last(lines, lambda line: line[margin : margin + 1].isalpha() and ERROR.match(line))
    if start is None:
        return None
    return parse(lines[start:]).shifted(start)


def _last_cause(lines: Sequence[str]) -> int | None:
    """Node.js names a cause on its own line. Jest puts a heading above it."""
    for index in reversed(range(len(lines))):
        if _CAUSE.match(lines[index]) and ERROR.match(lines[index]):
            return index
        if lines[index].strip() in _ABOVE_A_CAUSE and (stated := search.first(lines, str.strip, index + 1)):
            return stated
    return None


def _restated(lines: Sequence[str], first: int) -> int:
    """Some reporters print the message by itself, and then the stack that begins with it again."""
    if ERROR.match(lines[first]):
        return first
    ending = f": {lines[first].strip()}"
    return search.first(lines, lambda line: line.endswith(ending) and ERROR.match(line), first + 1, first + 60) or first


def _stated(lines: Sequence[str], at: int) -> tuple[str | None, str]:
    """The error's name and its message, which may begin on a later line."""
    error, message = None, lines[at].strip()
    if stated := ERROR.match(lines[at]):
        error, message = stated["error"], stated["message"] or ""
    following = first_text(lines, at + 1)
    if error == "CypressError" and message.endswith(":"):  # the reason is quoted, some paragraphs down
        reason = search.first(lines, lambda line: line.lstrip().startswith("> "), at, at + _CYPRESS_REACH)
        return error, f"{message} {search.text_at(lines, reason or following).removeprefix('> ')}"
    if not message.strip() and following < len(lines) and not is_frame(lines[following]):
        message = lines[following]
    return error, message


def _own_frames(lines: Sequence[str], start: int) -> list[FrameAt]:
    own = []
    for index in range(start, min(start + _LONGEST_STACK, len(lines))):
        found = len(lines[index]) < _LONGEST_FRAME and _FRAME.match(lines[index])
        if found and not is_foreign(found["file"]):
            function = _function(found["v8"] or found["vitest"] or "")
            own.append(FrameAt(Frame(found["file"], function, line=line_number(found["line"])), index))
    return own


def _function(label: str) -> str:
    name = label.partition(" [as ")[0].rpartition(".")[2]
    if name in _ANONYMOUS:
        return ""
    return name


def _worth_showing(lines: Sequence[str], first: int, own: list[FrameAt]) -> list[int]:
    stack = search.end(lines, is_frame, first)
    message = range(first, min(stack, first + 30))
    source = [index for index, _ in search.matches(_SOURCE, lines, stack, stack + 9)]
    return [first, *lines_of(own[:1]), *message, *source, *lines_of(own[1:4])]
