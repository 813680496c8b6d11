"""Results go to stdout; progress and warnings go to stderr."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from flaketriage.errors import COULD_NOT, PARTLY_DONE
from flaketriage.render import document
from flaketriage.render.foreign import safe

if TYPE_CHECKING:
    from rich.text import Text

NARROWEST = 40


def show(render: Callable[[int], Iterable["Text"]]) -> None:
    """`render` is given the width."""
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False)
    text = Text("\n").join(render(max(NARROWEST, console.width)))
    if console.is_terminal:
        console.print(text, soft_wrap=True)
    else:
        click.echo(text.plain)


def show_json(content: document.Json) -> None:
    click.echo(document.dumps(content))


def result(output: str, content: document.Json, sentence: str) -> None:
    """For a command whose whole result is one sentence."""
    if output == "json":
        show_json(content)
    else:
        click.echo(safe(sentence))


def warn(messages: Iterable[str], label: str = "Warning") -> None:
    for message in messages:
        click.echo(f"{label}: {safe(message)}", err=True)


def end_with(shortfalls: Sequence[str], *, anything_done: bool = True) -> None:
    warn(shortfalls, "Warning" if anything_done else "Error")
    if shortfalls:
        sys.exit(PARTLY_DONE if anything_done else COULD_NOT)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(safe(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
