"""The `init` command."""

import click

from flaketriage.cli import options


@click.command(short_help="Write the nightly workflow.")
@options.issue
@click.option(
    "--source", metavar="URL", help="What the workflow gives to `pip install`. Default: where this copy came from."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@options.output_format()
def init(issue: int | None, source: str | None, force: bool, output: str) -> None:
    """Write .github/workflows/flaketriage.yml, which fetches and posts every night."""
    from flaketriage.cli import terminal
    from flaketriage.flows.init import write_nightly

    written = write_nightly(source, issue, force=force)
    content = {"path": str(written.path), "source": written.source}
    terminal.result(output, content, f"Wrote {written.path}. Commit it to the default branch.")
    if not written.is_reachable:
        remedy = "Run this again with: --force --source git+https://HOST/OWNER/REPO"
        terminal.warn([f"A runner cannot reach {written.source}. {remedy}"])
