"""Exceptions on the JVM."""

import re
from collections.abc import Sequence

from flaketriage.extract.excerpt import excerpt, first_text
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.patterns import pattern

FRAME = pattern(r"\s*+at (?:[\w.@-]*+/++)*([\w.$]+)\.([^.(]++)\(([^:)]*+)(?::(\d++))?\)")
THROWN = pattern(
    r"\s*+(?:Caused by: |=> |Exception in thread \"[^\"]*+\" )?((?:[a-z]\w*+\.)++[A-Z][\w$]*+)"
    r"(?:: ?(.*)| at (\w++\.\w++):(\d++)|)\s*+$"
)
_LIBRARIES = (
    *("java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.", "groovy."),
    *("org.junit.", "junit.", "org.opentest4j.", "org.testng.", "org.assertj.", "org.hamcrest.", "org.mockito."),
    *("org.spockframework.", "org.scalatest.", "org.awaitility.", "com.google.common.truth.", "org.codehaus.groovy."),
    *("org.apache.maven.surefire.", "org.gradle.", "worker.org.gradle."),
)
_ASSERTION = pattern(r"Assert|Comparison\w*Failure|ConditionNotSatisfied|TestFailedException|MultipleFailures")
_GENERATED = pattern(r"^lambda\$|\$\d+$")


def has_frames(lines: Sequence[str]) -> bool:
    return any("at " in line and FRAME.match(line) for line in lines[:300])


def parse(lines: Sequence[str], test: str = "") -> Failure | None:
    """The root cause. `test` tells which package is the project's own."""
    first = next((index for index, line in enumerate(lines[:300]) if THROWN.match(line)), None)
    if first is None:
        return None
    chain = [first, *_causes(lines, first)]
    at = chain[-1]
    thrown = THROWN.match(lines[at])
    assert thrown
    stack = next((index for index in range(at + 1, len(lines)) if FRAME.match(lines[index])), len(lines))
    message = (thrown[2] or "").strip()
    if not message and thrown[2] is not None and (following := first_text(lines, at + 1)) < stack:
        message = lines[following].strip()
    frames = _own_frames(lines, at, test) or _own_frames(lines, first, test)
    frame = frames[0][0] if frames else Frame(thrown[3], line=line_number(thrown[4])) if thrown[3] else None
    own = [index for _, index in frames[:4]]
    wanted = [
        at,
        *chain,
        *own[:1],
        first_text(lines),
        *range(at, min(stack + 1, at + 20)),
        *own,
        *range(first, min(first + 3, at)),
    ]
    return Failure(message, excerpt(lines, wanted), at, thrown[1], frame, assertion=bool(_ASSERTION.search(thrown[1])))


def _causes(lines: Sequence[str], first: int) -> list[int]:
    """Gradle puts the cause on the line after `Caused by:`. A suppressed exception's causes are not ours."""
    causes, suppressed = [], None
    for index in range(first + 1, len(lines)):
        text = lines[index].lstrip()
        depth = len(lines[index]) - len(text)
        if text.startswith("Suppressed:"):
            suppressed = depth if suppressed is None else min(depth, suppressed)
        elif text.startswith("Caused by:") and (suppressed is None or depth < suppressed):
            at = index + (text.rstrip() == "Caused by:")
            if at < len(lines) and THROWN.match(lines[at]):
                causes.append(at)
    return causes


def _own_frames(lines: Sequence[str], start: int, test: str) -> list[tuple[Frame, int]]:
    package = ".".join(test.split(".")[:2]) + "." if test.count(".") > 2 else ""
    found = [(match, i) for i in range(start, min(start + 300, len(lines))) if (match := FRAME.match(lines[i]))]
    own = [each for each in found if not each[0][1].startswith(_LIBRARIES)]
    own = [each for each in own if each[0][1].startswith(package)] or own
    return [(_frame(match), index) for match, index in own]


def _frame(found: re.Match[str]) -> Frame:
    folder = "".join(f"{name}/" for name in found[1].split(".")[:-1])
    return Frame(found[3], _GENERATED.sub("", found[2]), line=line_number(found[4]), folder=folder)
