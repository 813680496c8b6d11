"""How much one line of unknown output tells about a failure."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.symptoms.categories import SYMPTOMS
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern


class Clue(NamedTuple):
    weight: float
    category: Category | None = None
    lasting: bool = False  # a build that prints this has failed, however much it prints afterwards


_SYMPTOM_WEIGHTS: dict[Category, float] = {
    "infra": 12, "resource": 12, "network": 11, "build": 10, "dependency": 9, "crash": 9, "race": 8, "timeout": 6,
}  # fmt: skip
STATES_AN_ERROR = 7
ONLY_PASSES_IT_ON = 2.5

# Case is ignored.
WORDS: list[tuple[float, str]] = [
    (8.5, r"[a-z](?:error|exception): |\*\*\* failed|assertion.{0,12}fail|failed assert|uncaught |unhandled |\*\* \("),
    (
        8,
        r"\bfatal(?: error)?[:!]|\bpanic:|aborted!|\be: [a-z]|\bnot ok \d|failed test|\bfail(?:ed|ure)?: [^\d]"
        r"|dubious, test|failed on line",
    ),
    (STATES_AN_ERROR, r"\berror(?:\[\w+\])? ?[:!]|\[error\]|\berr!|\berror in |\berror on |error - |✖|✗|✘|❌|×"),
    (6.5, r"no such file or directory|permission denied|undefined (?:control|variable|method|symbol)|\[40[34]\]"),
    (
        5.5,
        r"\bfail(?:ed|s|ure|ing)?\b|\berror\b|\bnot found\b|does not exist|\bcannot\b|could ?n[o']t|\bcan't\b"
        r"|unable to",
    ),
    (
        4.5,
        r"\bunexpected|\binvalid\b|\bmissing\b|\bexpected\b|\bdenied\b|\bforbidden|\bunknown\b"
        r"|not (?:defined|allowed)|\bmust\b|\bshould\b|\bplease\b|mismatch|\bviolat|out of date|\bexception\b"
        r"|\berrors\b|\bdid not\b",
    ),
]

_CLUES = [
    Clue(STATES_AN_ERROR + 1 if name == "syntax" else _SYMPTOM_WEIGHTS[category], category, name == "compiler")
    for name, (category, _) in SYMPTOMS.items()
]
_CLUES += [Clue(weight) for weight, _ in WORDS]
MATCHER = Matcher([*(source for _, source in SYMPTOMS.values()), *(source for _, source in WORDS)], ignore_case=True)

# Lines that name an error without having one.
_HARMLESS = pattern(
    r"""(?x)
      ^\s*+(?: $ | [✓✔√] | ok\  | PASS | ---\ (?:PASS|SKIP) | ===\  | \[\ +(?:OK|RUN)\ +\]
             | (?:\[\w++\]\s++)?at\  | File\ " | \d++\ +\| | \++\  | \$\  | \#\#\[(?!error) | \[command\]
             | --\ (?:Performing|Looking|Installing)
             | (?:\[INFO\]\ )?(?:Compiling|[Cc]hecking|Download(?:ing|ed)|Installing|Collecting|Running|Building
                 |Requirement|[Cc]opying|[Cc]reating|adding|inflating|Get:|Unpacking|Setting\ up|Fetching|Added|Using)\b
             | [\w@./\\-]*[./\\][\w-]++\s*+$ )
    | \[Help\ \d\]\ http | \bmvn\ <(?:args|goals)>
    | \b(?:PASSED|SKIPPED|XFAIL|SUCCESS)\b | \.\.\.\ ?(?:ok|ignored|skipped)\b | \ -(?:Werror|[ID]\S)
    | (?i:(?<![\d.])0\ (?:errors?|fail\w*)|\bno\ errors|Failures:\ 0,\ Errors:\ 0|\(ignored\))
    """
)
# Lines with which a tool reports that something inside it failed.
_PASSED_ON = pattern(
    r"""(?xi)
    # any tool
      ^\W*+(?:error|fail(?:ed|ure)?)\W*+$ | \d\ (?:problems?|fail\w*+)\b | (?:some|one\ or\ more)\ tests
    | (?<![\d:.,])\d++\ errors?\b  # a count, and not the end of a timestamp
    | (?:build|command|commands|check|job|evaluation)\ fail(?:ed|ure) | exit\ (?:code|status) | exited\ \(\d
    | (?:exit(?:ed)?|failed|returned|finished|completed)\ (?:with|a\ non-zero|non-zero) | did\ not\ complete\ succ
    | failed\ (?:to\ upload|while\ processing) | for\ more\ (?:information|details) | finished:\ fail
    # make and compilers
    | make(?:\[\d++\])?:\ \*\*\*\ (?:\[|wait) | ninja:\ build\ stopped | recipe\ .{0,80}failed | ld\ returned
    | could\ not\ compile | aborting\ due\ to | compilation\ (?:fail|error) | \berrors?\ generated | ^fail\t
    # npm
    | elifecycle | npm\ (?:err!|error)\ *+(?:$|code|errno|a\ complete|this\ is|failed\ at|exit|path|command|lifecycle
        |test\ failed|\S++\ \S++\ `|/|workspace|location|make\ sure|if\ you|tell\ the|you\ can|there\ is|please|node
        |npm|argv|linux)
    # Maven and Gradle
    | ^\S*+\ (?:->\ )?\[help\ \d\] | re-run\ maven | to\ see\ the\ full | after\ correcting | see\ dump
    | tests\ run:\ \d | there\ (?:are|were)\ (?:test\ failures|failing\ tests) | for\ the\ individual\ test\ results
    | please\ refer\ to | total\ time | execution\ failed\ for\ task | ^>\ task\b
    | the\ build\ could\ not\ read | \.\.\.\ failure\ \[
    # apt
    | unable\ to\ fetch\ some\ archives
    # pip and tox
    | failed\ (?:building\ wheel|to\ build) | could\ not\ build\ wheels | originates\ from\ a\ subprocess
    | subprocess-exited-with | did\ not\ run\ successfully | metadata-generation-failed | error\ compiling\ objects
    | calledprocesserror | invocationerror | :\ fail\ (?:code|✖)
    """
)
_WARNING = pattern(r"(?i)\bwarn(?:ing)?\b|Warning:|\bdeprecat|\bretrying\b|\bnote:|^\W*+(?:info|debug|hint)\b")
_ASSERTS = pattern(r"(?i)assert|\bexpected\b|\bexpect\(|did not equal|\bwant\b")


def strongest(rows: Sequence[int]) -> Clue:
    """Of the rows of `MATCHER` that one line matched."""
    return max((_CLUES[row] for row in rows), key=lambda clue: clue.weight)


def is_warning(line: str) -> bool:
    return bool(_WARNING.search(line[:200]))


def passes_on(line: str) -> bool:
    return bool(_PASSED_ON.search(line[:400]))


def weigh(line: str, clue: Clue) -> float:
    """The clue's weight, less what the rest of its line takes away."""
    head = line[:400]
    if _HARMLESS.search(head):
        return 0
    if clue.weight < _SYMPTOM_WEIGHTS["crash"] and passes_on(head):
        return ONLY_PASSES_IT_ON
    if head.startswith(("ERROR ", "FAIL ", "FAILED ")):
        return max(clue.weight, STATES_AN_ERROR)
    return min(clue.weight, 3) if is_warning(head) else clue.weight


def most_telling(lines: Sequence[str]) -> int | None:
    """The first of the strongest lines in a short text."""
    best, at = 0.0, None
    for index, line in enumerate(lines[:200]):
        if hits := MATCHER.scan(f"{line[:1000]}\n".encode(errors="replace")):
            clue = strongest([row for _, row in hits])
            if clue.weight > best and (weight := weigh(line, clue)) > best:
                best, at = weight, index
    return at


def is_assertion(line: str) -> bool:
    return bool(_ASSERTS.search(line[:400]))
