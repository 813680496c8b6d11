"""Exceptions on the JVM."""

import re
from collections.abc import Sequence

from flaketriage.extract import search
from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks import locators
from flaketriage.extract.stacks.frames import FrameAt, blamed, lines_of
from flaketriage.patterns import pattern

THROWN = pattern(
    r"\s*+(?:Caused by: |=> |Exception in thread \"[^\"]*+\" )?(?P<error>(?:[a-z]\w*+\.)++[A-Z][\w$]*+)"
    r"(?:: ?(?P<message>.*)| at (?P<file>\w++\.\w++):(?P<line>\d++)|)\s*+$"  # Gradle's short form has only a place
)
_FRAME = pattern(
    r"\s*+at (?:[\w.@-]*+/++)*(?P<class>[\w.$]+)\.(?P<method>[^.(]++)\((?P<file>[^:)]*+)(?::(?P<line>\d++))?\)"
)
_LIBRARIES = (
    *("java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.", "groovy."),
    *("org.junit.", "junit.", "org.opentest4j.", "org.testng.", "org.assertj.", "org.hamcrest.", "org.mockito."),
    *("org.spockframework.", "org.scalatest.", "org.awaitility.", "com.google.common.truth.", "org.codehaus.groovy."),
    *("org.apache.maven.surefire.", "org.gradle.", "worker.org.gradle."),
    *("io.kotest.", "io.mockk.", "munit.", "org.specs2.", "androidx.test.", "org.robolectric.", "io.cucumber."),
)
_ASSERTION_CLASS = pattern(r"Assert|Comparison\w*Failure|ConditionNotSatisfied|TestFailedException|MultipleFailures")
# Reactive libraries add a plain `Exception`, or one of their own, only to show where a call was made.
_SUPPRESSED = pattern(r"\s++Suppressed: (?!java\.lang\.Exception\b|reactor\.|kotlinx\.)")
_ONLY_GATHERS = pattern(r"Multiple(?:Failures?|Assertions)")
_UNMET = "Condition not satisfied:"
_MOST_SUPPRESSED = 10
_GENERATED = pattern(r"^lambda\$|\$\d+$")
_REACH = 300  # lines within which an exception, or the frame to blame for it, is looked for


def has_frames(lines: Sequence[str]) -> bool:
    """Tell whether a stack begins near the top."""
    return any("at " in line and _FRAME.match(line) for line in lines[:_REACH])


def parse(lines: Sequence[str], test: str = "") -> Failure | None:
    """Return the root cause of the first exception. `test` tells which package is the project's own."""
    first = search.first(lines, THROWN.match, stop=_REACH)
    if first is None:
        return _unmet_condition(lines, test)
    chain = [first, *_causes(lines, first)]
    at = chain[-1]
    thrown = THROWN.match(lines[at])
    assert thrown
    stack = search.end(lines, _FRAME.match, at + 1)
    own = _own_frames(lines, at, test) or _own_frames(lines, first, test)
    stated = range(at, min(stack + 1, at + 20))
    wrapper = range(first, min(first + 3, at))
    wanted = [at, *chain, *lines_of(own[:1]), first_text(lines), *stated, *lines_of(own[:4]), *wrapper]
    failure = Failure(
        message=_message(thrown, lines[at + 1 : stack]),
        excerpt=excerpt(lines, wanted),
        line=at,
        error=thrown["error"],
        frame=blamed(own) or _place_of_short_form(thrown),
        assertion=bool(_ASSERTION_CLASS.search(thrown["error"])),
    )
    if failure.message == _UNMET:
        return _unmet_condition(lines, test)
    return locators.told_apart(failure, lines)


def _unmet_condition(lines: Sequence[str], test: str) -> Failure | None:
    """Spock's words are the same for any condition, and Gradle prints them without the exception's name."""
    heading = search.first(lines, lambda line: line.rstrip().endswith(_UNMET), stop=_REACH)
    if heading is None:
        return None
    at = first_text(lines, heading + 1)
    message = f"{_UNMET} {search.text_at(lines, at)}".strip()
    own = _own_frames(lines, heading, test)
    shown = excerpt(lines, [heading, *lines_of(own[:2]), *range(heading, heading + 20)])
    return Failure(message, shown, heading, frame=blamed(own), assertion=True, identity=message)


def parse_all(lines: Sequence[str], test: str = "") -> list[Failure]:
    """Return the first exception, and the project's that it suppressed: soft assertions, or a failed teardown."""
    main = parse(lines, test)
    if main is None:
        return []
    others = []
    for index, _ in search.matches(_SUPPRESSED, lines)[:_MOST_SUPPRESSED]:
        other = parse(_suppressed_at(lines, index), test)
        if other and other.frame:
            others.append(other.shifted(index))
    if others and _ONLY_GATHERS.search(main.error or ""):
        return others
    return [main, *others]


def _suppressed_at(lines: Sequence[str], start: int) -> list[str]:
    depth = search.indentation(lines[start])
    stop = search.end(lines, lambda line: "Suppressed: " in line or line[:depth].strip(), start + 1)
    return [lines[start].replace("Suppressed: ", "", 1), *lines[start + 1 : stop]]


def _message(thrown: re.Match[str], following: Sequence[str]) -> str:
    """A message can begin with a line break."""
    if thrown["message"] is None:
        return ""
    message = thrown["message"].strip()
    if message in ("", "Error {"):  # Playwright prints its error as an object
        return search.text_at(following, first_text(following)).removeprefix("message='")
    return message


def _place_of_short_form(thrown: re.Match[str]) -> Frame | None:
    if thrown["file"]:
        return Frame(thrown["file"], line=line_number(thrown["line"]))
    return None


def _causes(lines: Sequence[str], first: int) -> list[int]:
    """The exceptions that caused the first, outermost first. Those behind a suppressed exception are not among them."""
    causes = []
    suppressed_from = float("inf")  # the indentation at which the suppressed exceptions begin
    for index in range(first + 1, len(lines)):
        text, depth = lines[index].strip(), search.indentation(lines[index])
        if text.startswith("Suppressed:"):
            suppressed_from = min(depth, suppressed_from)
        elif text.startswith("Caused by:") and depth < suppressed_from:
            at = index
            if text == "Caused by:":  # Gradle puts the cause on the next line
                at += 1
            if at < len(lines) and THROWN.match(lines[at]):
                causes.append(at)
    return causes


def _own_frames(lines: Sequence[str], start: int, test: str) -> list[FrameAt]:
    """The frames in the test's own package; failing those, all outside the libraries that we know."""
    suppressed = search.first(lines, _SUPPRESSED.match, start + 1, start + _REACH)
    frames = search.matches(_FRAME, lines, start, suppressed or start + _REACH)
    own = [(index, found) for index, found in frames if not found["class"].startswith(_LIBRARIES)]
    if test.count(".") > 2:
        package = "{}.{}.".format(*test.split("."))
        own = [(index, found) for index, found in own if found["class"].startswith(package)] or own
    return [FrameAt(_frame(found), index) for index, found in own]


def _frame(found: re.Match[str]) -> Frame:
    folder = "".join(f"{name}/" for name in found["class"].split(".")[:-1])
    return Frame(found["file"], _GENERATED.sub("", found["method"]), line=line_number(found["line"]), folder=folder)
