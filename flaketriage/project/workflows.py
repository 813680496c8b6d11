"""The workflow files that `init` writes into a checkout."""

import shlex
from importlib import resources
from pathlib import Path

from flaketriage.errors import FlaketriageError
from flaketriage.project import checkout

NIGHTLY = Path(".github/workflows/flaketriage.yml")


def nightly(source: str, issue: int | None) -> str:
    """Return the workflow that fetches and posts every night, installing flaketriage from `source`."""
    if not source.strip() or not source.isprintable() or "${{" in source:
        raise FlaketriageError(f"{source!r} cannot go into a workflow. Give --source git+https://HOST/OWNER/REPO")
    option = ""
    if issue:
        option = f" --issue {issue}"
    template = resources.files(__package__).joinpath("templates/nightly.yml").read_text(encoding="utf-8")
    return template.replace(" @ISSUE@", option).replace("@SOURCE@", shlex.quote(source))


def write(path: Path, text: str, *, force: bool) -> Path:
    """Write a workflow at this path from the top of the checkout, and return where that is."""
    path = checkout.top() / path
    if path.exists() and not force:
        raise FlaketriageError(f"{path} exists, and was left as it is. Use --force to replace it.")
    checkout.replace_file(path, text)
    return path
