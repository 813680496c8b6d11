import os

import click

from flaketriage.cli import options


@click.command(short_help="Print the failures in logs, JUnit XML or a run; store nothing.")
@click.argument("inputs", nargs=-1, required=True, metavar="PATH|URL...", type=click.Path(readable=False))
@options.output_format()
def explain(inputs: tuple[str, ...], output: str) -> None:
    """Print the failures in logs, JUnit XML or a run. Stores nothing.

    PATH is a file, a folder, a .gz, .zip or .tar.gz, or - for standard input. Each log is a job of its own, and XML
    joins only the log with the same stem.
    """
    from flaketriage.cli import terminal
    from flaketriage.flows import explain as flow
    from flaketriage.github.urls import looks_like_url
    from flaketriage.render import document

    remote = [each for each in inputs if looks_like_url(each) and not os.path.exists(each)]  # noqa: PTH110
    result = flow.files(each for each in inputs if each not in remote)
    for url in remote:
        from flaketriage.flows import explain_url

        explain_url.add(url, result)
    if result.read and output == "json":
        terminal.show_json({"findings": [document.finding_json(each) for each in result.findings]})
        terminal.warn(f"{name} shows neither a failure nor that its job passed." for name in result.undecided)
    elif result.read:
        from flaketriage.render.screen.findings import explained_lines

        unread = len(result.problems)
        terminal.show(
            lambda width: explained_lines(result.findings, result.read, width, endless=result.undecided, unread=unread)
        )
    terminal.warn(result.notes)
    terminal.end_with(result.problems, anything_done=bool(result.read))
