"""Whether a test reporter only repeats what a run's jobs have shown."""

from collections.abc import Iterable

from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern

# A test's name or an error's type, as against "2 tests failed".
_NAMES_A_FAILURE = pattern(r"::\w|\b[tT]est_?[A-Z_]|\w(?:Test|Error|Exception)\b")


def other_failures(messages: Iterable[str], known: Iterable[Finding]) -> list[str]:
    """Return those of a reporter's annotations that name a failure, and none of the known ones."""
    names = {name for finding in known for name in _what_names(finding) if name}
    return [each for each in messages if _NAMES_A_FAILURE.search(each) and not any(name in each for name in names)]


def _what_names(finding: Finding) -> tuple[str, str]:
    return finding.message.partition("\n")[0], testids.function(finding.test or "")
