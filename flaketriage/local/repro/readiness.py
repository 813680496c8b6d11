"""Whether the failure can happen in this checkout at all. If not, the user hears it at once."""

from collections.abc import Sequence
from dataclasses import replace

from flaketriage.errors import FlaketriageError
from flaketriage.local.commands import CannotStartError
from flaketriage.local.repro.trials import Trial, Trials
from flaketriage.model.conditions import Condition
from flaketriage.model.findings import Finding
from flaketriage.words import clipped

LONGEST_QUOTE = 300
_INSTALL = "Install the project and its test tools in that Python, or give the command after `--`."


def first_run(trials: Trials) -> Trial:
    """Run the failed test alone, or else the command, and make that the base of the search."""
    wanted = trials.clues.finding
    if trials.launcher.is_pytest and wanted.test and not wanted.test.endswith(".py"):
        trials.base = Condition(tests=(wanted.test,))
    try:
        trial = trials.run(trials.base)
    except CannotStartError as error:  # its status is a shell's, and ours are not the command's
        raise FlaketriageError(str(error)) from None
    if trial.status is None and not _was_a_hang(wanted):
        raise FlaketriageError("One run takes more than half the budget. Raise --budget, or narrow the command.")
    if not trial.hit:
        _refuse_if_unready(trial, trials)
    if trials.base.tests and trial.collected:  # in this checkout's own spelling
        trials.base = Condition(tests=tuple(trial.collected))
    return replace(trial, condition=replace(trial.condition, tests=trials.base.tests))


def _was_a_hang(wanted: Finding) -> bool:
    return wanted.category == "timeout"


def _refuse_if_unready(trial: Trial, trials: Trials) -> None:
    for other in trial.others:
        if other.category == "dependency":
            raise FlaketriageError(f"Something is missing here: {clipped(other.message, LONGEST_QUOTE)}. {_INSTALL}")
    if not trials.launcher.is_pytest:
        return
    test = trials.clues.finding.test
    if not trial.noted("collected"):
        reason = next((each.message for each in trial.others if each.category != "unknown"), trials.last_words())
        raise FlaketriageError(f"pytest did not get as far as the tests: {clipped(reason, LONGEST_QUOTE)}. {_INSTALL}")
    if not trial.collected and not any(each.phase == "collect" for each in trial.others):
        raise FlaketriageError(
            f"The command finds no test {test or 'at all'} here. Check the folder, the commit and its filters."
        )
    if trials.base.tests and trial.collected and len(trial.noted("skipped")) >= len(trial.collected):
        raise FlaketriageError(f"{test} is skipped here, so it cannot fail. Run it with -rs to see why.")


def always_fails_otherwise(runs: Sequence[Trial], wanted: Finding) -> bool:
    """Tell whether some other failure comes first in every run, so that the wanted one has no chance."""
    if wanted.phase in ("teardown", "exit") and all(run.noted("began") for run in runs):
        return all(any(each.phase == wanted.phase for each in run.others) for run in runs)
    return all(run.others and not run.hit for run in runs)
