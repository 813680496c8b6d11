"""One account of a job, from its log, its JUnit files and its annotations.

A finding gives way only to another that tells of the same failure. In doubt both stay, since a known flake must never
hide a real failure beside it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from flaketriage.extract.symptoms import clues
from flaketriage.model import testids
from flaketriage.model.findings import Finding, InputKind
from flaketriage.model.inputs import Input
from flaketriage.patterns import pattern

SHORTEST_QUOTE = 8  # characters; a shorter name or message can turn up in another by chance
_SEVERAL_COMMANDS = pattern(r"[;&|]|(?<!\\)\n")


class Account(NamedTuple):
    """What a job's inputs say together."""

    findings: list[Finding]  # each failure once
    repeats: list[set[int]]  # for each input, the places of its findings that another input states as well or better


@dataclass(eq=False)
class _Statement:
    finding: Finding
    kind: InputKind
    is_repeat: bool = False
    has_twin: bool = False


def account(inputs: Sequence[Input]) -> Account:
    """Join the inputs of one job."""
    by_input = [[_Statement(finding, each.kind) for finding in each.findings] for each in inputs]
    statements = [each for of_input in by_input for each in of_input]
    if len({each.kind for each in statements}) > 1:
        logs = [each.reading for each in inputs if each.kind == "log" and each.reading]
        _join_tests(statements, log_shows_pass=any(log.shows_pass for log in logs))
        _join_equal_causes(statements)
        _join_annotations(statements, log_is_complete=any(log.complete for log in logs))
        _join_step_with_tests(statements)
    repeats = [{place for place, each in enumerate(of_input) if each.is_repeat} for of_input in by_input]
    return Account([each.finding for each in statements if not each.is_repeat], repeats)


def once_each(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Yield each of one input's failures once, however often the input repeats it."""
    seen = set()
    for finding in findings:
        key = (finding.test, finding.phase, finding.fingerprint, finding.role)
        if key not in seen:
            seen.add(key)
            yield finding


def _standing(statements: Iterable[_Statement], kind: InputKind, *roles: str) -> list[_Statement]:
    return [each for each in statements if each.kind == kind and each.finding.role in roles and not each.is_repeat]


def _join_tests(statements: Sequence[_Statement], *, log_shows_pass: bool) -> None:
    """Of a test's failure that both the log and the XML tell of, keep the better telling."""
    causes = [each.finding for each in statements if each.finding.role == "cause"]
    logged_causes = [each.finding for each in _standing(statements, "log", "cause")]
    is_told_by_log = log_shows_pass or (logged_causes and not any(map(_names_nothing, logged_causes)))
    failed_tests = {each.test for each in causes}
    for logged, xml in _twins(statements):
        if (logged.finding.role, xml.finding.role) == ("cause", "retried"):
            # Believe that it passed in the end only if something else can have failed the job.
            log_wins = len(failed_tests) == 1
        elif (logged.finding.role, xml.finding.role) == ("retried", "cause"):
            # The XML can be that of the first try. Believe so only if the log tells how the job ended without it.
            log_wins = bool(is_told_by_log) and logged.finding.fingerprint == xml.finding.fingerprint
        else:
            # The log wins a tie: it has line numbers, and the output of child processes.
            log_wins = _detail(logged.finding) >= _detail(xml.finding)
        xml.is_repeat, logged.is_repeat = log_wins, not log_wins
        logged.has_twin = True


def _detail(finding: Finding) -> tuple[bool, bool, bool]:
    location = finding.location
    return bool(finding.message or finding.error), location is not None, bool(location and location.function)


def _twins(statements: Sequence[_Statement]) -> Iterator[tuple[_Statement, _Statement]]:
    """Pair logged and reported failures of one test. A test can fail twice, so the most alike are paired first."""
    logged = [each for each in _standing(statements, "log", "cause", "retried") if each.finding.test]
    reported = [each for each in _standing(statements, "junit", "cause", "retried") if each.finding.test]
    for traits in (("role", "fingerprint"), ("role", "phase"), ("role",), ("phase",), ()):
        pairs = _pairs(logged, reported, traits)
        yield from pairs.items()
        paired = {*pairs, *pairs.values()}
        logged = [each for each in logged if each not in paired]
        reported = [each for each in reported if each not in paired]


def _pairs(
    logged: Sequence[_Statement], reported: Sequence[_Statement], traits: Sequence[str]
) -> dict[_Statement, _Statement]:
    """Return the reported twin of each logged failure that has one with the same traits."""

    def likeness(finding: Finding) -> Hashable:
        return testids.key(finding.test or ""), finding.phase == "call", *(getattr(finding, each) for each in traits)

    alike: dict[Hashable, dict[str, list[_Statement]]] = defaultdict(lambda: defaultdict(list))
    for each in logged:
        alike[likeness(each.finding)][each.finding.test or ""].append(each)
    namesakes = {key: testids.Index(by_test) for key, by_test in alike.items()}
    pairs: dict[_Statement, _Statement] = {}
    for xml in reported:
        key = likeness(xml.finding)
        if key not in alike:
            continue
        for twin in chain.from_iterable(map(alike[key].__getitem__, namesakes[key].spellings(xml.finding.test or ""))):
            if twin not in pairs and _may_share_phase(twin.finding, xml.finding):
                pairs[twin] = xml
                break
    return pairs


def _may_share_phase(logged: Finding, xml: Finding) -> bool:
    """A summary line, which has no stack, does not tell setup from teardown."""
    return logged.phase == xml.phase or logged.location is None


def _join_equal_causes(statements: Sequence[_Statement]) -> None:
    """XML can leave out a subtest's parameters, or the hook that failed; an equal fingerprint settles it."""

    def identity(finding: Finding) -> tuple[str, ...]:
        return finding.fingerprint, finding.role, testids.name(finding.test or "")

    logged = {identity(each.finding) for each in _standing(statements, "log", "cause", "retried") if not each.has_twin}
    for each in statements:
        if each.kind != "log" and identity(each.finding) in logged:
            each.is_repeat |= not testids.has_parameters(each.finding.test or "")


def _join_annotations(statements: Sequence[_Statement], *, log_is_complete: bool) -> None:
    """Annotations repeat a log's errors, and alone tell why a log stops short."""
    annotated = _standing(statements, "annotations", "cause")
    if not annotated:
        return
    logged = _standing(statements, "log", "cause")
    if log_is_complete and not all(_names_nothing(each.finding) for each in logged):
        for each in annotated:
            each.is_repeat = each.finding.category not in ("infra", "timeout")
    if all(each.is_repeat for each in annotated):
        return
    for each in logged:
        # In a log that shows no failed step, the line that was picked for one is only a guess.
        is_guess = not log_is_complete or _names_nothing(each.finding) or each.finding.category == "infra"
        each.is_repeat = each.finding.phase == "step" and is_guess


def _join_step_with_tests(statements: Sequence[_Statement]) -> None:
    """A step whose runner we cannot read gives way to the XML that it wrote. Any other failed step stays."""
    reported = [each.finding for each in _standing(statements, "junit", "cause") if each.finding.category != "unknown"]
    logged = [each for each in statements if each.kind == "log" and each.finding.role == "cause"]
    if not reported or any(each.finding.test for each in logged):
        return
    steps = [each for each in logged if each.finding.phase == "step"]
    quoting = [each for each in steps if any(_quotes(each.finding, failure) for failure in reported)]
    silent = [each for each in steps if _names_nothing(each.finding) or _only_wrote_xml(each.finding)]
    for each in quoting or silent[:1]:
        each.is_repeat = True


def _names_nothing(finding: Finding) -> bool:
    return finding.category == "unknown" or (finding.phase == "step" and clues.passes_on(finding.message))


def _only_wrote_xml(step: Finding) -> bool:
    """A runner that reports to a file prints only what its tests do, so an `error:` line there is no second tool's."""
    is_one_command = not _SEVERAL_COMMANDS.search(step.command.strip())
    return step.category == "error" and step.location is None and is_one_command and ".xml" in step.command


def _quotes(step: Finding, failure: Finding) -> bool:
    quotes = (testids.function(failure.test or ""), failure.message.partition("\n")[0].strip())
    if any(len(quote) >= SHORTEST_QUOTE and quote in step.message for quote in quotes):
        return True
    return len(step.message) >= SHORTEST_QUOTE and step.message in failure.excerpt
