"""What `check` answers. It reassures only when every run has finished and every failure is accounted for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from flaketriage.model.verdicts import Blame
from flaketriage.render.grouping import distinct, grouped
from flaketriage.render.wording.findings import joined
from flaketriage.triage.blame import Blamed, Checked
from flaketriage.words import counted, listed

MOST_IN_FULL = 5  # causes of one blame; the others get a line each
WORST_FIRST: tuple[Blame, ...] = ("yours", "unknown", "inherited", "flake")
Gist = Blame | Literal["unfinished", "skipped", "passed"]

_OPENINGS: dict[Gist, str] = {
    "yours": "Yours",
    "unknown": "A person is needed",
    "inherited": "Inherited",
    "unfinished": "Not finished",
    "flake": "Not your fault",
}
_ENDINGS = {
    "cancelled": "was cancelled",
    "action_required": "waits for approval",
    "startup_failure": "could not start",
    "timed_out": "ran out of time",
    "failure": "failed",
    "success": "passed",
    "skipped": "was skipped",
    "": "has not finished",
}


class Answer(NamedTuple):
    """Whose fault some runs are."""

    gist: Gist
    sentence: str
    besides: str = ""  # a second sentence, on whatever is less pressing

    def __str__(self) -> str:
        return joined(self.sentence, self.besides, by=" ")


class _Clause(NamedTuple):
    gist: Gist
    in_full: str  # when it is the answer
    in_brief: str  # when something else is


def answer(results: Sequence[Checked]) -> Answer:
    """Say whose fault these runs are, starting from the most pressing thing in them."""
    if not results:
        return Answer("unfinished", "Not finished: no run has started on this commit yet.")
    clauses = list(_clauses(results))
    if not clauses:
        return _not_red(results)
    first, *rest = clauses
    sentence = f"{_OPENINGS[first.gist]}: {first.in_full}."
    if not rest:
        return Answer(first.gist, sentence)
    return Answer(first.gist, sentence, f"Also: {', '.join(each.in_brief for each in rest)}.")


def by_cause(failures: Iterable[Blamed], blame: Blame) -> list[list[Blamed]]:
    """Return the failures that have this blame, with those of one cause together and the unexplained last."""
    blamed = sorted((each for each in failures if each.blame == blame), key=_is_unexplained)
    return grouped(blamed, lambda each: each.finding.fingerprint)


def ending(conclusion: str) -> str:
    """Say how a run ended, in words that follow its name."""
    return _ENDINGS.get(conclusion, f"ended as {conclusion}")


def _clauses(results: Sequence[Checked]) -> Iterator[_Clause]:
    """The most pressing first. A flake comes after an unfinished run, which may yet fail for a real reason."""
    failures = [each for result in results for each in result.failures]
    if yours := len(by_cause(failures, "yours")):
        yield _Clause("yours", f"this change caused {counted(yours, 'failure')}", "")
    yield from _doubts(results, failures)
    if inherited := len(by_cause(failures, "inherited")):
        in_full = f"{counted(inherited, 'failure')} came from a branch that was broken before this change"
        yield _Clause("inherited", in_full, counted(inherited, "inherited failure"))
    if unfinished := len([result for result in results if not result.run.conclusion]):
        yield _Clause(
            "unfinished", f"{counted(unfinished, 'run')} may still fail", counted(unfinished, "unfinished run")
        )
    for unread in distinct(result.unread for result in results):
        yield _Clause("unfinished", unread, unread)
    if flakes := by_cause(failures, "flake"):
        sources = " and ".join(distinct(_source(first) for first, *_ in flakes))
        yield _Clause("flake", f"{counted(len(flakes), 'failure')} came from {sources}", counted(len(flakes), "flake"))


def _source(flake: Blamed) -> str:
    if flake.finding.ci_fault:
        return "GitHub's runner or service"
    if flake.finding.remote_host:
        return "another host's trouble"
    if flake.verdict == "outage":
        return "an outage"
    return "a known flake"


def _doubts(results: Sequence[Checked], failures: Sequence[Blamed]) -> Iterator[_Clause]:
    if refused := len({each.job for each in failures if each.blame == "unknown" and _was_refused(each)}):
        count = counted(refused, "job")
        yield _Clause("unknown", f"GitHub refused to start {count}", f"{count} that GitHub refused to start")
    judged = [each for each in failures if not _is_unexplained(each) and not _was_refused(each)]
    if understood := len(by_cause(judged, "unknown")):
        count = counted(understood, "failure")
        yield _Clause("unknown", f"{count} cannot be put down to a known flake", f"{count} to look at")
    if jobs := len({each.job for each in failures if each.blame == "unknown" and _is_unexplained(each)}):
        in_full = f"nothing that could be read says why {counted(jobs, 'job')} did not pass"
        yield _Clause("unknown", in_full, counted(jobs, "unexplained job"))
    silent = [result.run for result in results if result.run.conclusion and not result.passed and not result.failures]
    if endings := distinct(ending(run.conclusion) for run in silent):
        in_full = listed([f"a run {each}" for each in endings])
        yield _Clause(
            "unknown", f"{in_full}, with no failure to judge", listed([f"a run that {each}" for each in endings])
        )


def _was_refused(failure: Blamed) -> bool:
    return failure.finding.ci_fault == "refused"


def _is_unexplained(failure: Blamed) -> bool:
    return failure.finding.category == "unknown"


def _not_red(results: Sequence[Checked]) -> Answer:
    green = [result.run for result in results if result.run.conclusion == "success"]
    if not green:
        return Answer("skipped", "Nothing was tested: no run passed or failed.")
    sentence = "Passed."
    if (attempt := max(run.attempt for run in green)) > 1:
        sentence = f"Passed, on attempt {attempt}."
    if allowed := distinct(name for result in results for name in result.allowed_to_fail):
        sentence = f"{sentence.removesuffix('.')}, with failures that are allowed in {listed(allowed)}."
    if skipped := len(results) - len(green):
        return Answer("passed", sentence, f"{counted(skipped, 'other run')} tested nothing.")
    return Answer("passed", sentence)
