"""Which of a job's artifacts can hold its JUnit XML, to judge by their names."""

from pathlib import PurePosixPath

from flaketriage.github.jobs import LARGEST_ARTIFACT
from flaketriage.model.findings import Reading
from flaketriage.patterns import pattern

LARGEST_UNNAMED = 5 << 20  # one under the default name may be anything, and test results are small

_WORD = pattern(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SURE_SIGNS = ("junit", "xunit", "surefire", "failsafe")
# Whole words, since "latest" holds "test".
_SIGN = pattern(r"(?:py|c|g|go|vi|nex|unit)?test\w*|n?unit|results?|reports?|xml|jest|rspec|mocha|phpunit")
_OTHER_CONTENT = pattern(r"cov|coverage|screenshots?|videos?|traces?|html|s?dist|wheels?|bin|binary|binaries|logs?")
# An artifact that is one file, uploaded unzipped, has that file's name.
_OTHER_FILES = (".html", ".json", ".log", ".txt", ".md", ".png", ".pdf", ".whl", ".jar", ".exe", ".sarif")


def junit_keys(log: Reading) -> list[str]:
    """Return the keys of the artifacts that are worth a download. Only a job's log says which are its own."""
    keys = []
    for name, (artifact_id, size) in log.artifacts.items():
        if not may_hold_junit(name, size):
            continue
        if artifact_id:
            keys.append(f"id:{artifact_id}")
        else:
            keys.append(f"name:{name}")
    return keys


def may_hold_junit(name: str, size: int) -> bool:
    """Say whether an artifact is worth a download."""
    lowered = name.lower()
    if size > LARGEST_ARTIFACT or PurePosixPath(lowered).suffix in _OTHER_FILES:
        return False
    if lowered == "artifact":
        return size <= LARGEST_UNNAMED
    if any(sign in lowered for sign in _SURE_SIGNS):
        return True
    words = [word.lower() for word in _WORD.findall(name)]
    if words[:2] == ["playwright", "report"] or any(map(_OTHER_CONTENT.fullmatch, words)):
        return False
    return any(map(_SIGN.fullmatch, words))
