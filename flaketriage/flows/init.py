"""`init`: a workflow that installs this very copy of flaketriage."""

import json
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from flaketriage.errors import FlaketriageError
from flaketriage.flows import remotes
from flaketriage.project import checkout, workflows


class Written(NamedTuple):
    """A workflow file that was written."""

    path: Path
    source: str  # what it gives to `pip install`
    warnings: list[str]
    follows: Sequence[str] = ()  # the names of the workflows that set it off


def write_nightly(source: str, issue: int | None, *, force: bool) -> Written:
    """Write the workflow that fetches and posts every night."""
    path = workflows.write(workflows.NIGHTLY, workflows.nightly(source, issue), force=force)
    return Written(path, source, _about_reach(source))


def write_for_pull_requests(source: str, *, force: bool) -> Written:
    """Write the workflow that answers on red pull requests, and re-runs their flakes."""
    top = checkout.top()
    names, problems = workflows.on_pull_requests(top)
    if not names:
        lack = f"No workflow in {top / workflows.FOLDER} runs on pull requests, so there is nothing to answer."
        raise FlaketriageError(" ".join([lack, "Run this in the checkout that has them.", *problems]))
    path = workflows.write(workflows.PULL_REQUESTS, workflows.pull_requests(source, names), force=force)
    return Written(path, source, [*problems, *_about_reach(source)], names)


def _about_reach(source: str) -> list[str]:
    if "://" in source and "file:" not in source:
        return []
    return [f"A runner cannot reach {source}. Run this again with: --force --source git+https://HOST/OWNER/REPO"]


def own_source() -> str:
    """Return where this copy was installed from, as pip takes it. The project is on no package index."""
    origin = _recorded_origin()
    if "url" not in origin:
        raise FlaketriageError("This copy does not know where it came from. Give --source git+https://HOST/OWNER/REPO")
    url = urlsplit(str(origin["url"]))
    if url.scheme.startswith("http"):
        url = url._replace(netloc=url.netloc.rpartition("@")[2])  # a password must not be committed
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{url.geturl()}@{vcs['commit_id']}"
    if "dir_info" in origin:
        return _published(Path(url2pathname(url.path))) or url.geturl()
    return url.geturl()


def _recorded_origin() -> dict[str, Any]:
    try:
        return dict(json.loads(metadata.distribution("flaketriage").read_text("direct_url.json") or "{}"))
    except metadata.PackageNotFoundError:
        return {}


def _published(folder: Path) -> str | None:
    """A runner cannot reach a local clone, but may reach what that was cloned from."""
    if not (folder / ".git").exists():
        return None
    remote, commit = remotes.main_remote(folder), checkout.git(folder, "rev-parse", "@{upstream}")
    if not remote or not commit:
        return None
    return f"git+https://{remote.host}/{remote.repo}@{commit}"
