"""What `check` answers. It reassures only when every run has finished and every failure is accounted for."""

from collections.abc import Iterable, Sequence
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


def answer(results: Sequence[Checked]) -> Answer:
    """Say whose fault these runs are, starting from the most pressing thing in them."""
    if not results:
        return Answer("unfinished", "Not finished: no run has started on this commit yet.")
    clauses = _clauses(results)
    if not clauses:
        return _not_red(results)
    (gist, first), *rest = clauses
    sentence = f"{_OPENINGS[gist]}: {first}."
    if not rest:
        return Answer(gist, sentence)
    return Answer(gist, sentence, f"Also, {'; '.join(clause for _, clause in rest)}.")


def by_cause(failures: Iterable[Blamed], blame: Blame) -> list[list[Blamed]]:
    """Return the failures that have this blame, with those of one cause together."""
    return grouped((each for each in failures if each.blame == blame), lambda each: each.finding.fingerprint)


def ending(conclusion: str) -> str:
    """Say how a run ended, in words that follow its name."""
    return _ENDINGS.get(conclusion, f"ended as {conclusion}")


def _clauses(results: Sequence[Checked]) -> list[tuple[Gist, str]]:
    """The most pressing first. A flake comes after an unfinished run, which may yet fail for a real reason."""
    failures = [each for result in results for each in result.failures]
    clauses: list[tuple[Gist, str]] = []
    if yours := by_cause(failures, "yours"):
        clauses.append(("yours", f"this change caused {counted(len(yours), 'failure')}"))
    clauses += [("unknown", doubt) for doubt in _doubts(results, failures)]
    if inherited := by_cause(failures, "inherited"):
        clauses.append(("inherited", f"{counted(len(inherited), 'failure')} came from a branch that was broken before"))
    if unfinished := [result for result in results if not result.run.conclusion]:
        clauses.append(("unfinished", f"{counted(len(unfinished), 'run')} may still fail"))
    if flakes := by_cause(failures, "flake"):
        clauses.append(
            ("flake", f"{counted(len(flakes), 'failure')} came from a known flake, the network or the runner")
        )
    return clauses


def _doubts(results: Sequence[Checked], failures: Sequence[Blamed]) -> list[str]:
    doubts = []
    if understood := by_cause((each for each in failures if each.finding.category != "unknown"), "unknown"):
        doubts.append(f"{counted(len(understood), 'failure')} cannot be put down to a known flake")
    if jobs := {each.job for each in failures if each.blame == "unknown" and each.finding.category == "unknown"}:
        doubts.append(f"nothing that could be read says why {counted(len(jobs), 'job')} did not pass")
    silent = [result.run for result in results if result.run.conclusion and not result.passed and not result.failures]
    if silent:
        endings = listed(distinct(f"a run {ending(run.conclusion)}" for run in silent))
        doubts.append(f"{endings}, with no failure to judge")
    return doubts


def _not_red(results: Sequence[Checked]) -> Answer:
    green = [result.run for result in results if result.run.conclusion == "success"]
    if not green:
        return Answer("skipped", "Nothing was tested: no run passed or failed.")
    sentence = "Passed."
    if (attempt := max(run.attempt for run in green)) > 1:
        sentence = f"Passed, on attempt {attempt}."
    if skipped := len(results) - len(green):
        return Answer("passed", sentence, f"{counted(skipped, 'other run')} tested nothing.")
    return Answer("passed", sentence)
