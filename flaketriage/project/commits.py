"""The commits in which a cause may have begun."""

from collections.abc import Iterable
from pathlib import Path

from flaketriage.model.commits import COMMIT_ID, Commit, Suspects
from flaketriage.project import checkout
from flaketriage.project.files import Files

_COMMIT_START = "\x1e"
_FIELD_END = "\x1f"

# A merge stands for its pull request, as it does in CI. Finding renames would download files in a partial clone.
_LOG = ("log", "--first-parent", "-m", "--name-only", "--no-renames", "--no-show-signature", "-z")
_FORMAT = "--format=%x1e%H%x1f%an%x1f%s%x1f"


def between(top: Path, clean: str, first: str, paths: Iterable[str], tests: Iterable[str]) -> Suspects:
    """List the trunk's commits after `clean`, up to and including `first`.

    Those that touch one of these paths or tests come first. Then the later come before the earlier, since every run
    that passed after a commit speaks against it.
    """
    if not COMMIT_ID.fullmatch(clean) or not COMMIT_ID.fullmatch(first):
        return Suspects(problem="The runs do not name their commits.")
    log = checkout.git(top, *_LOG, _FORMAT, f"{clean}..{first}", "--")
    if log is None or _is_cut_short(top, clean, first):
        return Suspects(problem=_why_not_listed(top))
    files = Files(top)
    concerned = {files.meant_by_path(path) for path in paths} | {files.meant_by_test(test) for test in tests}
    commits = [_commit(entry, concerned) for entry in log.split(_COMMIT_START) if entry]
    return Suspects(sorted(commits, key=lambda commit: not commit.touches))


def _commit(entry: str, concerned: set[str | None]) -> Commit:
    sha, _, rest = entry.partition(_FIELD_END)
    author, _, rest = rest.partition(_FIELD_END)
    subject, _, changed = rest.rpartition(_FIELD_END)
    touches = any(path.strip("\n") in concerned for path in changed.split("\0"))
    return Commit(sha, author, subject, touches)


def _is_cut_short(top: Path, clean: str, first: str) -> bool:
    """A shallow clone can hold both ends of a range, and not what lies between."""
    return _is_shallow(top) and checkout.git(top, "merge-base", "--is-ancestor", clean, first) is None


def _is_shallow(top: Path) -> bool:
    return checkout.git(top, "rev-parse", "--is-shallow-repository") == "true"


def _why_not_listed(top: Path) -> str:
    if checkout.git(top, "rev-parse", "--git-dir") is None:
        return "This is no git checkout, so the commits cannot be listed."
    if _is_shallow(top):
        return "This clone is shallow, and lacks those commits. Run: git fetch --unshallow"
    return "This checkout lacks those commits. Run: git fetch"
