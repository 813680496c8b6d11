"""What a step's script does about its tests."""

from flaketriage.extract.symptoms import echoes
from flaketriage.patterns import pattern

_RUNNERS = (
    "pytest", "unittest", "nosetests", "go test", "gotestsum", "cargo test", "cargo nextest", "jest", "vitest", "mocha",
    "playwright test", "rspec", "ctest",
)  # fmt: skip
_STARTS_A_RUNNER = ("npm test", "yarn test", "pnpm test", "make test", "tox", "mvn", "gradlew")
_ONE_RUNNER = pattern(rf"(?:[\w./=-]++ ){{0,6}}?[\w./-]*\b(?:{'|'.join(_RUNNERS)})(?: [^;&|\n]*+)?$")
_CALL = rf"(?:{'|'.join(_RUNNERS + _STARTS_A_RUNNER)})[^\n;|]{{0,500}}+"
_ONLY_ON_FAILURE = pattern(rf"{_CALL}\|\| *+\{{[^}}]{{0,1000}}\bexit [1-9]")
_SAVES_ITS_STATUS = pattern(rf"{_CALL}[\n;] *+\w++=\$\?")


def only_runs_tests(script: str) -> bool:
    """Tell whether it is one call of a test runner."""
    return bool(_ONE_RUNNER.match(script[:1000]))


def lets_its_tests_fail(script: str) -> bool:
    """Tell whether it calls each runner as in `pytest || true`, and never exits by itself."""
    return "exit" not in script and echoes.lets_fail(script, *_RUNNERS, *_STARTS_A_RUNNER)


def ends_as_its_tests_did(script: str) -> bool:
    """Tell whether what it runs after its tests cannot have failed the step."""
    script = script[: echoes.LONGEST_SCRIPT]
    if _SAVES_ITS_STATUS.search(script) and ("exit $" in script or 'exit "$' in script):
        return "set -e" not in script.rpartition("=$?")[2]
    return bool(_ONLY_ON_FAILURE.search(script))
