"""Why a command's status must stand. Each function returns its doubt, or None if it has none. Pure."""

from collections.abc import Sequence

from flaketriage import fingerprint, times
from flaketriage.local.retry.attempt import Attempt
from flaketriage.local.retry.results import Results, Tally
from flaketriage.model.config import Config, Mark
from flaketriage.model.findings import Finding
from flaketriage.words import counted

_NOTHING = Tally(0, 0, 0)


def quarantines(config: Config) -> dict[str, Mark]:
    """Return the config's quarantines, expired ones too, by each fingerprint that they cover."""
    marks = [(key, mark) for key, mark in config.marks if mark.status == "quarantined"]
    return {each: mark for key, mark in marks for each in (key, *mark.also)}


def about_failures(attempt: Attempt, quarantined: dict[str, Mark], now: int) -> str | None:
    """Doubt that a failed attempt failed only with causes that are in quarantine."""
    if not attempt.causes or any(cause.category == "unknown" for cause in attempt.causes):
        return "something failed without saying why"
    for cause in attempt.causes:
        mark = quarantined.get(cause.fingerprint)
        if mark is None:
            return f"{_named(cause)} is not quarantined{_about_versions(quarantined)}"
        if mark.expires <= now:
            return f"the quarantine of {_named(cause)} ended on {times.day(mark.expires)}"
    for runner, tally in attempt.results.tallies.items():
        if tally.failed > len(attempt.causes):
            return f"{runner} counts {counted(tally.failed, 'failure')}, and only {len(attempt.causes)} could be read"
    if attempt.unfinished > len([cause for cause in attempt.causes if _may_end_a_program(cause)]):
        return "a test program ended before its tests did, and nothing quarantined explains that"
    return None


def _may_end_a_program(cause: Finding) -> bool:
    return cause.category in ("crash", "timeout") or cause.phase in ("step", "exit")


def _named(cause: Finding) -> str:
    return f"{cause.fingerprint[:6]} ({cause.title})"


def _about_versions(quarantined: dict[str, Mark]) -> str:
    if all(mark.fingerprint_version == fingerprint.VERSION for mark in quarantined.values()):
        return ""
    return (
        ". Another version of flaketriage, with other fingerprints, wrote some of the quarantines: "
        "renew those with `flaketriage mark ID quarantined`"
    )


def about_named_passes(retry: Attempt, failures: Sequence[Finding]) -> str | None:
    """Doubt that a retry of only these failures' tests passed each of them."""
    for failure in failures:
        if not retry.results.has_passed(failure.test or ""):
            return f"{failure.test} was not seen to pass"
    return None


def about_whole_retry(first: Attempt, retry: Attempt, failures: Sequence[Finding]) -> str | None:
    """Doubt that a retry of the whole command, which exited 0, ran every test and passed those that had failed."""
    if retry.results.stopped_early or retry.unfinished:
        return "the retry stopped early"
    if doubt := _about_missing_tests(first, retry.results):
        return doubt
    for failure in failures:
        if doubt := _about_one_pass(failure, first.results, retry.results):
            return doubt
    return None


def _about_missing_tests(first: Attempt, retry: Results) -> str | None:
    # A test that failed in its teardown was also counted as passed.
    failed = len({cause.test for cause in first.causes if cause.test and cause.phase != "teardown"})
    wanted = {
        runner: tally.passed + tally.skipped + min(tally.failed, failed)
        for runner, tally in first.results.tallies.items()
    }
    wanted["pytest"] = max(wanted.get("pytest", 0), first.results.collected, retry.collected)
    for runner, count in wanted.items():
        tally = retry.tallies.get(runner, _NOTHING)
        if tally.failed:
            return f"{runner} counts {counted(tally.failed, 'failure')} in the retry"
        if tally.passed + tally.skipped < count:
            return f"the retry finished {tally.passed + tally.skipped:,} of {counted(count, 'test')}"
    return None


def _about_one_pass(failure: Finding, first: Results, retry: Results) -> str | None:
    """Where the test is not named, it has passed if every test ran and no more were skipped than before."""
    if failure.test and (passed := retry.has_passed(failure.test)) is not None:
        if passed:
            return None
        return f"{failure.test} was skipped in the retry"
    if failure.test and not any(tally.passed for tally in retry.tallies.values()):
        return f"nothing shows that {failure.test} passed. Give --junit, or make the runner name its passes"
    for runner, tally in retry.tallies.items():
        if tally.skipped > first.tallies.get(runner, _NOTHING).skipped and _may_be_skipped(failure, runner, first):
            return f"the retry skipped more tests than the first run, so {_named(failure)} may not have had its chance"
    return None


def _may_be_skipped(failure: Finding, runner: str, first: Results) -> bool:
    """What failed before the tests began, such as a download, is past once they run."""
    return bool(failure.test) or failure.phase != "step" or runner in first.tallies
