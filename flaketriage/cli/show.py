import click

from flaketriage.cli import options


@click.command(short_help="Show one cause with its evidence.")
@click.argument("wanted", metavar="ID")
@click.option("--log", is_flag=True, help="Print its latest stored log instead, with secrets redacted.")
@options.since
@options.until
@options.repo
@options.db
@options.config
@options.output_format("markdown")
def show(
    wanted: str,
    log: bool,
    since: str,
    until: str | None,
    repo: str | None,
    db: str | None,
    config: str | None,
    output: str,
) -> None:
    """Show one cause with its evidence.

    ID is the start of a fingerprint, an error's name, a test, or part of a message. --format markdown gives a bug
    report that is ready to paste.
    """
    from flaketriage.cli import context, terminal
    from flaketriage.flows import opening, reports
    from flaketriage.render.json import detail_json
    from flaketriage.render.markdown.bug_report import detail_markdown
    from flaketriage.render.screen.cause import detail_lines

    now, settings = context.now(), context.settings(config)
    window = context.window(since, until, now)
    if log and output != "table":
        raise click.UsageError("--log prints plain text, and takes no --format.")
    with context.store(db) as store:
        repo_id = opening.stored_repo(store, repo)
        if log:
            terminal.show_log(reports.latest_log(store, repo_id, settings, wanted, window))
            return
        detail = reports.show(store, repo_id, settings, wanted, window, now)
    if output != "table":  # what the checkout here lacks is no part of a document or a bug report
        terminal.warn(filter(None, [detail.ownership.problem, detail.suspects.problem]), "Note")
    if output == "json":
        terminal.show_json(detail_json(detail))
    elif output == "markdown":
        terminal.show_text(detail_markdown(detail))
    else:
        terminal.show(lambda width: detail_lines(detail, width))
