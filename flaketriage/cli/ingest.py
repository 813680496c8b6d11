from typing import TYPE_CHECKING

import click

from flaketriage.cli import options

if TYPE_CHECKING:
    from flaketriage.flows.ingest import Ingested


@click.command(short_help="Store local logs and JUnit XML from any CI.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False))
@options.repo
@click.option("--workflow", default="", metavar="NAME", help="The workflow or pipeline that ran it.")
@click.option(
    "--run",
    default="",
    help="The run's id in its workflow. Default: one run, known by its content.",
)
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
    workflow: str,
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

    PATH is a file, a folder, a .gz, .zip or .tar.gz, or - for standard input. A folder's runs.jsonl says where each
    file came from, and lists the jobs that passed.
    """
    from dataclasses import replace

    from flaketriage import times
    from flaketriage.cli import context, terminal
    from flaketriage.flows import ingest as flow
    from flaketriage.inputs.manifest import Origin

    defaults = Origin(
        repo=repo or "", workflow=workflow, run=run, attempt=attempt, job=job, commit=commit, branch=branch
    )
    if at:
        defaults = replace(defaults, at=times.moment(at, context.now()), at_give_or_take=times.vagueness(at))
    done = flow.ingest(paths, defaults, context.store(db, create=True), terminal.progress("Reading"))
    if done.runs:
        _print(done, output)
    terminal.warn(done.unread.notes())
    terminal.end_with(done.unread.problems, anything_done=bool(done.runs))


def _print(done: "Ingested", output: str) -> None:
    from flaketriage.cli import terminal
    from flaketriage.words import counted, listed

    repos = sorted(done.repos)
    counts = {"runs": done.runs, "jobs": done.jobs, "failed_jobs": done.failures, "files": done.files}
    jobs = f"{counted(done.jobs, 'job')} ({done.failures:,} failed)"
    amounts = f"{counted(done.runs, 'run')}, {jobs}, {counted(done.files, 'file')}"
    terminal.result(output, {"repos": repos, **counts}, f"{listed(repos)}: stored {amounts}.")
    if done.undecided:
        which = f"{counted(len(done.undecided), 'job')} ({listed(list(dict.fromkeys(done.undecided)))})"
        remedy = 'Give the whole log, or a "conclusion" in runs.jsonl.'
        terminal.warn([f"Nothing shows whether {which} passed or failed, so that counts as neither. {remedy}"])
