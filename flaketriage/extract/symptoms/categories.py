"""The symptom that a failure shows, and its category."""

from functools import lru_cache

from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import rules
from flaketriage.extract.symptoms.rules import LineRule
from flaketriage.model.findings import Category, CiFault
from flaketriage.patterns import pattern

LONGEST = 1000  # characters of a message that are searched
_BY_CI_FAULT: dict[CiFault, Category] = {"failed": "infra", "refused": "infra", "invalid": "build"}
_GAVE_UP_WAITING = pattern(r"(?i)time(?:d )?out (?:retrying|after|waiting|\d)")
_QUOTED = pattern(r"""(?<!\w)'[^']*+'|"(?:[^"\\]|\\.)*+"|`[^`]*+`""")
_SPEAKS_OF_AN_ERROR = pattern(r"(?i)err(?:or)?\b|exception|nil\b")


@lru_cache(maxsize=1024)
def symptom(error: str | None, message: str) -> LineRule | None:
    """Return the first symptom that an error and its message show."""
    if error and rules.has("mistake in code", error):
        message = ""
    return rules.first("symptom", f"{error or ''}: {message}"[:LONGEST])


def symptom_of(error: str | None, message: str, test: str | None) -> LineRule | None:
    """Return the symptom of a test's failure. A test can be named after the very error that it is about."""
    if test and test in message and symptom(None, test):
        message = message.replace(test, "")
    return symptom(error, message)


def _symptom_of_failure(failure: Failure) -> LineRule | None:
    """Return the symptom outside an assertion's values and source, by which a real bug could pass for a flake."""
    if not failure.assertion:
        return symptom_of(failure.error, failure.message, failure.test)
    message = failure.message[:LONGEST]
    if failure.frame and failure.frame.source == failure.message:
        return None
    if rules.has("comparison", message):
        if waited := _GAVE_UP_WAITING.match(message):  # these words are the runner's, and come before any value
            return symptom(None, waited[0])
        return None
    unquoted = _QUOTED.sub("''", message)
    if not _SPEAKS_OF_AN_ERROR.search(unquoted):  # or else what it quotes may be an error that it did not expect
        message = unquoted
    return symptom_of(failure.error, message, failure.test)


def ci_fault_of(failure: Failure) -> CiFault | None:
    """Return what CI itself says went wrong, if it wrote this failure."""
    if not failure.by_ci:
        return None
    if rules.has("refusal", failure.excerpt):
        return "invalid"
    shown = symptom(None, failure.message)
    if shown is None:
        return None
    if shown.category == "network":  # when CI cannot fetch an action, it may give only the inner reason
        return "failed"
    return shown.ci_fault


def of_a_checker(failure: Failure) -> Category:
    """Categorise a linter's failure. One that could not download something has not found fault with the code."""
    category = of(failure)
    if category in ("network", "resource", "infra"):
        return category
    return "build"


def of(failure: Failure) -> Category:
    """Categorise a failure. A format's own word stands, except that a crash may say what is behind it."""
    if fault := ci_fault_of(failure):
        return _BY_CI_FAULT[fault]
    shown = _symptom_of_failure(failure)
    if failure.assertion and shown is None:
        return failure.category or "assertion"
    category = shown and shown.category
    if failure.category and not (failure.category == "crash" and category in ("race", "resource", "network")):
        return failure.category
    if shown and shown.races_in_teardown and failure.phase in ("teardown", "exit"):
        return "race"
    if failure.assertion and category in ("build", "dependency", "crash", "infra"):
        return "assertion"
    if shown and shown.ci_fault and failure.test and not failure.by_ci:
        return "error"  # CI's words, in a test's mouth
    if category == "build" and failure.phase not in ("step", "collect"):
        return "error"  # a parser under test raises SyntaxError too
    return category or "error"
