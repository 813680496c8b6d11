"""The symptom that a failure shows, and its category."""

from functools import lru_cache

from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import rules
from flaketriage.extract.symptoms.rules import Rule
from flaketriage.model.findings import Category

LONGEST = 1000  # characters of a message that are searched


@lru_cache(maxsize=1024)
def symptom(error: str | None, message: str) -> Rule | None:
    """Return the first symptom that an error and its message show."""
    return rules.first("symptom", f"{error or ''}: {message}"[:LONGEST])


def of_a_checker(failure: Failure) -> Category:
    """Categorise a linter's failure. One that could not download something has not found fault with the code."""
    category = of(failure)
    if category in ("network", "resource", "infra"):
        return category
    return "build"


def of(failure: Failure) -> Category:
    """Categorise a failure. A format's own word stands, except that a crash may say what is behind it."""
    if failure.assertion and rules.has("comparison", failure.message[:LONGEST]):
        return "assertion"
    shown = symptom(failure.error, failure.message)
    category = shown and shown.category
    if failure.category and not (failure.category == "crash" and category in ("race", "resource", "network")):
        return failure.category
    if shown and shown.name == "connection reset" and failure.phase in ("teardown", "exit"):
        return "race"
    if failure.assertion and category in (None, "build", "dependency", "crash"):
        return "assertion"
    if category == "build" and failure.phase not in ("step", "collect"):
        return "error"  # a parser under test raises SyntaxError too
    return category or "error"
