"""A short name for a cause."""

from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern
from flaketriage.words import clipped

LONGEST = 100
_LEAD_IN = pattern(r"(?i)^(?:\[?(?:error|fatal|warning)[\]:]\s*+)++|^unable to access '[^']*+': ")
_FAILED_TESTS = pattern(r"[1-9]\d* (?:failed|errors?|failing|failures?)\b|FAILED")


def of(finding: Finding) -> str:
    return clipped(" ".join(_title(finding).split()), LONGEST)


def _title(finding: Finding) -> str:
    parts = dict(finding.parts)
    error = (finding.error or "").rpartition(".")[2]
    test = testids.name(finding.test) if finding.test and "test" in parts else ""
    place = test or parts.get("function", "").replace("<module>", "") or parts.get("file", "")
    if finding.phase == "exit":
        how = "after the tests" if _FAILED_TESTS.search(finding.excerpt) else "after all tests passed"
        return f"{error or finding.message} {how}"
    if "symptom" in parts:
        said = f"{parts['symptom'].capitalize()} {parts.get('status', '')}".strip()
        return f"{said}: {parts['host']}" if "host" in parts else f"{said}: {_said(finding, error)}"
    if parts.get("message") == "time limit" and test:
        return f"Hang in {test}"
    if not finding.message and not error:
        return f"{test or 'A test'} {'needed a retry' if finding.role == 'retried' else 'failed'}"
    if finding.category == "assertion" and place:
        return f"Assertion in {place}"
    if error and error not in ("Error", "Exception", "Failed", "AssertionError") and place:
        return f"{error} in {place}"
    return _said(finding, error)


def _said(finding: Finding, error: str) -> str:
    message = _LEAD_IN.sub("", _LEAD_IN.sub("", finding.message))
    return (
        f"{error}: {message}".removesuffix(": ")
        if error not in ("AssertionError", "Error") and error not in message
        else message
    )
