"""The `init` command."""

import click

from flaketriage.cli import options


@click.command(short_help="Write the nightly workflow, or the one for pull requests.")
@click.option("--pull-requests", is_flag=True, help="Write the workflow that answers on red pull requests instead.")
@options.issue
@click.option(
    "--source", metavar="URL", help="What the workflow gives to `pip install`. Default: where this copy came from."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@options.output_format()
def init(pull_requests: bool, issue: int | None, source: str | None, force: bool, output: str) -> None:
    """Write .github/workflows/flaketriage.yml, which fetches and posts every night.

    With --pull-requests, write flaketriage-pull-requests.yml beside it. That follows each workflow here that runs on
    pull requests, keeps one comment on a red one, and re-runs proven flakes.
    """
    from flaketriage.cli import terminal
    from flaketriage.flows import init as flow
    from flaketriage.words import listed

    if pull_requests and issue:
        raise click.UsageError("--issue is for the nightly workflow. Give it without --pull-requests.")
    if source is None:
        source = flow.own_source()
    if pull_requests:
        written = flow.write_for_pull_requests(source, force=force)
        said = f"Wrote {written.path}, which follows {listed(written.follows, most=8)}."
    else:
        written = flow.write_nightly(source, issue, force=force)
        said = f"Wrote {written.path}."
    content = {"path": str(written.path), "source": written.source}
    terminal.result(output, content, f"{said} Commit it to the default branch.")
    terminal.warn(written.warnings)
