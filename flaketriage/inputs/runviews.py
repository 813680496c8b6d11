"""The output of `gh run view --log`, which holds a run's jobs one after another, with the job before each line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from operator import itemgetter

from flaketriage.extract.lines.decoding import as_utf8, decode
from flaketriage.inputs.source import CHUNK, Source, as_file, new_spool, spooled
from flaketriage.patterns import pattern

_COLUMNS = pattern(r"(?P<job>[^\t\n]{1,500}+)\t[^\t\n]{1,500}+\t\ufeff?\d{4}-\d\d-\d\dT")


def has_several_jobs(source: Source) -> bool:
    """Tell whether a source is such output, of more than one job."""
    if not _COLUMNS.match(next(decode([source.opening]), "")):
        return False
    return len(list(islice(groupby(_lines(source), key=itemgetter(0)), 2))) > 1


def jobs(source: Source) -> Iterator[Source]:
    """Yield each job's log, named after the job. Each can be read until the next is asked for."""
    for job, lines in groupby(_lines(source), key=itemgetter(0)):
        with new_spool() as spool:
            for _, line in lines:
                spool.write(line)
            name = f"{source.name}!{job.replace('/', '_')}"  # as GitHub names its files: a slash would mean a folder
            yield replace(spooled(name, spool), modified=source.modified)


def _lines(source: Source) -> Iterator[tuple[str, bytes]]:
    """Yield each line with its job. A line that names none, or the rest of a long one, goes with the last."""
    job = ""
    with as_file(as_utf8(source.chunks())) as file:
        for line in iter(partial(file.readline, CHUNK), b""):
            if columns := _COLUMNS.match(line[:1100].decode(errors="replace")):
                job = columns["job"]
            yield job, line
