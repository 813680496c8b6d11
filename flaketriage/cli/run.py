"""The `run` command."""

import sys

import click

from flaketriage.cli import options

MOST_RETRIES = 10  # beyond this a real bug that fails only most of the time would nearly always get through


@click.command(
    short_help="Run the tests, and retry only quarantined causes.",
    context_settings={"allow_interspersed_args": False},
)
@click.option(
    "--retries",
    type=click.IntRange(0, MOST_RETRIES),
    default=2,
    show_default=True,
    metavar="N",
    help="At most so many.",
)
@click.option("--junit", multiple=True, metavar="GLOB", help="Also read the JUnit XML that it writes here. Repeatable.")
@options.config
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...", type=click.UNPROCESSED)
def run(retries: int, junit: tuple[str, ...], config: str | None, command: tuple[str, ...]) -> None:
    """Run a test command, and retry it if every failure is quarantined in .flaketriage.toml.

    Exits 0 only when each of those has been seen to pass, every test has run, and nothing else failed, even once.
    Otherwise it exits as the command did, and says why. Needs no database, token or network.
    """
    from pathlib import Path

    from flaketriage.cli import terminal
    from flaketriage.flows import run as flow
    from flaketriage.local.retry.request import Request

    config_path = None
    if config:
        config_path = Path(config)
    sys.exit(flow.run(Request(command, retries, junit), config_path, terminal.note))
