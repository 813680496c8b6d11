"""One account of a job, from its log, its JUnit files and its annotations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.model.inputs import Input


class Account(NamedTuple):
    """What a job's inputs say together."""

    findings: list[Finding]  # each failure once
    repeats: list[set[int]]  # for each input, the places of its findings that another input states as well or better


def account(inputs: Sequence[Input]) -> Account:
    """Join the inputs of one job."""
    places = [(number, place) for number, each in enumerate(inputs) for place in range(len(each.findings))]
    findings = [finding for each in inputs for finding in each.findings]
    dropped = _repeats(findings, [inputs[number].kind == "log" for number, _ in places])
    repeats: list[set[int]] = [set() for _ in inputs]
    for index in dropped:
        number, place = places[index]
        repeats[number].add(place)
    return Account([each for index, each in enumerate(findings) if index not in dropped], repeats)


def once_each(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield each of one input's failures once, however often the input repeats it."""
    seen = set()
    for finding in findings:
        key = (finding.test, finding.phase, finding.fingerprint, finding.role)
        if key not in seen:
            seen.add(key)
            yield finding


def _repeats(findings: Sequence[Finding], from_log: Sequence[bool]) -> set[int]:
    """The indexes of those findings of one job that another states as well or better."""
    accounts: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, finding in enumerate(findings):
        if finding.test and finding.role in ("cause", "retried"):
            accounts[testids.key(finding.test), "call" if finding.phase == "call" else "other"].append(index)
    dropped = {index for indexes in accounts.values() for index in _losers(findings, from_log, indexes)}
    dropped |= _same_cause(findings, from_log, dropped)
    return dropped | _explained_away(findings, from_log, dropped)


def _losers(findings: Sequence[Finding], from_log: Sequence[bool], indexes: list[int]) -> set[int]:
    losers: set[int] = set()
    for xml in [index for index in indexes if not from_log[index]][:50]:
        logged = (index for index in indexes if from_log[index] and index not in losers)
        twin = next((index for index in logged if _same_failure(findings[index], findings[xml])), None)
        if twin is not None:
            losers.add(twin if _is_better(findings[xml], findings[twin], findings) else xml)
    return losers


def _same_cause(findings: Sequence[Finding], from_log: Sequence[bool], dropped: set[int]) -> set[int]:
    """XML can leave out a subtest's parameters, or the hook that failed; an equal fingerprint settles it."""

    def identity(finding: Finding) -> tuple[str, ...]:
        return finding.fingerprint, finding.role, testids.name(finding.test or "")

    logged = {identity(each) for index, each in enumerate(findings) if from_log[index] and index not in dropped}
    in_xml = (index for index, each in enumerate(findings) if not from_log[index] and identity(each) in logged)
    return {index for index in in_xml if not testids.has_parameters(findings[index].test or "")}


def _same_failure(logged: Finding, xml: Finding) -> bool:
    same_phase = logged.phase == xml.phase or logged.location is None
    return same_phase and testids.same_place(logged.test or "", xml.test or "")


def _detail(finding: Finding) -> tuple[bool, bool, bool]:
    location = finding.location
    return bool(finding.message or finding.error), location is not None, bool(location and location.function)


def _is_better(xml: Finding, logged: Finding, findings: Sequence[Finding]) -> bool:
    """The log wins a tie: it has line numbers, and the output of child processes."""
    if xml.role == "retried" and logged.role == "cause":
        # Believe that it passed in the end only if something else can have failed the job.
        return any(each.role == "cause" and each.test != logged.test for each in findings)
    return xml.role != logged.role or _detail(xml) > _detail(logged)


def _explained_away(findings: Sequence[Finding], from_log: Sequence[bool], dropped: set[int]) -> set[int]:
    """The log's guess at a failed step, where XML or annotations name a cause that the log did not show."""
    causes = [index for index, each in enumerate(findings) if each.role == "cause" and index not in dropped]
    told = {findings[index].category for index in causes if not from_log[index]}
    guesses = ("unknown", "error") if not any(from_log[index] and findings[index].test for index in causes) else ()
    steps = [index for index in causes if from_log[index] and findings[index].phase == "step"]
    return {index for index in steps if "infra" in told or (told and findings[index].category in guesses)}
