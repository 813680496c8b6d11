"""What `check` says first, and the comment that a pull request's author reads."""

import pytest
from markdown_it import MarkdownIt

from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job, Run
from flaketriage.render.markdown import markup
from flaketriage.render.markdown.comment import checked_markdown
from flaketriage.render.wording.answers import answer
from flaketriage.triage.blame import Blamed, Checked

HOSTILE = "@octocat fixes #1 <img src=x> [a](https://evil.example) ``` ** </details> |"


def failure(blame, number=0, text="boom", category="error", **facts):
    finding = Finding(
        f"{number:012x}", "cause", f"test_{text}", "KeyError", text, f"E   {text}", "call", category, **facts
    )
    job = Job(str(number), f"job {text}", 1, 0, 60, "failure", url=f"https://ci.example.org/job/{number}")
    return Blamed(job=job, finding=finding, verdict="unclear", blame=blame, reasons=[f"Because of {text}."])


def run(conclusion, *failures, attempt=1, name="CI", **facts):
    return Checked(Run("1", 0, workflow_name=name, conclusion=conclusion, attempt=attempt), failures, **facts)


@pytest.mark.parametrize(
    ("results", "opening"),
    [
        ([], "Not finished: no run has started"),
        ([run("success")], "Passed."),
        ([run("success", attempt=2)], "Passed, on attempt 2."),
        ([run("success"), run("skipped")], "Passed. 1 other run tested nothing."),
        ([run("success", allowed_to_fail=["nightly"])], "Passed, with failures that are allowed in nightly."),
        ([run("failure", failure("flake"), unread="a job was not listed")], "Not finished: a job was not listed. Also: 1 flake."),
        ([run("skipped")], "Nothing was tested"),
        ([run("success"), run("")], "Not finished: 1 run may still fail."),
        ([run("failure", failure("flake"))], "Not your fault: 1 failure came from a known flake."),
        ([run("failure", failure("flake", ci_fault="failed"))], "Not your fault: 1 failure came from GitHub's runner"),
        ([run("failure", failure("unknown", ci_fault="refused"))], "A person is needed: GitHub refused to start 1 job."),
        ([run("failure", failure("flake")), run("")], "Not finished: 1 run may still fail. Also: 1 flake."),
        ([run("failure", failure("yours")), run("")], "Yours: this change caused 1 failure. Also: 1 unfinished run."),
        ([run("failure", failure("flake")), run("cancelled")], "A person is needed: a run was cancelled"),
        ([run("failure", failure("inherited")), run("startup_failure")], "A person is needed: a run could not start"),
        ([run("failure", failure("unknown", category="unknown"))], "A person is needed: nothing that could be read says why"),
    ],
)  # fmt: skip
def test_the_answer_reassures_only_when_all_is_accounted_for(results, opening):
    assert str(answer(results)).startswith(opening)


def test_the_comment_opens_with_the_answer_and_puts_what_needs_a_person_first():
    failures = [
        failure(blame, number, blame) for number, blame in enumerate(("flake", "inherited", "unknown", "yours"))
    ]
    text = checked_markdown("acme/shop", [run("failure", *failures)], commit="abcdef123", notes=["It was re-run."])
    assert "Yours: this change caused 1 failure." in text.splitlines()[0]
    places = [text.index(f"test_{blame}") for blame in ("yours", "unknown", "inherited", "flake")]
    assert places == sorted(places)
    for words in ("(https://ci.example.org/job/3)", "Because of yours.", "E   yours", "abcdef1", "It was re-run."):
        assert words in text


def test_the_comment_says_when_reruns_have_stopped():
    assert "already at attempt 3" in checked_markdown("acme/shop", [run("failure", failure("flake"), attempt=3)])
    assert "automatically" not in checked_markdown("acme/shop", [run("failure", failure("flake"))])


def test_a_flood_fits_in_a_comment_and_says_what_was_dropped():
    failures = [failure("yours", number, "🙂" * 5000) for number in range(600)]
    text = checked_markdown("acme/shop", [run("failure", *failures)])
    assert markup.size(text) <= markup.LONGEST_BODY
    assert "more failures did not fit" in text


def test_hostile_text_stays_inert():
    failures = [failure(blame, number, HOSTILE) for blame in ("yours", "flake") for number in range(7)]
    text = checked_markdown(HOSTILE, [run(HOSTILE, *failures, name=HOSTILE)], commit=HOSTILE, notes=[HOSTILE])
    blocks = MarkdownIt("commonmark").parse(text)
    tokens = [token for block in blocks for token in block.children or [block]]
    live = "".join(token.content for token in tokens if token.type in ("text", "html_inline", "html_block"))
    markup_only = "".join(token.content for token in tokens if token.type.startswith("html"))
    assert "@octocat" not in live
    assert "#1" not in live
    assert "<img" not in markup_only
    assert markup_only.count("<details>") == markup_only.count("</details>")
    assert all("ci.example.org" in token.attrs["href"] for token in tokens if token.type == "link_open")
