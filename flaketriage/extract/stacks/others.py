"""Reports that open with their message and end with a stack: PHP, Ruby, Dart, Elixir, Julia, Perl and Qt."""

from collections.abc import Sequence
from dataclasses import replace

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks import locators, ruby
from flaketriage.extract.stacks.frames import FrameAt, blamed, is_foreign, lines_of
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

# Under what each line of that form holds. All have the groups `file` and `line`, and some have `function`.
_FRAMES = (
    (".php:", pattern(r"\s*+(?:at |\d++\s++)?(?P<file>\S+\.php):(?P<line>\d++)\s*+$")),
    (".rb:", pattern(r"[^\[]*+\[(?P<file>\S+\.rb):(?P<line>\d++)\]:\s*+$")),  # minitest's heading
    (".dart ", pattern(r"\s*+(?P<file>\S+\.dart) (?P<line>\d++):\d++  ++(?P<function>.*)")),
    (".dart:", pattern(r"\s*+#\d++ ++(?P<function>[^(]*) \((?P<file>\S+\.dart):(?P<line>\d++)(?::\d++)?\)")),
    (".ex", pattern(r"\s++(?:\((?P<app>\w++)[^)]*+\) )?(?P<file>\S+\.exs?):(?P<line>\d++): (?P<function>.*)")),
    (".jl:", pattern(r"\s++@ (?:[\w.]++ )?(?!\./)(?P<file>\S+\.jl):(?P<line>\d++)")),  # "./" is Julia's own library
    ("Loc: [", pattern(r"\s++Loc: \[(?P<file>.+)\((?P<line>\d++)\)\]")),  # Qt Test
    (" line ", pattern(r"\s*+(?:at|in) (?P<file>\S++) (?:at )?line (?P<line>\d++)\.$")),
)
_ELIXIR_LIBRARIES = (
    *("elixir", "ex_unit", "stdlib", "kernel", "erts"),
    *("ecto", "ecto_sql", "db_connection", "phoenix", "phoenix_live_view", "plug", "mox"),
)
_DART_PACKAGE = pattern(r"^package:\w++/")
_NAME_AT_THE_END = pattern(r"(\w++[?!]?)(?:/\d++)?$")  # which a closure has none of
_THROWN = pattern(
    r"""(?x) \s*+ (?:Minitest::UnexpectedError:\ ++)? (?:
      \*\*\ \( (?=[A-Z][a-z]|[A-Z]++[a-z.]) (?P<elixir>[\w.]++) \)\ ?
    | (?P<error> \w++(?:(?:::|\\)[A-Z]\w*+)++ | (?:[A-Z]\w*)?(?:Error|Exception) ) (?::\ |:$|\ (?=after\ ))
    ) (?P<message>.*)"""
)
# These come before the message, and say only which test it is, where, or that something went wrong.
_LEAD_IN = pattern(
    r"""(?x) \s*+ (?:
      $ | (?:Failure|Error):$ | Test\ threw\ exception$ | Got\ exception\ outside\ of\ a\ @test$
    | [\w\\]++::\w++(?:\ with\ data\ set\ .*)?$ | (?:[^\#]*+\#)?test_.*:$
    | \S+\.(?:exs|rb):\d++(?::in\ .*)?$ | (?:=>\ ++)?\d++:\  | (?:at|in)\ \S++\ (?:at\ )?line\ \d++\.$
    )"""
)
_SECOND_HALF = pattern(r"\s*+(?:Actual|expected|but got|Evaluated): |<.*>\.?$")  # of a comparison
_CHECKED_SOURCE = pattern(r"\s*+(?:code|Expression): ++(.*)")  # ExUnit's, Julia's
_COMMAND_FAILED = pattern(r"(?i)\bcommand failed\b")
_OPENS_A_DIFF = "--- expected"  # minitest's
_RAISED_ANOTHER = pattern(r"Class: <(?P<error>[\w:]++)> Message: <(?P<message>.*)")  # minitest's `assert_raises`
_QUOTE = '"'
_WHY_IT_EXITED = "** (EXIT) "  # an Elixir process that was called
_JULIA_THREW = "Test threw exception"
_ABOVE_A_CAUSE = "Caused by"  # PHPUnit's
_REACH = 300  # lines


def has_frames(lines: Sequence[str]) -> bool:
    """Tell whether a stack in one of these languages shows the project's code."""
    return bool(_own_frames(lines, 0))


def parse(lines: Sequence[str]) -> Failure:
    """Return the exception that a report begins with, or the last that caused it; or else the check that failed."""
    start = 0
    if heading := search.last(lines, lambda line: line.strip() == _ABOVE_A_CAUSE):
        start = heading + 1
    at = search.first(lines, lambda line: not _LEAD_IN.match(line, 0, search.LONGEST_MATCHED), start)
    own = _own_frames(lines, start) or _own_frames(lines, 0)
    if at is None:
        return Failure(message="", excerpt=excerpt(lines, range(len(lines))), line=0, frame=blamed(own))
    shown = excerpt(lines, [at, *lines_of(own[:3]), *range(at, at + 20), *range(min(at, 8))])
    report = Failure(message=lines[at].strip(), excerpt=shown, line=at, frame=blamed(own))
    if _CHECKED_SOURCE.match(lines[at]) and (under := search.text_at(lines, at + 1)):
        if _THROWN.match(under):
            at += 1
        elif search.text_at(lines, 0) == _JULIA_THREW:  # an error with no type
            return report._replace(message=under, line=at + 1)
    if thrown := _THROWN.match(lines[at]):
        error, message = thrown["error"] or thrown["elixir"], thrown["message"].strip()
        message = message or search.text_at(lines, at + 1)
        if child := _of_the_command(message, lines, at):
            return child.under(lines[at])
        return report._replace(message=message, line=at, error=error, assertion="Assertion" in error)
    return locators.told_apart(_as_check(report, lines[at:]), lines)


def _of_the_command(message: str, lines: Sequence[str], at: int) -> Failure | None:
    """Return the exception that a command printed, if the test's own says only that the command failed."""
    if _COMMAND_FAILED.search(message, 0, 100):
        for index, thrown in search.matches(_THROWN, lines, at + 1, at + _REACH):
            if not _COMMAND_FAILED.search(thrown["message"], 0, 100):
                return parse(lines[index:]).shifted(index)
    return None


def _as_check(report: Failure, lines: Sequence[str]) -> Failure:
    """Complete a report that names no exception, from its message and the lines under it."""
    second = search.text_at(lines, 1)
    if second.startswith(_WHY_IT_EXITED):
        return report._replace(message=f"{report.message} {second}")
    if report.message == _OPENS_A_DIFF:
        message = f"Expected: {_first_changed(lines, '-')} Actual: {_first_changed(lines, '+')}"
        return report._replace(message=message, assertion=True, identity=_OPENS_A_DIFF)
    if other := _RAISED_ANOTHER.match(f"{second} {search.text_at(lines, 2)}"[: search.LONGEST_MATCHED]):
        message = f"{report.message} {other['error']}: {other['message'].removesuffix('>').strip(_QUOTE)}"
        return report._replace(message=message, assertion=True, identity=f"{report.message} {other['error']}")
    if _SECOND_HALF.match(second):
        report = report._replace(message=f"{report.message} {second}", assertion=True)
    elif clues.is_assertion(report.message):
        report = report._replace(assertion=True)
    if report.assertion and (sources := search.matches(_CHECKED_SOURCE, lines, stop=6)):
        return report._replace(frame=replace(report.frame or Frame(""), source=sources[0][1][1]))
    return report


def _first_changed(diff: Sequence[str], sign: str) -> str:
    """Return the first line that only one side of a diff has."""
    changed = (line.strip()[1:] for line in diff[2:] if line.lstrip().startswith(sign))
    return next(changed, "(no such line)")


def _own_frames(lines: Sequence[str], start: int) -> list[FrameAt]:
    own = []
    for index in range(start, min(start + _REACH, len(lines))):
        if frame := _own_frame(lines[index][: search.LONGEST_MATCHED]):
            own.append(FrameAt(frame, index))
    return own or ruby.own_frames(lines[: start + _REACH], start)


def _own_frame(line: str) -> Frame | None:
    for sign, form in _FRAMES:
        if sign in line and (found := form.match(line)):
            parts = found.groupdict()
            if is_foreign(parts["file"]) or parts.get("app") in _ELIXIR_LIBRARIES:
                return None
            file = _DART_PACKAGE.sub("lib/", parts["file"])
            return Frame(file, _function(parts.get("function") or ""), line=line_number(parts["line"]))
    return None


def _function(label: str) -> str:
    if name := _NAME_AT_THE_END.search(label.rstrip()[-100:]):
        return name[1]
    return ""
