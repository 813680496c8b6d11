"""What a pasted URL, or `OWNER/REPO`, points at."""

from contextlib import suppress
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from flaketriage.errors import FlaketriageError
from flaketriage.patterns import pattern

TargetKind = Literal["repo", "workflow", "run", "job", "pull", "commit"]

_HOST = pattern(r"[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?(?::[0-9]{1,5})?")
_NAME = pattern(r"(?!\.+$)[A-Za-z0-9_.-]{1,100}")
_NUMBER = pattern(r"[0-9]{1,18}")
_SHA = pattern(r"[0-9a-fA-F]{7,64}")
_SCP_STYLE = pattern(r"^[\w.-]++@([\w.-]++):(?!/)")
_LONGEST = 2000


class Target(NamedTuple):
    """A repository, or one thing in it."""

    host: str | None  # None if it was not said
    repo: str
    kind: TargetKind = "repo"
    key: str = ""
    attempt: int | None = None
    old_job: str = ""  # the N of a run's old `jobs/N`, which is no job's id
    otherwise: "Target | None" = None  # what is meant if a check run is another app's, and so is no job


def looks_like_url(text: str) -> bool:
    """Say whether this is meant as a URL, and not as a path."""
    if "://" in text:
        return True
    first, *rest = text.split("/")
    return "." in first.strip(".") and len(rest) > 2 and rest[2] in ("actions", "runs", "pull", "commit")


def parse(text: str) -> Target:
    """Read a URL, with or without its scheme, a git remote, or `OWNER/REPO`."""
    with suppress(ValueError):
        if len(text) <= _LONGEST and (target := _parse(text.strip().strip("<>"))):
            return target
    raise FlaketriageError(
        f"{_without_password(text[:200])!r} is not a run, job, pull request, commit, workflow or repository. "
        "Give OWNER/REPO, or a URL such as https://github.com/OWNER/REPO/actions/runs/123."
    )


def parse_runs(text: str) -> Target:
    """Read a URL for a command that looks at runs, not at a whole history."""
    target = parse(text)
    if target.kind in ("repo", "workflow"):
        raise FlaketriageError(
            f"{target.repo} is a whole {target.kind}. Give the URL of a run, job, pull request or commit."
        )
    return target


def pull_number(text: str) -> str | None:
    """Return the digits of `12` or `#12`, and None for anything else."""
    digits = text.strip().removeprefix("#")
    if _NUMBER.fullmatch(digits):
        return digits
    return None


def _without_password(text: str) -> str:
    scheme, slashes, rest = text.rpartition("://")
    if "@" in rest.partition("/")[0]:
        return scheme + slashes + rest.rpartition("@")[2]
    return text


def _parse(text: str) -> Target | None:
    url = _split(_SCP_STYLE.sub(r"ssh://\1/", text))
    host = _host(url)
    parts = [unquote(part) for part in url.path.split("/") if part]
    if len(parts) < 2 or (url.scheme and not _HOST.fullmatch(host)):
        return None
    owner, name = parts[0], parts[1].removesuffix(".git")
    if not _NAME.fullmatch(owner) or not _NAME.fullmatch(name):
        return None
    target = _place(Target(host or None, f"{owner}/{name}"), parts[2:])
    query = dict(parse_qsl(url.query))
    commit, check_run = query.get("sha", ""), query.get("check_run_id", "")
    if target and target.kind == "pull" and _SHA.fullmatch(commit):
        target = target._replace(kind="commit", key=commit.lower())
    if target and target.kind in ("pull", "commit") and _NUMBER.fullmatch(check_run):
        return target._replace(kind="job", key=check_run, otherwise=target)
    return target


def _split(text: str) -> SplitResult:
    """It has a scheme if, and only if, the text names a host."""
    if "://" in text:
        return urlsplit(text)
    first, _, rest = text.partition("/")
    if "/" in rest.strip("/") and ("." in first or ":" in first):
        return urlsplit(f"https://{text}")
    return urlsplit(f"///{text}")


def _host(url: SplitResult) -> str:
    host = url.netloc.rpartition("@")[2].lower()
    if url.scheme not in ("http", "https"):
        host = url.hostname or ""  # the port of SSH or git is not the API's
    if host == "ssh.github.com":  # SSH over port 443
        return "github.com"
    return host.removeprefix("www.").removesuffix(":443")


def _place(repo: Target, parts: list[str]) -> Target | None:
    is_number = _NUMBER.fullmatch
    match parts:
        case [] | ["actions"]:
            return repo
        case ["actions", "workflows", file] | ["actions", "workflows", _, file] if _NAME.fullmatch(file):
            return repo._replace(kind="workflow", key=file)  # GitHub's own workflows lie one level deeper
        case ["actions", "runs", _, "job", job] | ["runs", job] if is_number(job):
            return repo._replace(kind="job", key=job)  # a job's id is its check run's
        case ["actions", "runs", run, "attempts", attempt] if is_number(run) and is_number(attempt):
            return repo._replace(kind="run", key=run, attempt=int(attempt))
        case ["actions", "runs", run, "jobs", old_job] if is_number(run):
            return repo._replace(kind="run", key=run, old_job=old_job)
        case ["actions", "runs", run] | ["actions", "runs", run, "jobs" | "workflow" | "usage", *_] if is_number(run):
            return repo._replace(kind="run", key=run)
        case ["commit", sha, *_] | ["pull", _, "commits", sha] if _SHA.fullmatch(sha):
            return repo._replace(kind="commit", key=sha.lower())
        case ["pull", number, *_] if is_number(number):
            return repo._replace(kind="pull", key=number)
    return None
