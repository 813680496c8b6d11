"""`init`: the nightly workflow."""

import json
import shlex
from importlib import metadata, resources
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from flaketriage.errors import FlaketriageError
from flaketriage.project import checkout

PATH = Path(".github/workflows/flaketriage.yml")


def own_source() -> str:
    """Where this copy was installed from, as pip takes it. The project is on no package index."""
    try:
        origin = json.loads(metadata.distribution("flaketriage").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    if "url" not in origin:
        raise FlaketriageError("This copy does not know where it came from. Give --source git+https://HOST/OWNER/REPO")
    url = urlsplit(origin["url"])
    public = url._replace(
        netloc=url.netloc.rpartition("@")[2] if url.scheme.startswith("http") else url.netloc
    ).geturl()
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{public}@{vcs['commit_id']}"
    return _published(Path(url2pathname(url.path))) or public if "dir_info" in origin else public


def _published(folder: Path) -> str | None:
    """A runner cannot reach a local clone, but may reach what that was cloned from."""
    remote = checkout.remote(folder) if (folder / ".git").exists() else None
    commit = checkout.git(folder, "rev-parse", "@{upstream}") if remote else None
    return f"git+https://{remote.host}/{remote.repo}@{commit}" if remote and commit else None


def is_local(source: str) -> bool:
    return "file:" in source or "://" not in source


def workflow(source: str, issue: int | None) -> str:
    if not source.strip() or not source.isprintable() or "${{" in source:
        raise FlaketriageError(f"{source!r} cannot go into a workflow. Give --source git+https://HOST/OWNER/REPO")
    template = resources.files("flaketriage.project").joinpath("nightly.yml").read_text(encoding="utf-8")
    return template.replace(" @ISSUE@", f" --issue {issue}" if issue else "").replace("@SOURCE@", shlex.quote(source))


def write(top: Path, text: str, *, force: bool) -> Path:
    path = top / PATH
    if path.exists() and not force:
        raise FlaketriageError(f"{path} exists, and was left as it is. Use --force to replace it.")
    checkout.replace_file(path, text)
    return path
