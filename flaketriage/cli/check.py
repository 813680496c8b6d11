import sys

import click

from flaketriage.cli import options
from flaketriage.errors import NEEDS_A_PERSON


@click.command(short_help="Say whether a red run or pull request is your fault.")
@click.argument("target", required=False, metavar="[URL|NUMBER]")
@click.option("--rerun", is_flag=True, help="Re-run the failed jobs if every failure is a flake; never past attempt 3.")
@click.option("--comment", is_flag=True, help="Keep the answer in one comment on the pull request.")
@options.repo
@options.db
@click.option(
    "--config",
    type=click.Path(dir_okay=False),
    help="Use these trunks and rules. Default: none, since a pull request could edit them.",
)
@options.output_format("markdown")
def check(
    target: str | None, rerun: bool, comment: bool, repo: str | None, db: str | None, config: str | None, output: str
) -> None:
    """Say whether a red run, or a pull request's runs, are your fault.

    Give the URL of a run, pull request or commit, or a pull request's number. With neither, it checks the commit that
    is checked out here.

    Fetches the runs and, in about 200 requests, their workflows' last 30 days. Exits 0 if they passed or every failure
    is a flake, 1 if a person is needed, and 3 if they have not finished or could not all be read.
    """
    from flaketriage.cli import context, terminal
    from flaketriage.flows import check as flow
    from flaketriage.model.config import Config
    from flaketriage.render import json
    from flaketriage.render.markdown.comment import checked_markdown
    from flaketriage.render.screen.runs import checked_lines

    settings = context.settings(config) if config else Config()
    question = flow.Question(flow.target_of(target, repo), settings, context.now(), rerun=rerun, comment=comment)
    with terminal.progress("Fetching") as progress:
        response = flow.check(context.store(db, create=True), question, progress)
    if output == "json":
        terminal.show_json(json.checked_json(response.repo, response.results))
    elif output == "markdown":
        text = checked_markdown(response.repo, response.results, commit=response.commit, notes=response.remarks)
        terminal.show_text(text)
    else:
        terminal.show(lambda width: checked_lines(response.repo, response.results, width))
    for note in response.notes:
        terminal.note(note)
    terminal.warn(response.warnings)
    terminal.end_with(response.errors, anything_done=False)
    terminal.end_with(response.shortfalls)
    if response.needs_a_person:
        sys.exit(NEEDS_A_PERSON)
