"""`go test`."""

import os
from collections.abc import Sequence

from flaketriage.local.retry.narrowing.retry import Retry, Wanted
from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern

TESTS_FAILED = 1

_FUNCTION = pattern(r"((?:Test|Example|Fuzz)\w*+)(?:/|$)")
# After `-args` no option is go's own. With a filter of the user's, ours would select other subtests.
_IN_THE_WAY = pattern(r"--$|--?(?:test\.)?(?:args|failfast|run|bench|fuzz)(?:=|$)")


def narrowed(wanted: Wanted) -> Retry | None:
    """Select the failed test functions, each with its subtests."""
    options = [*wanted.command, *os.environ.get("GOFLAGS", "").split()]
    if wanted.first.status != TESTS_FAILED or any(map(_IN_THE_WAY.match, options)):
        return None
    functions = set()
    for test in wanted.tests:
        function = _FUNCTION.match(test)
        if not function:
            return None
        functions.add(function[1])
    return Retry([*wanted.command, "-v", f"-run=^({'|'.join(sorted(functions))})$"])


def variables_to_name_passes(failures: Sequence[Finding]) -> dict[str, str]:
    """Ask any `go test` inside the command to name its passes, since it has no tally."""
    if any(_FUNCTION.match(each.test or "") for each in failures):
        return {"GOFLAGS": f"{os.environ.get('GOFLAGS', '')} -v".strip()}
    return {}
