"""From one input to its findings: extraction and fingerprints together. Pure."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import annotations, evidence, roles
from flaketriage.extract.log.scan import Scan, scan
from flaketriage.fingerprint import to_finding
from flaketriage.model.findings import Finding, InputKind, Reading
from flaketriage.model.runs import RED

Chunks = Callable[[], Iterable[bytes]]  # can be read more than once
MOST_NOISE = 20


def read_log(chunks: Chunks, conclusion: str = "", *, keep: bool = False) -> Reading:
    """`conclusion` is how the job ended, if known. A log is only read for a cancelled job that ran out of time."""
    hung = conclusion in ("cancelled", "timed_out")
    log = scan(chunks(), failed=conclusion in RED)
    passed = None if not conclusion else conclusion == "success"
    assigned = list(roles.assign(log, passed, hung=hung))
    loud = [to_finding(failure, role) for failure, role in assigned if role != "noise"]
    quiet = [(failure, 1) for failure, role in assigned if role == "noise"][-MOST_NOISE:]
    findings = (*_once_each(loud), *_noise(quiet, log, loud))
    worth_keeping = keep and (not passed or bool(loud))
    kept = evidence.keep(chunks, log.regions, log.lines) if worth_keeping else None
    return Reading(findings, kept, log.artifacts, complete=log.complete)


def _once_each(findings: Iterable[Finding]) -> Iterator[Finding]:
    seen = set()
    for finding in findings:
        if (key := (finding.test, finding.phase, finding.fingerprint, finding.role)) not in seen:
            seen.add(key)
            yield finding


def _noise(traces: list[tuple[Failure, int]], log: Scan, loud: Sequence[Finding]) -> list[Finding]:
    """Errors in a job whose tool then failed are mostly that tool's own report, which is no noise."""
    shown = "\n".join(finding.excerpt for finding in loud[-20:])
    kinds: dict[str, Finding] = {}
    for failure, count in [*traces, *(each for each in log.noise if each[0].message[:200] not in shown)]:
        finding = to_finding(failure, "noise", count)
        if earlier := kinds.get(finding.fingerprint):
            finding = replace(earlier, count=earlier.count + count)
        kinds[finding.fingerprint] = finding
    return sorted(kinds.values(), key=lambda finding: -finding.count)[:MOST_NOISE]


def read_junit(documents: Iterable[Iterable[bytes]], *, keep: bool = False, skip_foreign: bool = False) -> Reading:
    """Several files as one input. In an artifact, XML of other kinds is expected and skipped."""
    # junitparser takes a tenth of a second to import, and most runs read no XML.
    from xml.etree.ElementTree import tostring

    from flaketriage.extract.junit import cases, stream

    findings: list[Finding] = []
    deflater, damage = zlib.compressobj(), ""
    kept = [deflater.compress(b"<testsuites>")]
    for document in documents:
        try:
            for case in stream.cases_that_did_not_pass(document):
                for failure in cases.failures_of(case):
                    findings.append(to_finding(failure, "retried" if failure.standing is Standing.RETRIED else "cause"))
                kept += [deflater.compress(tostring(case))] if keep else []
        except stream.TruncatedError as error:
            damage = str(error)
        except stream.NotJUnitError:
            if not skip_foreign:
                raise
    packed = b"".join([*kept, deflater.compress(b"</testsuites>"), deflater.flush()])
    return Reading(tuple(_once_each(findings)), packed if keep and findings else None, damage=damage)


def read_annotations(messages: Sequence[str]) -> Reading:
    failure = annotations.cause(messages)
    if failure is None:
        return Reading()
    return Reading((to_finding(failure, "cause"),), zlib.compress(json.dumps([failure.excerpt]).encode()))


def read_again(kind: InputKind, kept: bytes, conclusion: str) -> Reading:
    if kind == "log":
        return read_log(lambda: evidence.restore(kept), conclusion)
    if kind == "junit":
        return read_junit([evidence.restore(kept)])
    return read_annotations(json.loads(zlib.decompress(kept)))
