"""pytest, with or without xdist.

Its ids cannot be added to the command line, since the user's own paths there would still select everything. So a small
plugin deselects the other tests.
"""

import json
import os
from importlib import resources
from pathlib import Path

from flaketriage.local.retry.attempt import Attempt
from flaketriage.local.retry.narrowing.retry import Retry, Wanted
from flaketriage.local.retry.results import read_results
from flaketriage.patterns import pattern

TESTS_FAILED = 1  # pytest's status for that, and for nothing else
PLUGIN = "flaketriage_select"
NAME_PASSES = "-rfEp"  # in the short summary: failures and errors, as by default, and passes

_WHOLE_ID = pattern(r"[^\[]+\.py(?:::[^\s:\[]++)++(?:\[.*\])?(?:@\S++)?")  # not a doctest's or a subtest's


def narrowed(wanted: Wanted) -> Retry | None:
    """Select the tests by their ids, if the first run got through all that it collected."""
    if not _has_finished(wanted.first) or not all(map(_WHOLE_ID.fullmatch, wanted.tests)) or wanted.has_option("--"):
        return None
    if _has_last_words(wanted.first):
        return None
    plugin = resources.files(__package__).joinpath("pytest_plugin.py").read_bytes()
    (wanted.scratch / f"{PLUGIN}.py").write_bytes(plugin)
    (wanted.scratch / f"{PLUGIN}.json").write_text(json.dumps(wanted.tests), encoding="utf-8")
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(wanted.scratch)]))
    return Retry([*wanted.command, "-p", PLUGIN, NAME_PASSES], {"PYTHONPATH": path})


def _has_finished(first: Attempt) -> bool:
    tally = first.results.tallies.get("pytest")
    if tally is None or first.status != TESTS_FAILED or first.results.stopped_early:
        return False
    return sum(tally) >= first.results.collected


def _has_last_words(first: Attempt) -> bool:
    """What follows the tally is about the session as a whole, such as a leak that is found at exit."""
    last = ""
    for line in first.lines():
        last = line or last
    return not read_results([last], ()).tallies


def variables_for_a_whole_retry(first: Attempt, scratch: Path) -> dict[str, str]:
    """Ask any pytest inside the command to name its passes, unless the counts will show that nothing was skipped."""
    tally = first.results.tallies.get("pytest")
    if tally and not tally.skipped and _has_finished(first):
        return {}
    options = [os.environ.get("PYTEST_ADDOPTS", ""), NAME_PASSES]
    if first.results.stopped_early:  # `--lf` would find the first attempt in the cache, and run only its failure
        options.append(f'-o "cache_dir={(scratch / "cache").as_posix()}"')
    return {"PYTEST_ADDOPTS": " ".join(options).strip()}
