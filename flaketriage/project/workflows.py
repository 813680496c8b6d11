"""The workflow files that `init` writes into a checkout, and those that are there already."""

import json
import re
import shlex
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import yaml

from flaketriage import __version__
from flaketriage.errors import FlaketriageError
from flaketriage.patterns import pattern
from flaketriage.project import checkout

FOLDER = Path(".github/workflows")
NIGHTLY = FOLDER / "flaketriage.yml"
PULL_REQUESTS = FOLDER / "flaketriage-pull-requests.yml"

_PULL_EVENTS = ("pull_request", "pull_request_target")
_WILDCARDS = pattern(r"[\\*?+\[\]!]")  # `workflow_run` reads a name as a glob, and cannot even parse `C++`
_WORKFLOW_ITEM = "      - @WORKFLOW@\n"
_INSTALL = pattern(r"pip install +['\"]?([^\s'\"]+)")
_WRITTEN_BY = pattern(r"Written by flaketriage (\S+)\.$", re.MULTILINE)
_ISSUE_OPTION = pattern(r" --issue \d+")


class Pin(NamedTuple):
    """Which flaketriage a written workflow installs."""

    source: str
    written_by: str | None  # a version; the first did not say
    options: str  # what `init` needs, to write it again


class Followed(NamedTuple):
    """The checkout's workflows that run on pull requests."""

    names: list[str]
    problems: list[str]  # files that could not be read


def nightly(source: str, issue: int | None) -> str:
    """Return the workflow that fetches and posts every night, installing flaketriage from `source`."""
    option = ""
    if issue:
        option = f" --issue {issue}"
    return _installing(source, _template("nightly.yml").replace(" @ISSUE@", option))


def pull_requests(source: str, names: Sequence[str]) -> str:
    """Return the workflow that answers on a pull request whenever one of these workflows ends."""
    globs = [_WILDCARDS.sub(r"\\\g<0>", name) for name in names]
    items = [_WORKFLOW_ITEM.replace("@WORKFLOW@", json.dumps(glob, ensure_ascii=False)) for glob in globs]
    return _installing(source, _template("pull-requests.yml")).replace(_WORKFLOW_ITEM, "".join(items))


def _template(name: str) -> str:
    return resources.files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


def _installing(source: str, template: str) -> str:
    if not source.strip() or not source.isprintable() or "${{" in source:
        raise FlaketriageError(f"{source!r} cannot go into a workflow. Give --source git+https://HOST/OWNER/REPO")
    return template.replace("@VERSION@", __version__).replace("@SOURCE@", shlex.quote(source))


def write(path: Path, text: str, *, force: bool) -> Path:
    """Write a workflow at this path from the top of the checkout, and return where that is."""
    path = checkout.top() / path
    if path.exists() and not force:
        raise FlaketriageError(f"{path} exists, and was left as it is. Use --force to replace it.")
    checkout.replace_file(path, text)
    return path


def nightly_pin(top: Path) -> Pin | None:
    """Return what the checkout's nightly workflow installs, if it has one."""
    try:
        text = (top / NIGHTLY).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    install = _INSTALL.search(text)
    if not install:
        return None
    version = next(iter(_WRITTEN_BY.findall(text)), None)
    return Pin(install[1], version, "".join(_ISSUE_OPTION.findall(text)[:1]))


def on_pull_requests(top: Path) -> Followed:
    """Find the checkout's workflows that a pull request sets off."""
    names, problems = [], []
    for path in sorted([*(top / FOLDER).glob("*.yml"), *(top / FOLDER).glob("*.yaml")]):
        try:
            # The base loader leaves every value as text. Others read the key `on` as true.
            workflow = yaml.load(path.read_bytes(), Loader=yaml.BaseLoader)
        except (OSError, yaml.YAMLError, RecursionError) as error:
            problems.append(f"{path} cannot be read, so it is not followed: {' '.join(str(error).split())}")
            continue
        if isinstance(workflow, dict) and _runs_on_pull_requests(workflow.get("on", "")):
            # GitHub names a workflow that has no name by its path.
            names.append(str(workflow.get("name") or path.relative_to(top).as_posix()).strip())
    return Followed(list(dict.fromkeys(names)), problems)


def _runs_on_pull_requests(events: str | list[str] | dict[str, object]) -> bool:
    if isinstance(events, str):
        return events in _PULL_EVENTS
    return any(event in events for event in _PULL_EVENTS)
