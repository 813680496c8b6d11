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
    from flaketriage.flows import init as flow
    from flaketriage.project import checkout

    source = flow.own_source() if source is None else source
    path = flow.write(checkout.top(), flow.workflow(source, issue), force=force)
    terminal.result(output, {"path": str(path), "source": source}, f"Wrote {path}. Commit it to the default branch.")
    if flow.is_local(source):
        terminal.warn(
            [f"A runner cannot reach {source}. Run this again with: --force --source git+https://HOST/OWNER/REPO"]
        )
