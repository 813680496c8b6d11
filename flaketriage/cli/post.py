import click

from flaketriage.cli import options


@click.command(short_help="Keep the report on one GitHub issue.")
@options.issue
@options.since
@click.option("--dry-run", is_flag=True, help="Print what would be written, and write nothing.")
@options.repo
@options.db
@options.config
@options.output_format()
def post(
    issue: int | None, since: str, dry_run: bool, repo: str | None, db: str | None, config: str | None, output: str
) -> None:
    """Keep the report on one GitHub issue, edited in place.

    Edits notify nobody, so it adds one short comment when a cause is newly recurring, newly broken, or has returned.
    """
    from dataclasses import asdict

    from flaketriage.cli import context, terminal
    from flaketriage.flows import post as flow
    from flaketriage.render.wording.posted import posted_sentence, posted_text

    now = context.now()
    order = flow.Order(repo, context.settings(config), context.window(since, None, now), now, issue, dry_run)
    posted = flow.post(context.store(db), order)
    if dry_run:
        terminal.warn([posted_sentence(posted)], "Dry run")
        terminal.result(output, asdict(posted), posted_text(posted))
    else:
        terminal.result(output, asdict(posted), posted_sentence(posted))
