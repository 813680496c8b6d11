"""The `mark` command."""

from typing import Literal

import click

from flaketriage.cli import options


@click.command(short_help="Record that a cause is fixed or muted.")
@click.argument("wanted", metavar="ID")
@click.argument("decision", type=click.Choice(["fixed", "muted", "open"]))
@click.option(
    "--commit", default="", metavar="SHA", help="The fix. Once it is on a trunk, it counts as fixed from there."
)
@click.option("--note", default="", help="Why, for the rest of the team.")
@options.repo
@options.db
@options.config
@options.output_format()
def mark(
    wanted: str,
    decision: Literal["fixed", "muted", "open"],
    commit: str,
    note: str,
    repo: str | None,
    db: str | None,
    config: str | None,
    output: str,
) -> None:
    """Record a decision in .flaketriage.toml, which you then commit.

    A fixed cause comes back as returned if a later run on a trunk has it. A muted one stays out of the way. open
    takes a decision back.
    """
    from pathlib import Path

    from flaketriage.cli import context, terminal
    from flaketriage.flows import mark as flow
    from flaketriage.flows import opening
    from flaketriage.project.config import default_path

    path = Path(config or default_path())
    decided = flow.decision(decision, context.now(), commit, note)
    with context.store(db) as store:
        fingerprint, title = flow.mark(store, opening.stored_repo(store, repo), path, wanted, decided)
    content = {"fingerprint": fingerprint, "status": decision, "path": str(path)}
    terminal.result(output, content, f"{fingerprint} {title}: {decision}. Commit {path} to share that.")
