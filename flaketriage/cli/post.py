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
    from contextlib import closing
    from dataclasses import asdict

    from flaketriage.cli import context, terminal
    from flaketriage.flows import post as flow
    from flaketriage.flows import reports
    from flaketriage.github.client import Client
    from flaketriage.github.issues import Issues
    from flaketriage.triage.causes import Scope

    now, settings = context.now(), context.settings(config)
    scope = Scope(context.window(since, None, now))
    with context.store(db) as store:
        report = reports.report(store, context.stored_repo(store, repo, or_latest=False), settings, scope, now)
    with closing(Client(report.repo.host)) as client:
        posted = flow.post(Issues(client, report.repo.name), report, issue, dry_run=dry_run)
    done = f"{'would be' if dry_run else 'was'} {posted.action}"
    said = f"The report {done}, with {'a' if posted.comment else 'no'} comment for news. {posted.url or ''}".strip()
    if dry_run:
        terminal.warn([said], "Dry run")
        said = "\n".join(filter(None, [posted.body, posted.comment]))
    terminal.result(output, {"repo": report.repo.name, "dry_run": dry_run, **asdict(posted)}, said)
