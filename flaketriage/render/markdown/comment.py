"""The answer of `check` as Markdown, for the author of a red pull request."""

from collections.abc import Iterator, Sequence

from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.runs import Run
from flaketriage.model.verdicts import Blame
from flaketriage.render.grouping import distinct
from flaketriage.render.markdown import markup as md
from flaketriage.render.wording.answers import MOST_IN_FULL, WORST_FIRST, Gist, answer, by_cause, ending
from flaketriage.render.wording.findings import headline, joined
from flaketriage.triage.blame import Blamed, Checked
from flaketriage.words import clipped, counted, listed

MOST_RUNS = 12
LONGEST_NAME = 200
LONGEST_SENTENCE = 500
_ROOM_FOR_FOOTNOTE = 200

_SIGNS: dict[Gist, str] = {
    "yours": "❌",
    "unknown": "❓",
    "inherited": "↪️",
    "unfinished": "⏳",
    "flake": "🔁",
    "skipped": "⏭️",
    "passed": "✅",
}
_SECTIONS: dict[Blame, str] = {
    "yours": "Caused by this change",
    "unknown": "Needs a person",
    "inherited": "Inherited: the base branch was already failing this way",
    "flake": "Flakes: a re-run is likely to pass",
}


def checked_markdown(
    repo: str, results: Sequence[Checked], *, first_line: str = "", commit: str = "", notes: Sequence[str] = ()
) -> str:
    """Return the answer, and then each failure. It fits in a comment, by dropping the least pressing.

    `first_line` is a hidden stamp, and `notes` are plain sentences for the end.
    """
    said = answer(results)
    top = md.paragraphs(first_line, f"### {_SIGNS[said.gist]} {md.prose(said.sentence)}", md.prose(said.besides))
    bottom = md.paragraphs(*map(_sentence, [*notes, *_reruns_stopped(results)]), _footer(repo, commit, results))
    entries = list(_entries([each for result in results for each in result.failures]))
    kept = md.fitting(entries, md.LONGEST_BODY - md.size(top + bottom) - _ROOM_FOR_FOOTNOTE)
    body = "".join(kept).strip()
    if dropped := len(entries) - len(kept):
        body += f"\n\n**{counted(dropped, 'more failure')} did not fit** within GitHub's size limit."
    return md.paragraphs(top, body, bottom) + "\n"


def _entries(failures: Sequence[Blamed]) -> Iterator[str]:
    """One for each cause, with the line ends and the heading that go before it."""
    for blame in WORST_FIRST:
        for number, same in enumerate(by_cause(failures, blame)):
            if number == 0:
                yield f"\n\n#### {_SECTIONS[blame]}\n\n{_in_full(same)}"
            elif number < MOST_IN_FULL:
                yield f"\n\n{_in_full(same)}"
            elif number == MOST_IN_FULL:
                yield f"\n\nAnd:\n\n- {_in_brief(same)}"
            else:
                yield f"\n- {_in_brief(same)}"


def _in_full(same: Sequence[Blamed]) -> str:
    """The evidence is open where the author has to read it, and folded away where they need not."""
    first = same[0]
    title = f"**{_name(headline(first.finding))}**<br>{_where(same, most=3)}"
    evidence = [md.bullets(map(_sentence, first.reasons))]
    if first.finding.excerpt:
        evidence.append(md.fenced(md.shortened(first.finding.excerpt)))
    if first.blame == "flake":
        evidence = ["<details><summary>Why, and what the log said</summary>", *evidence, "</details>"]
    return md.paragraphs(title, *evidence)


def _in_brief(same: Sequence[Blamed]) -> str:
    return f"{_name(headline(same[0].finding))}: {_where(same, most=1)}"


def _where(same: Sequence[Blamed], most: int) -> str:
    tests = listed([_name(test) for test in distinct(each.finding.test for each in same)], most)
    jobs = listed(distinct(md.link(_name(each.job.name), each.job.url) for each in same), most)
    return joined(tests, f"in {jobs}", by=" ")


def _reruns_stopped(results: Sequence[Checked]) -> list[str]:
    """Or the author would wait for a re-run that never comes."""
    reasons = distinct(result.why_not_rerun for result in results)
    return [f"A run that only flakes failed is not re-run automatically, since {reason}." for reason in reasons]


def _footer(repo: str, commit: str, results: Sequence[Checked]) -> str:
    red_first = sorted(results, key=lambda result: result.passed)
    runs = listed([_run(result.run) for result in red_first], MOST_RUNS)
    place = joined(_name(repo), md.code(commit[:SHORT_COMMIT]), by=" at ")
    return f"<sub>{joined(f'flaketriage, on {place}', runs)}</sub>"


def _run(run: Run) -> str:
    name = md.link(_name(run.workflow_name or run.workflow or f"run {run.key}"), run.url)
    return f"{name} {_sentence(ending(run.conclusion))}"


def _name(text: str) -> str:
    return md.code(clipped(text, LONGEST_NAME))


def _sentence(text: str) -> str:
    return md.prose(clipped(text, LONGEST_SENTENCE))
