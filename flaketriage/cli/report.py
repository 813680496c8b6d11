import click

from flaketriage.cli import options

# Spelled out, since importing the model would slow `--help`. A test holds them to it.
VERDICTS = ("broken", "outage", "recurring", "unclear", "one-off", "change", "noise")
CATEGORIES = (
    "race",
    "timeout",
    "crash",
    "network",
    "resource",
    "dependency",
    "build",
    "infra",
    "assertion",
    "error",
    "unknown",
)


@click.command(short_help="Rank the causes of failure.")
@options.since
@options.until
@click.option(
    "--all", "everything", is_flag=True, help="Also list what is quiet, marked, noise, or its change's own fault."
)
@click.option(
    "--verdict",
    multiple=True,
    type=click.Choice(VERDICTS),
    metavar="NAME",
    help=f"Only {', '.join(VERDICTS)}. Repeatable.",
)
@click.option(
    "--category",
    multiple=True,
    type=click.Choice(CATEGORIES),
    metavar="NAME",
    help=f"Only {', '.join(CATEGORIES)}. Repeatable.",
)
@click.option("--workflow", default="", metavar="FILE|NAME", help="Count only runs of this workflow.")
@click.option("--branch", default="", help="Count only runs on this branch.")
@click.option(
    "--test", default="", metavar="TEXT", help="Only causes that hit a test with this in its id; * is a wildcard."
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the first N causes.")
@options.repo
@options.db
@options.config
@options.output_format("markdown")
def report(
    since: str,
    until: str | None,
    everything: bool,
    verdict: tuple[str, ...],
    category: tuple[str, ...],
    workflow: str,
    branch: str,
    test: str,
    limit: int | None,
    repo: str | None,
    db: str | None,
    config: str | None,
    output: str,
) -> None:
    """Rank the causes of failure: a broken trunk first, then recurring flakes, then the unclear and the one-offs.

    Verdicts rest on all stored history up to --until; counts are for the window. Without --repo or a stored git
    remote, it reports on the repository that was stored last.
    """
    from flaketriage.cli import context, terminal
    from flaketriage.flows import opening, reports
    from flaketriage.render.json import report_json
    from flaketriage.render.markdown.issue import report_markdown
    from flaketriage.render.screen.table import report_lines
    from flaketriage.render.wording.overview import caveats
    from flaketriage.triage.causes import Scope

    now, settings = context.now(), context.settings(config)
    scope = Scope(context.window(since, until, now), workflow, branch)
    with context.store(db) as store:
        whole = reports.report(store, opening.stored_repo(store, repo), settings, scope, now)
    whole = whole.only(verdict, category, test, limit)
    unfolded = everything or bool(verdict or test)
    if output == "json":
        if not whole.coverage.runs:
            terminal.warn(caveats(whole))
        terminal.show_json(report_json(whole))
    elif output == "markdown":
        terminal.show_text(report_markdown(whole, unfolded=unfolded))
    else:
        terminal.show(lambda width: report_lines(whole, width, unfolded=unfolded))
