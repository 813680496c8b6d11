"""The `mark` command."""

from typing import Literal

import click

from flaketriage.cli import options


@click.command(short_help="Record that a cause is fixed, muted or quarantined.")
@click.argument("wanted", metavar="ID")
@click.argument("decision", type=click.Choice(["fixed", "muted", "quarantined", "open"]))
@click.option(
    "--commit", default="", metavar="SHA", help="The fix. Once it is on a trunk, it counts as fixed from there."
)
@click.option("--note", default="", help="Why, for the rest of the team.")
@click.option("--for", "length", metavar="TIME", help="How long a quarantine lasts: 12h, 30d, 2w. Default: 14d.")
@click.option("--force", is_flag=True, help="Quarantine it although it is not proven to be a recurring flake.")
@options.repo
@options.db
@options.config
@options.output_format()
def mark(
    wanted: str,
    decision: Literal["fixed", "muted", "quarantined", "open"],
    commit: str,
    note: str,
    length: str | None,
    force: bool,
    repo: str | None,
    db: str | None,
    config: str | None,
    output: str,
) -> None:
    """Record a decision in .flaketriage.toml, which you then commit.

    A fixed cause comes back as returned if a later run on a trunk has it. A muted one stays out of the way. A
    quarantined one is retried by `flaketriage run`, until that ends. open takes a decision back.
    """
    from pathlib import Path

    from flaketriage import times
    from flaketriage.cli import context, terminal
    from flaketriage.flows import mark as flow
    from flaketriage.flows import opening
    from flaketriage.project.config import default_path

    path = Path(config or default_path())
    decided = flow.decision(decision, context.now(), commit, note, length)
    with context.store(db) as store:
        marked = flow.mark(store, opening.stored_repo(store, repo), path, wanted, decided, force=force)
    said = f"{marked.fingerprint} {marked.title}: {decision}"
    if decided and decided.expires:
        said += f" until {times.day(decided.expires)}, for tests under `flaketriage run`"
    content = {"fingerprint": marked.fingerprint, "status": decision, "path": str(path)}
    terminal.result(output, content, f"{said}. Commit {path} to share that.")
    terminal.warn(marked.warnings)
