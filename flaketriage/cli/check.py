import sys

import click

from flaketriage.cli import options
from flaketriage.errors import NEEDS_A_PERSON


@click.command(short_help="Say whether a red run is your fault.")
@click.argument("url")
@click.option("--rerun", is_flag=True, help="Re-run the failed jobs if every failure is a flake; never past attempt 3.")
@options.db
@click.option(
    "--config",
    type=click.Path(dir_okay=False),
    help="Use these trunks and rules. Default: none, since a pull request could edit them.",
)
@options.output_format()
def check(url: str, rerun: bool, db: str | None, config: str | None, output: str) -> None:
    """Say whether a red run, or a pull request's runs, are your fault.

    Fetches the run and, in about 200 requests, its workflow's last 30 days. Exits 0 if it passed or every failure is
    a flake, 1 if a person is needed, and 3 if it has not finished.
    """
    from flaketriage.cli import context, terminal
    from flaketriage.flows import check as flow
    from flaketriage.model.config import Config
    from flaketriage.render import json
    from flaketriage.render.screen.runs import checked_lines

    settings = context.settings(config) if config else Config()
    with flow.inquiry(url) as inquiry:
        with terminal.progress("Fetching") as progress:
            inquiry.judge(context.store(db, create=True), settings, context.now(), progress)
        if output == "json":
            terminal.show_json(json.checked_json(inquiry.repo, inquiry.results))
        else:
            terminal.show(lambda width: checked_lines(inquiry.repo, inquiry.results, width))
        terminal.end_with(inquiry.shortfalls)
        if inquiry.needs_a_person:
            sys.exit(NEEDS_A_PERSON)
        if rerun:
            for said in inquiry.rerun():
                terminal.note(said)
