"""`mark`: a person's decision, written where the whole team sees it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from sqlite_utils import Database

from flaketriage import __version__, fingerprint, times
from flaketriage.errors import FlaketriageError
from flaketriage.flows import init, reports
from flaketriage.model.commits import COMMIT_ID
from flaketriage.model.config import Config, Decision, Mark
from flaketriage.model.runs import Window
from flaketriage.project import checkout, config, config_edit, workflows
from flaketriage.render.foreign import one_line
from flaketriage.triage import lookup
from flaketriage.triage.causes import Scope, Triage
from flaketriage.triage.rules import StoredCause

USUAL_QUARANTINE = 14 * times.DAY  # long enough for a fix, and too short to be forgotten
LONGEST_QUARANTINE = 365 * times.DAY


class Marked(NamedTuple):
    """The cause that a decision was written for."""

    fingerprint: str
    title: str
    warnings: list[str]


def decision(status: Decision | Literal["open"], now: int, commit: str, note: str, length: str | None) -> Mark | None:
    """Return the mark that a command line asks for, or None to take one back."""
    if commit and not COMMIT_ID.fullmatch(commit.lower()):
        raise FlaketriageError(f"--commit {commit!r} is not a commit id. Give at least its first 7 hex digits.")
    if length is not None and status != "quarantined":
        raise FlaketriageError(f"--for is only for a quarantine. `{status}` lasts until you change it.")
    if status == "open":
        return None
    decided = Mark(status, now, commit.lower(), note)
    if status == "quarantined":
        return replace(decided, expires=now + _seconds(length), fingerprint_version=fingerprint.VERSION)
    return decided


def _seconds(length: str | None) -> int:
    if length is None:
        return USUAL_QUARANTINE
    seconds = times.duration(length)
    if not 0 < seconds <= LONGEST_QUARANTINE:
        raise FlaketriageError(
            f"--for {length} must be more than nothing, and at most {times.span(LONGEST_QUARANTINE)}."
        )
    return seconds


def mark(db: Database, repo_id: int, path: Path, wanted: str, decided: Mark | None, *, force: bool) -> Marked:
    """Write a decision into the config. `force` quarantines a cause that is not proven to be a flake."""
    settings = Config()
    if path.exists():
        settings = config.load(path)
    triage = reports.triage_of(db, repo_id, settings)
    found = lookup.find(triage.stored_causes, wanted)
    if not found:
        return _take_back_orphan(path, settings, wanted, decided)
    cause = lookup.only([each for each in found if each.failures] or found, wanted)
    warnings = []
    if decided and decided.status == "quarantined":
        _refuse_unfit(triage, cause, force=force)
        members = [each for each in cause.ids[1:] if each not in triage.timeline.history.former_ids]
        decided, warnings = replace(decided, also=tuple(members)), _about_the_nightly_job()
    config_edit.set_mark(path, cause.ids, decided, one_line(cause.title))
    return Marked(cause.fingerprint, one_line(cause.title), warnings)


def _take_back_orphan(path: Path, settings: Config, wanted: str, decided: Mark | None) -> Marked:
    """A mark can outlive its cause in the store."""
    keys = [key for key, _ in settings.marks if key.startswith(wanted.lower())]
    if decided or len(keys) != 1 or len(wanted) < lookup.SHORTEST_PREFIX:
        raise FlaketriageError(f"No stored cause matches {wanted!r}. For the ids, run: flaketriage report --all")
    config_edit.set_mark(path, keys, None, "")
    return Marked(keys[0], "(not stored)", [])


def _refuse_unfit(triage: Triage, stored: StoredCause, *, force: bool) -> None:
    named = f"{stored.fingerprint} ({one_line(stored.title)})"
    (cause,) = triage.ranked(Scope(Window(0, times.FOREVER)), [stored])
    if cause.category == "unknown":
        raise FlaketriageError(f"{named} gives no reason, so any bug could look like it. Make the step say why first.")
    if force:
        return
    if cause.verdict != "recurring":
        lack = f"is judged {cause.verdict}, not recurring"
    elif not cause.record.has_proof:
        lack = "has never passed on a re-run of the same job"
    else:
        return
    raise FlaketriageError(
        f"{named} {lack}, so retries could hide a real bug. "
        f"See `flaketriage show {stored.fingerprint}`, and add --force if you are sure."
    )


def _about_the_nightly_job() -> list[str]:
    """An earlier version refuses a config that has a quarantine, and another has other fingerprints."""
    pin = workflows.nightly_pin(checkout.top())
    if pin is None or pin.written_by == __version__:
        return []
    with suppress(FlaketriageError):
        if pin.source == init.own_source():
            return []
    return [
        f"{workflows.NIGHTLY.as_posix()} installs another version ({pin.source}), which may refuse this config. "
        f"Run `flaketriage init --force{pin.options}`, and commit both files."
    ]
