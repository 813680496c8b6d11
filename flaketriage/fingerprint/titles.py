"""A short name for a cause."""

import re

from flaketriage.extract.failure import TIME_LIMIT
from flaketriage.extract.stacks.frames import relative
from flaketriage.fingerprint.stated import Stated
from flaketriage.model import testids
from flaketriage.patterns import pattern
from flaketriage.words import clipped

LONGEST = 100
_LONGEST_PATH = 40  # characters, in a title that is too long
_LEAD_IN = pattern(r"(?i)^(?:\[?(?:error|fatal|warning)[\]:]\s*+)++|^unable to access '[^']*+': ")
_FAILED_TESTS = pattern(r"[1-9]\d* (?:failed|errors?|failing|failures?)\b|FAILED")
_PATH = pattern(r"""(?<![^\s'"`(\[=])(?:file://|[A-Za-z]:|[\w.-]*+)(?:[/\\][\w.@+~-]++){3,}+""")
_GENERAL_ERRORS = ("", "Error", "Exception", "Failed", "AssertionError")  # their names tell nothing


def of(finding: Stated) -> str:
    """Name the cause of a finding on one short line."""
    title = " ".join(_title(finding).split())
    if len(title) > LONGEST:  # a path must not crowd out the words after it
        title = _PATH.sub(_shortened, title)
    return clipped(title, LONGEST)


def _shortened(path: re.Match[str]) -> str:
    """Return a path from the top of the checkout; or only its last part, if that is still long."""
    inside = relative(path[0])
    if len(inside) > _LONGEST_PATH:
        return f"…/{inside.rpartition('/')[2]}"
    return inside


def _title(finding: Stated) -> str:
    parts = finding.parts
    error = (finding.error or "").rpartition(".")[2]
    test = ""
    if finding.test and "test" in parts:
        test = testids.name(finding.test)
    place = test or parts.get("function", "").replace("<module>", "") or parts.get("file", "")
    if finding.phase == "exit":
        return _after_the_tests(finding, error)
    if "symptom" in parts:
        if finding.category == "infra":
            return _said(finding, error)
        said = f"{parts['symptom'].capitalize()} {parts.get('status', '')}".strip()
        return f"{said}: {parts.get('host') or _said(finding, error)}"
    if parts.get("message") == TIME_LIMIT and test:
        return f"Hang in {test}"
    if not finding.message and not error:
        return _without_words(finding, test or "A test")
    if finding.category == "assertion" and place:
        return f"Assertion in {place}"
    if error not in _GENERAL_ERRORS and place:
        return f"{error} in {place}"
    return _said(finding, error)


def _after_the_tests(finding: Stated, error: str) -> str:
    if _FAILED_TESTS.search(finding.excerpt):
        return f"{error or finding.message} after the tests"
    return f"{error or finding.message} after all tests passed"


def _without_words(finding: Stated, test: str) -> str:
    if finding.role == "retried":
        return f"{test} needed a retry"
    return f"{test} failed"


def _said(finding: Stated, error: str) -> str:
    message = _LEAD_IN.sub("", _LEAD_IN.sub("", finding.message))
    if error in ("AssertionError", "Error") or error in message:
        return message
    return f"{error}: {message}".removesuffix(": ")
