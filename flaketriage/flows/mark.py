"""`mark`: a person's decision, written where the whole team sees it."""

from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.flows import reports
from flaketriage.model.config import Config, Decision, Mark
from flaketriage.patterns import pattern
from flaketriage.project import config, config_edit
from flaketriage.render.foreign import one_line
from flaketriage.triage import lookup

_SHA = pattern(r"[0-9a-f]{7,64}")


def decision(status: Decision | Literal["open"], now: int, commit: str, note: str) -> Mark | None:
    """Return the mark that a command line asks for, or None to take one back."""
    if commit and not _SHA.fullmatch(commit.lower()):
        raise FlaketriageError(f"--commit {commit!r} is not a commit id. Give at least its first 7 hex digits.")
    if status == "open":
        return None
    return Mark(status, now, commit.lower(), note)


def mark(db: Database, repo_id: int, path: Path, wanted: str, decided: Mark | None) -> tuple[str, str]:
    """Write a decision into the config, and return the cause's fingerprint and title."""
    settings = Config()
    if path.exists():
        settings = config.load(path)
    found = lookup.find(reports.triage_of(db, repo_id, settings).stored_causes, wanted)
    if found:
        cause = lookup.only([each for each in found if each.failures] or found, wanted)
        ids, title = cause.ids, one_line(cause.title)
    elif decided is None and wanted in dict(settings.marks):  # a mark can outlive its cause in the store
        ids, title = [wanted], "(not stored)"
    else:
        raise FlaketriageError(f"No stored cause matches {wanted!r}. For the ids, run: flaketriage report --all")
    config_edit.set_mark(path, ids, decided, title)
    return ids[0], title
