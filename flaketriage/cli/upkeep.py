import click

from flaketriage.cli import options


@click.command(short_help="Read the stored evidence again with today's parsers.")
@options.db
@options.output_format()
def reindex(db: str | None, output: str) -> None:
    """Read the stored logs and XML again with today's parsers.

    The first command after an upgrade does this by itself. Where a fingerprint changes, the old id and its marks go
    on working.
    """
    from flaketriage.cli import context, terminal
    from flaketriage.flows import upkeep
    from flaketriage.words import counted

    with context.store_as_it_is(db) as store, terminal.progress("Reading") as progress:
        done = upkeep.reindex(store, progress)
    outcome = f"{done.changed:,} changed, {counted(len(done.renamed), 'id')} replaced"
    said = f"Read {counted(done.inputs, 'input')} again: {outcome}."
    terminal.result(output, {"inputs": done.inputs, "changed": done.changed, "renamed": done.renamed}, said)
    terminal.end_with(done.problems)


@click.command(short_help="Drop old evidence, and keep its findings.")
@click.option(
    "--before",
    default="90d",
    show_default=True,
    metavar="WHEN",
    help="Drop the evidence of jobs older than this. all drops the newest too.",
)
@options.db
@options.output_format()
def prune(before: str, db: str | None, output: str) -> None:
    """Drop the stored logs and XML of old jobs, to keep the database small.

    Findings, excerpts and verdicts stay. Only reindex and show --log need what is dropped.
    """
    from flaketriage import times
    from flaketriage.cli import context, terminal
    from flaketriage.flows import upkeep
    from flaketriage.words import counted

    moment = times.moment(before, context.now(), end=before.strip().lower() == "all")
    with context.store(db, write=True) as store:
        done = upkeep.prune(store, moment)
    terminal.result(
        output,
        done._asdict(),
        f"Dropped the evidence of {counted(done.inputs, 'input')}: {done.bytes_freed / 1e6:.1f} MB.",
    )
