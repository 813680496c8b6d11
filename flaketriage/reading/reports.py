"""Reading the JUnit XML that a job wrote."""

import zlib
from collections.abc import Iterable

from flaketriage.extract.failure import Failure, Standing
from flaketriage.fingerprint import to_finding
from flaketriage.model.findings import Finding, Reading
from flaketriage.reading.join import once_each


def read_junit(documents: Iterable[Iterable[bytes]], *, keep: bool = False, skip_foreign: bool = False) -> Reading:
    """Find the failures in several files as one input. With `keep`, also pack the cases that did not pass.

    `skip_foreign` is for an artifact, in which XML of other kinds is to be expected.
    """
    # junitparser takes a tenth of a second to import, and most runs read no XML.
    from xml.etree.ElementTree import tostring

    from flaketriage.extract.junit import cases, stream

    findings: list[Finding] = []
    deflater, damage, tally = zlib.compressobj(), "", stream.Tally()
    kept = [deflater.compress(b"<testsuites>")]
    for document in documents:
        try:
            for case in stream.cases_that_did_not_pass(document, tally):
                findings += map(_finding, cases.failures_of(case))
                if keep:
                    kept.append(deflater.compress(tostring(case)))
        except stream.TruncatedError as error:
            damage = str(error)
        except stream.NotJUnitError:
            if not skip_foreign:
                raise
    evidence = None
    if keep and findings:
        evidence = b"".join([*kept, deflater.compress(b"</testsuites>"), deflater.flush()])
    is_whole = tally.cases > tally.skipped and not tally.lacks_failures and not damage
    finished = is_whole and not any(map(_stopped_the_tests, findings))
    return Reading(tuple(once_each(findings)), evidence, damage=damage, shows_pass=is_whole, tests_finished=finished)


def _stopped_the_tests(finding: Finding) -> bool:
    return finding.role == "cause" and finding.phase in ("collect", "step")


def _finding(failure: Failure) -> Finding:
    if failure.standing is Standing.RETRIED:
        return to_finding(failure, "retried")
    return to_finding(failure, "cause")
