"""From what a person gives `repro` (an id, a file or a URL) to the failure that is wanted, and CI's clues to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.extract.lines import text
from flaketriage.flows import local_files, reports
from flaketriage.inputs.files import Finder
from flaketriage.local.repro import clues
from flaketriage.local.repro.clues import Clues
from flaketriage.model import testids
from flaketriage.model.config import Config
from flaketriage.model.findings import Finding
from flaketriage.store import inputs
from flaketriage.triage import lookup


def in_files(path: str, command: Sequence[str]) -> tuple[Clues, list[Finding]]:
    """Return the clues to one failure in a log or a report, and all the failures that there were to choose from."""
    with Finder() as finder:
        found: list[Clues] = []
        failures: list[Finding] = []
        for source in finder.contents(finder.files(path)):
            read = local_files.read(source, finder.unread)
            if read and read.reading and (own := failed(read.reading.findings)):
                failures += [replace(each, source=source.name) for each in own]
                wanted = chosen(own, command)
                found.append(_with_log(Clues(wanted, {wanted.fingerprint}, read.reading.seeds), source.chunks))
    if not found:
        raise FlaketriageError(" ".join(finder.unread.problems) or f"{path} shows no failure to reproduce.")
    wanted = chosen([each.finding for each in found], command)
    return next(each for each in found if each.finding is wanted), failures


def in_store(db: Database, repo_id: int, config: Config, wanted: str) -> Clues:
    """Return the clues to a stored cause, from the newest job that it hit and whose log is kept."""
    triage = reports.triage_of(db, repo_id, config)
    matches = lookup.find(triage.stored_causes, wanted)
    if not matches:
        raise FlaketriageError(f"{wanted!r} is no file here, and no stored cause. For the ids, run: flaketriage report")
    cause = lookup.only([each for each in matches if each.failures] or matches, wanted)
    if cause.example.role not in ("cause", "retried"):
        raise FlaketriageError(f"{cause.fingerprint} never failed anything, so no run can fail with it.")
    newest_first = sorted(cause.failures, key=lambda each: -each.ended)
    job, log = newest_first[0], b""
    for each in newest_first:
        if kept := inputs.latest_log(db, each.job_id):
            job, log = each, kept
            break
    commits = set(filter(None, [triage.timeline.runs[job.run].commit]))
    known = Clues(replace(cause.example, test=job.test), set(cause.ids), inputs.seeds(db, job.job_id), commits=commits)
    return _with_log(known, lambda: [log])


def failed(findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings that failed a job, and then those that passed on a retry."""
    failures = [each for each in findings if each.role in ("cause", "retried")]
    return sorted(failures, key=lambda each: each.role != "cause")


def chosen(failures: Sequence[Finding], command: Sequence[str]) -> Finding:
    """Return the failure whose test the command names, else the first that says why it failed."""
    typed = " ".join(command)
    for each in failures:
        if each.test and testids.function(each.test) in typed:
            return each
    return next((each for each in failures if each.category != "unknown"), failures[0])


def _with_log(known: Clues, chunks: Callable[[], Iterable[bytes]]) -> Clues:
    def lines() -> Iterator[str]:
        for block in text.blocks(chunks()):
            yield from text.clean_lines(block)

    commits = {*known.commits, *clues.commits_in(lines())}
    return replace(known, order=clues.order_before(lines(), known.finding.test), commits=commits)
