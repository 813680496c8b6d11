import click

from flaketriage.cli import options


def _count_or_all(ctx: click.Context, parameter: click.Parameter, value: str) -> int | None:
    if value != "all" and not (value.isascii() and value.isdigit() and len(value) < 10):
        raise click.BadParameter(f"{value!r} is neither a number nor 'all'.")
    return None if value == "all" else int(value)


@click.command(short_help="Store a run, or a repository's recent history, from GitHub.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@options.since
@click.option("--workflow", default="", metavar="FILE|NAME", help="Only this workflow.")
@click.option(
    "--green-runs", default="10", show_default=True, metavar="N|all", callback=_count_or_all,
    help="Also read the logs of the newest green runs, for retries and noise.",
)  # fmt: skip
@options.repo
@options.db
@options.config
@options.output_format()
def fetch(
    targets: tuple[str, ...],
    since: str,
    workflow: str,
    green_runs: int | None,
    repo: str | None,
    db: str | None,
    config: str | None,
    output: str,
) -> None:
    """Store runs from GitHub Actions.

    TARGET is the URL of a run, job, pull request or commit: all its attempts are read, and what failed is printed.
    Or it is OWNER/REPO, or the URL of a repository or workflow: every run since --since is listed, and the failed
    jobs are read. Without TARGET, the current repository. Nothing is downloaded twice.
    """
    from flaketriage.cli import context, fetched, terminal
    from flaketriage.errors import FlaketriageError
    from flaketriage.flows import fetch as flow
    from flaketriage.github import urls
    from flaketriage.model.runs import Window

    now, settings = context.now(), context.settings(config)
    window = Window(context.window(since, None, now).since, now)
    wanted = [urls.parse(each) for each in targets or filter(None, [repo])] or list(
        filter(None, [context.current_repo()])
    )
    if not wanted:
        raise FlaketriageError("There is no GitHub remote here. Give a run's URL, or OWNER/REPO.")
    with flow.Connections() as connections:
        connections.open(wanted[0])  # a bad token or name should not leave an empty database behind
        with context.store(db, create=True) as store:
            with terminal.progress("Fetching") as progress:
                results, problems = flow.all_of(
                    store, connections, wanted, flow.Depth(window, workflow, green_runs), progress
                )
            if results:
                fetched.show(store, results, settings, output)
    terminal.warn(warning for each in results for warning in each.sync.warnings)
    terminal.end_with([*problems, *(text for each in results for text in each.shortfalls)], anything_done=bool(results))
