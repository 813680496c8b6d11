"""`repro` and `replay`: making a CI failure happen in this checkout."""

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.flows import explain_url, opening, repro_clues
from flaketriage.github import urls
from flaketriage.local import commands
from flaketriage.local.repro import launch, replay, time_limits
from flaketriage.local.repro.clues import Clues
from flaketriage.local.repro.search import Search
from flaketriage.local.repro.trials import Progress, Trials
from flaketriage.model.conditions import Condition, Reproduction
from flaketriage.model.config import Config
from flaketriage.model.findings import Finding
from flaketriage.project import checkout
from flaketriage.render.wording import reproduction as wording

HUNG = 124  # as `timeout` exits


class Prepared(NamedTuple):
    """What a search starts from."""

    clues: Clues
    command: Sequence[str]
    warnings: list[str]


class Stored(NamedTuple):
    """Where to look for an id. The database is opened only for one."""

    open: Callable[[], AbstractContextManager[Database]]
    repo: str | None
    load_config: Callable[[], Config]


def prepare(given: str, command: Sequence[str], stored: Stored) -> Prepared:
    """Find the failure that is meant, and the command that is to make it happen."""
    clues, failures = _find(given, command, stored)
    wanted = clues.finding
    if wanted.category == "unknown" or not (wanted.message or wanted.error):
        raise FlaketriageError(
            f"CI's log does not say why {wanted.test or 'it'} failed, so no run can be matched to it."
        )
    if wanted.ci_fault:
        raise FlaketriageError(f"That is a fault of CI itself, which cannot happen here: {wanted.message}")
    warnings = wording.about_the_choice(wanted, failures) + _about_the_commit(clues)
    return Prepared(clues, command or _default_command(wanted), warnings)


def _find(given: str, command: Sequence[str], stored: Stored) -> tuple[Clues, list[Finding]]:
    if given == "-" or Path(given).exists():
        return repro_clues.in_files(given, command)
    if urls.looks_like_url(given):
        return _at_url(given, command)
    if Path(given).suffix in (".log", ".txt", ".xml", ".gz", ".zip"):
        raise FlaketriageError(f"{given}: no such file. Check the path.")
    with stored.open() as db:
        return repro_clues.in_store(db, opening.stored_repo(db, stored.repo), stored.load_config(), given), []


def _at_url(url: str, command: Sequence[str]) -> tuple[Clues, list[Finding]]:
    with explain_url.in_memory(url) as fetched:
        failures = repro_clues.failed(fetched.findings)
        if not failures:
            raise FlaketriageError(" ".join([f"{url} shows no failure to reproduce.", *fetched.shortfalls]))
        wanted = repro_clues.chosen(failures, command)
        if wanted.category == "unknown":  # it may have no log to take clues from
            return Clues(wanted, ()), failures
        return repro_clues.in_store(fetched.db, fetched.repo_id, Config(), wanted.fingerprint), failures


def _default_command(wanted: Finding) -> list[str]:
    """The plugin picks the test out, so that nothing from a log is on the command line."""
    if not wanted.test or ".py" not in wanted.test.partition("::")[0]:
        ran = wording.how_ci_ran_it(wanted)
        raise FlaketriageError(f"This is no failure of one pytest test, so give the command to run after `--`.{ran}")
    return [commands.project_python(checkout.top()), "-m", "pytest"]


def _about_the_commit(clues: Clues) -> list[str]:
    head = checkout.git(Path.cwd(), "rev-parse", "HEAD")
    if not head or not clues.commits or any(head.startswith(each) for each in clues.commits):
        return []
    return [wording.about_another_commit(head, clues.commits)]


def search(prepared: Prepared, budget: float, progress: Progress) -> Reproduction:
    """Search for a condition under which the failure happens."""
    top = checkout.top()
    files_before = _changed_files(top)
    with launch.prepared(prepared.command, top) as launcher:
        trials = Trials(launcher, prepared.clues, budget, progress)
        found = Search(trials).run()
    if changed := _changed_files(top) - files_before:
        found = replace(found, notes=[*found.notes, wording.about_changed_files(sorted(changed))])
    recipe, hit = found.recipe, trials.last_hit
    if recipe is None or hit is None or hit.hit is None:
        return found
    if hit.status is None:  # it hangs, and so would its replay
        limit = math.ceil(trials.limit(recipe.condition))
        return replace(found, replay=replay.command_line(recipe, prepared.command, limit))
    is_only_late = time_limits.may_be_only_a_time_limit(hit.hit, recipe.condition, top)
    return replace(found, replay=replay.command_line(recipe, prepared.command, None), may_be_a_time_limit=is_only_late)


def _changed_files(top: Path) -> set[str]:
    status = checkout.git(top, "--no-optional-locks", "status", "--porcelain", "--no-renames") or ""
    return {line.split(maxsplit=1)[-1] for line in status.splitlines()}


def run_until_it_fails(
    command: Sequence[str], condition: Condition, times: int, limit: float | None, say: Callable[[str], None]
) -> int:
    """Run the command under a condition, in the user's terminal, and return the first status that is not 0."""
    with launch.prepared(command, checkout.top()) as launcher:
        for number in range(1, times + 1):
            status = launcher.run(condition, limit)
            if status != 0:
                say(wording.replay_failed(status, number))
                return status or HUNG
        journal = list(launcher.journal())
    reached = {tuple(entry[1]) for entry in journal if entry[0] == "delayed"}
    absent = [entry[1] for entry in journal if entry[0] == "absent"]
    say(wording.replay_passed(times, [each for each in condition.delays if each.site not in reached], absent))
    return 0
