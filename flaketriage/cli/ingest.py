import click

from flaketriage.cli import options

NO_REPO = "local/logs"


@click.command(short_help="Store local logs and JUnit XML from any CI.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False))
@options.repo
@click.option("--run", default="", help="The run's id. Default: all the files are one run, known by their content.")
@click.option("--attempt", type=click.IntRange(1, 10**6), default=1, show_default=True, metavar="N")
@click.option("--job", default="", help="The job's name. Default: each log's file name.")
@click.option("--commit", default="", metavar="SHA")
@click.option("--branch", default="")
@click.option("--at", metavar="WHEN", help="When it ran. Default: when the file was last changed.")
@options.db
@options.output_format()
def ingest(
    paths: tuple[str, ...],
    repo: str | None,
    run: str,
    attempt: int,
    job: str,
    commit: str,
    branch: str,
    at: str | None,
    db: str | None,
    output: str,
) -> None:
    """Store local logs and JUnit XML from any CI.

    PATH is a file, a folder, a .gz or a .zip, or - for standard input. A folder's runs.jsonl says where each file
    came from, and lists the jobs that passed.
    """
    from flaketriage import times
    from flaketriage.cli import context, terminal
    from flaketriage.flows import ingest as flow
    from flaketriage.flows import opening
    from flaketriage.inputs.files import Finder
    from flaketriage.inputs.manifest import Origin
    from flaketriage.words import counted, listed

    if not repo:
        here = opening.current_repo()
        repo = f"{here.host}/{here.repo}" if here else NO_REPO
    defaults = Origin("", repo, run, attempt, job, commit, branch, times.moment(at, context.now()) if at else None)
    with Finder() as finder:
        entries = flow.gather(finder, paths, defaults)
        terminal.end_with(
            () if entries else finder.problems or [f"{listed(paths)} lists no jobs."], anything_done=False
        )
        with context.store(db, create=True) as store, terminal.progress("Reading") as progress:
            done = flow.store(store, finder, entries, progress)
    if done.runs:
        counts = {"runs": done.runs, "jobs": done.jobs, "failed_jobs": done.failures, "files": done.files}
        jobs = f"{counted(done.jobs, 'job')} ({done.failures:,} failed)"
        amounts = f"{counted(done.runs, 'run')}, {jobs}, {counted(done.files, 'file')}"
        terminal.result(
            output, {"repos": sorted(done.repos), **counts}, f"{listed(sorted(done.repos))}: stored {amounts}."
        )
    terminal.end_with(finder.problems, anything_done=bool(done.runs))
