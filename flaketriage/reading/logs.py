"""Reading one job's log."""

from collections.abc import Sequence
from dataclasses import replace

from flaketriage.extract.failure import Failure
from flaketriage.extract.log import Chunks, JobLog, evidence, read
from flaketriage.fingerprint import to_finding
from flaketriage.model.findings import Finding, Reading
from flaketriage.model.runs import Step
from flaketriage.reading.join import once_each

MOST_NOISE = 20


def read_log(chunks: Chunks, conclusion: str = "", *, steps: Sequence[Step] = (), keep: bool = False) -> Reading:
    """Find the failures and the noise in a log. With `keep`, also pack the evidence that is worth storing.

    `conclusion` and `steps` are what CI says of the job, if known. A log is only read for a cancelled job that ran out
    of time.
    """
    log = read(chunks, conclusion, steps)
    loud = [to_finding(failure, role) for failure, role in log.failures if role != "noise"]
    quiet = [(failure, 1) for failure, role in log.failures if role == "noise"][-MOST_NOISE:]
    findings = (*once_each(loud), *_noise(quiet, log, loud))
    kept = None
    if keep and (loud or conclusion != "success"):
        kept = evidence.keep(chunks, log.regions, log.lines)
    return Reading(
        findings,
        kept,
        log.artifacts,
        complete=log.complete,
        shows_pass=log.shows_pass,
        only_summarises=log.only_summarises,
        tests_finished=log.tests_finished,
        seeds=log.seeds,
    )


def _noise(traces: list[tuple[Failure, int]], log: JobLog, loud: Sequence[Finding]) -> list[Finding]:
    """Errors in a job whose tool then failed are mostly that tool's own report, which is no noise."""
    shown = "\n".join(finding.excerpt for finding in loud[-20:])
    not_shown = [(failure, count) for failure, count in log.noise if failure.message[:200] not in shown]
    kinds: dict[str, Finding] = {}
    for failure, count in [*traces, *not_shown]:
        finding = to_finding(failure, "noise", count)
        if earlier := kinds.get(finding.fingerprint):
            finding = replace(earlier, count=earlier.count + count)
        kinds[finding.fingerprint] = finding
    return sorted(kinds.values(), key=lambda finding: -finding.count)[:MOST_NOISE]
