import click

from flaketriage.cli import options


def _count_or_all(ctx: click.Context, parameter: click.Parameter, value: str) -> int | None:
    if value == "all":
        return None
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise click.BadParameter(f"{value!r} is neither a number nor 'all'.")
    return int(value)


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
    from flaketriage.cli import context, terminal
    from flaketriage.flows import fetch as flow
    from flaketriage.flows.windows import Depth
    from flaketriage.model.runs import Window
    from flaketriage.render.screen.fetched import fetched_json, fetched_lines

    now, settings = context.now(), context.settings(config)
    depth = Depth(Window(context.window(since, None, now).since, now), workflow, green_runs)
    wanted = flow.targets_of(targets, repo)
    with terminal.progress("Fetching") as progress:
        fetched = flow.fetch(context.store(db, create=True), wanted, depth, settings, progress)
    if fetched.targets and output == "json":
        terminal.show_json(fetched_json(fetched.targets))
    elif fetched.targets:
        terminal.show(lambda width: fetched_lines(fetched.targets, width))
    terminal.warn(fetched.warnings)
    terminal.end_with(fetched.shortfalls, anything_done=bool(fetched.targets))
