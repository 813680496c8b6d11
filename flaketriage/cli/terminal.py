"""The one way out for all that is printed. Results go to stdout; progress and warnings go to stderr.

Whatever leaves here is disarmed, since inside a CI job the runner reads both streams for commands.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from flaketriage.errors import COULD_NOT, PARTLY_DONE
from flaketriage.render import document, orders
from flaketriage.render.foreign import safe

if TYPE_CHECKING:
    from rich.text import Text

NARROWEST = 40
SET_IN_A_JOB = ("GITHUB_ACTIONS", "CI", "TF_BUILD", "TEAMCITY_VERSION")


def show(render: Callable[[int], Iterable["Text"]]) -> None:
    """Print lines on stdout. `render` is given the width."""
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False)
    text = Text("\n").join(render(max(NARROWEST, console.width)))
    if console.is_terminal:
        text.plain = orders.disarmed(text.plain)
        console.print(text, soft_wrap=True)
    else:
        show_text(text.plain)


def show_text(text: str) -> None:
    """Print Markdown or plain text on stdout."""
    click.echo(orders.disarmed(safe(text)).removesuffix("\n"))


def show_log(log: str) -> None:
    """Print a stored log on stdout. Outside a job its markers are kept, so that it can be saved and read again."""
    if any(os.environ.get(name) for name in SET_IN_A_JOB):
        show_text(log)
    else:
        click.echo(safe(log).removesuffix("\n"))


def show_html(page: str) -> None:
    """Print a page on stdout."""
    click.echo(orders.disarmed_html(page))


def show_json(content: document.Document) -> None:
    """Print a JSON document on stdout."""
    click.echo(orders.disarmed_json(document.dumps(content)))


def result(output: str, content: document.Document, sentence: str) -> None:
    """Print a result that is one sentence, or its JSON."""
    if output == "json":
        show_json(content)
    else:
        show_text(sentence)


def note(text: str) -> None:
    """Print on stderr."""
    click.echo(orders.disarmed(safe(text)), err=True)


def warn(messages: Iterable[str], label: str = "Warning") -> None:
    """Print each message on stderr, behind a label."""
    for message in messages:
        note(f"{label}: {message}")


def end_with(shortfalls: Sequence[str], *, anything_done: bool = True) -> None:
    """Say what could not be done, if anything, and exit with the status for that."""
    if not shortfalls:
        return
    if anything_done:
        warn(shortfalls)
        sys.exit(PARTLY_DONE)
    warn(shortfalls, "Error")
    sys.exit(COULD_NOT)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show a bar on a terminal, and give the function that moves it."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(safe(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
