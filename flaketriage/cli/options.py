"""Options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

F = TypeVar("F", bound=Callable[..., object])

db = click.option(
    "--db",
    envvar="FLAKETRIAGE_DB",
    type=click.Path(dir_okay=False, readable=False),
    help="The database. Default: $FLAKETRIAGE_DB, else in your data folder.",
)
repo = click.option(
    "--repo",
    "-R",
    envvar=["GH_REPO", "GITHUB_REPOSITORY"],
    metavar="OWNER/REPO",
    help="Default: $GH_REPO, $GITHUB_REPOSITORY, else the git remote here.",
)
config = click.option(
    "--config", type=click.Path(dir_okay=False), help="Default: .flaketriage.toml at the top of the checkout."
)
since = click.option(
    "--since", default="30d", show_default=True, metavar="WHEN", help="90m, 12h, 30d, 2w, an ISO date or time, or all."
)
until = click.option(
    "--until", metavar="WHEN", help="As --since. Default: now. A --since duration counts back from it."
)
issue = click.option(
    "--issue",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Keep the report as a comment on this issue. Default: its own issue.",
)


def output_format(*extra: str) -> Callable[[F], F]:
    """Return the `--format` option, with these formats beside `table` and `json`."""
    return click.option(
        "--format", "output", type=click.Choice(["table", *extra, "json"]), default="table", show_default=True
    )
