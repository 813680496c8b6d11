"""The `repro` and `replay` commands."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

import click

from flaketriage.cli import options

REPRODUCED = 1
_BUDGET = re.compile(r"([0-9]{1,6}) ?([smh]?)")
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600}


def _seconds(ctx: click.Context, parameter: click.Parameter, value: str) -> int:
    found = _BUDGET.fullmatch(value.strip())
    if not found or not int(found[1]):
        raise click.BadParameter(f"{value!r} is not a length of time. Use 90s, 5m or 1h.")
    return int(found[1]) * _UNITS[found[2]]


@click.command(short_help="Make a CI failure happen in this checkout.")
@click.argument("given", metavar="ID|PATH|URL")
@click.argument("command", nargs=-1, metavar="[-- COMMAND...]", type=click.UNPROCESSED)
@click.option("--budget", default="5m", show_default=True, metavar="TIME", callback=_seconds, help="90s, 5m or 1h.")
@options.repo
@options.db
@options.config
@options.output_format()
def repro(
    given: str, command: tuple[str, ...], budget: int, repo: str | None, db: str | None, config: str | None, output: str
) -> None:
    """Make a CI failure happen in this checkout, and print a command that repeats it.

    Tries plain repeats, seeds, orders of tests, a delay at one line, and load. Only the same fingerprint counts.
    COMMAND defaults to pytest on the failed test, in the project's own environment. Exits 1 if it happened.
    """
    from flaketriage.cli import context, terminal
    from flaketriage.flows import repro as flow
    from flaketriage.render.reproduction import reproduction_json
    from flaketriage.render.screen.reproduction import reproduction_lines

    prepared = flow.prepare(
        given, command, flow.Stored(lambda: context.store(db), repo, lambda: context.settings(config))
    )
    terminal.warn(prepared.warnings)
    with _countdown(budget) as progress:
        found = flow.search(prepared, budget, progress)
    if output == "json":
        terminal.show_json(reproduction_json(found))
    else:
        terminal.show(lambda width: reproduction_lines(found, width))
    if found.recipe:
        sys.exit(REPRODUCED)
    if found.ending == "interrupted":
        raise KeyboardInterrupt


@contextmanager
def _countdown(budget: int) -> Iterator[Callable[[str, float], None]]:
    """On a terminal, show what is being tried and the budget left."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = (
        SpinnerColumn(),
        TextColumn("{task.description:<28}"),
        BarColumn(),
        TextColumn("{task.fields[left]} left"),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=budget, left="")

        def advance(stage: str, left: float) -> None:
            minutes, seconds = divmod(int(left), 60)
            bar.update(task, description=stage.capitalize(), completed=budget - left, left=f"{minutes}:{seconds:02}")

        yield advance


@click.command(short_help="Run a command under the condition that repro found.")
@click.option("--times", type=click.IntRange(1), default=1, metavar="N", help="Stop at the first failure, or after N.")
@click.option("--seed", "seeds", multiple=True, metavar="NAME=N", help="Such as PYTHONHASHSEED=12. Repeatable.")
@click.option("--test", "tests", multiple=True, metavar="ID", help="pytest runs only these, in order. Repeatable.")
@click.option("--delay", "delays", multiple=True, metavar="WHERE", help="Such as pool.py:41:thread:250ms. Repeatable.")
@click.option("--load", type=click.Choice(["switching", "busy", "pauses"]))
@click.option("--limit", type=click.IntRange(1), metavar="SECONDS", help="End a run that hangs, with status 124.")
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...", type=click.UNPROCESSED)
def replay(
    times: int,
    seeds: tuple[str, ...],
    tests: tuple[str, ...],
    delays: tuple[str, ...],
    load: Literal["switching", "busy", "pauses"] | None,
    limit: int | None,
    command: tuple[str, ...],
) -> None:
    """Run a command under a condition, as `repro` prints it, and exit as the command did.

    It has your terminal, so --pdb and breakpoints work. It needs no log, database or network.
    """
    from flaketriage.cli import terminal
    from flaketriage.flows import repro as flow
    from flaketriage.local.repro.replay import parse_delay, parse_seed
    from flaketriage.model.conditions import Condition

    condition = Condition(dict(map(parse_seed, seeds)), tests, tuple(map(parse_delay, delays)), load)
    sys.exit(flow.run_until_it_fails(command, condition, times, limit, terminal.note))
