"""The policy, as a table of small histories. `tests/story.py` explains the letters."""

import pytest

from flaketriage.model.config import Mark
from flaketriage.store import database
from flaketriage.times import DAY, HOUR
from tests.story import READINGS, Story

CALM = "... " * 12
FLAKY = "... X..>. ... ... .X.>-. ... ... ..X ... ... "
QUEUE = {"branch": "gh-readonly-queue/main/pr-5-abc*", "event": "merge_group"}
X = READINGS["X"].findings[0].fingerprint


@pytest.fixture
def story():
    with database.in_memory() as db:
        yield Story(db)


VERDICTS = {
    "re-runs pass in two changes": (lambda s: s.pulls("X..>. ... .X.>-."), "recurring active"),
    "nobody re-runs, but main has it and recovers": (lambda s: s.tell(f"{CALM} X.. ... ... X.. ..."), "recurring active"),
    "nobody re-runs, and three changes lose one leg": (lambda s: s.pulls("X.. ... .X. ... ..X"), "recurring active"),
    "two such changes are too few": (lambda s: s.pulls("X.. ... .X."), "unclear active"),
    "three runs a day": (lambda s: s.tell("... ... X..>. " * 4), "recurring active"),
    "hidden in green jobs by retries": (lambda s: s.tell("R.. g.. g.. R.. ..."), "recurring active"),
    "three in a row at a rate that explains it": (lambda s: s.tell("X.. ... ... " * 6 + "X.. X.. X.."), "recurring active"),
    "a mended streak of a proven flake": (lambda s: s.pulls("X..>.").tell(f"{CALM * 3} X.. X.. X.. ..."), "recurring active"),
    "a long silence": (lambda s: s.tell("X..>. ... " * 5 + CALM * 3), "recurring quiet"),
    "a silence no longer than its pauses": (lambda s: s.tell("X..>. " * 9 + f"{CALM} X..>. {CALM * 2}"), "recurring active"),
    "once, and the re-run passed": (lambda s: s.pulls("X..>."), "one-off active"),
    "once on main, which passed again": (lambda s: s.tell("... X.. ..."), "one-off active"),
    "the network, on every leg": (lambda s: s.pulls("NNN"), "one-off active"),
    "a test that cannot reach its own server": (lambda s: s.pulls("P.."), "unclear active"),
    "once, in a pull request": (lambda s: s.pulls("X.."), "unclear active"),
    "main's newest commit": (lambda s: s.tell("... XXX"), "unclear active"),
    "a bug that was merged red": (lambda s: s.tell(CALM).pulls("X.. ...").tell("X.."), "unclear active"),
    "silent failures are no evidence": (lambda s: s.tell("U..>. ... U..>. ..."), "unclear active"),
    "every leg of a pull request": (lambda s: s.pulls("XXX"), "change active"),
    "one leg, twice": (lambda s: s.pulls("X..>X"), "change active"),
    "one leg, push after push": (lambda s: s.pulls("X..", "own").tell("...").pulls("X..", "own"), "change active"),
    "twenty pull requests fail the linter": (lambda s: s.pulls("L ... " * 20), "change active"),
    "a fork's main is no trunk": (lambda s: s.tell(CALM).pulls("XXX XXX XXX", "main", fork="visitor/shop"), "change active"),
    "a queue run belongs to its pull request": (lambda s: s.pulls("X..", "own", pull=5).tell("...").tell("X..", **QUEUE), "change active"),
    "a dependency fails three changes at once": (lambda s: s.pulls("DDD DDD DDD", gap=HOUR), "unclear active"),
    "an outage": (lambda s: s.pulls("NNN NNN NNN", gap=HOUR), "outage active"),
    "an outage that is over": (lambda s: s.pulls("NNN NNN NNN ...", gap=HOUR), "outage quiet"),
    "a burst does not make a hiccup recur": (lambda s: s.pulls("N..>. N..>. N..>.", gap=HOUR).pulls(f"{CALM} N.."), "one-off active"),
    "bursts on three days do": (lambda s: [s.pulls("...", gap=DAY).pulls("N..>. " * 3, gap=HOUR) for _ in range(3)], "recurring active"),
    "one leg of main, three times": (lambda s: s.tell(f"{CALM} ..X ..X ..X"), "broken active"),
    "every leg of main, twice": (lambda s: s.tell("... XXX XXX"), "broken active"),
    "main, mended": (lambda s: s.tell("... XXX XXX ..."), "broken quiet"),
    "pull requests that pass do not mend main": (lambda s: s.tell("... XXX").pulls("...").tell("XXX").pulls("..."), "broken active"),
    "a failed install does not end a streak": (lambda s: s.tell(f"{CALM} X.. X.. i.. X.."), "broken active"),
    "a flake that has become a certainty": (lambda s: s.tell(f"X..>. {CALM * 2} X.. X.. X.. X.."), "broken active"),
    "a release branch is judged by itself": (lambda s: s.tell("... XXX XXX", "release/1").tell("..."), "broken active"),
    "a trunk that the config names": (lambda s: s.with_config(trunks=("dev*",)).tell("... XXX XXX", "develop"), "broken active"),
    "a branch that it does not": (lambda s: s.tell("... XXX XXX", "develop"), "change active"),
    "scheduled runs on one commit, by day": (lambda s: s.tell("... XXX XXX", gap=DAY, event="schedule", commit="a"), "broken active"),
    "but not within one day": (lambda s: s.tell("... XXX XXX", gap=60, event="schedule", commit="a"), "unclear active"),
    "runs fetched one by one show no breakage": (lambda s: s.one_by_one().tell("XXX XXX XXX"), "unclear active"),
    "an old breakage does not hide a new flake": (lambda s: s.tell(f"... XXX XXX {CALM}").pulls("X.. ... .X. ... ..X"), "recurring active"),
}  # fmt: skip


@pytest.mark.parametrize(("tell", "wanted"), VERDICTS.values(), ids=VERDICTS)
def test_verdicts(story, tell, wanted):
    tell(story)
    cause = story.cause()
    assert f"{cause.verdict} {cause.status}" == wanted, cause.reasons


BLAME = {
    "a known flake": (lambda s: s.tell(FLAKY).pulls("X.."), "flake"),
    "a known flake, on two legs": (lambda s: s.tell(FLAKY).pulls("XX."), "flake"),
    "the network": (lambda s: s.pulls("N.."), "flake"),
    "an outage, on any number of legs": (lambda s: s.pulls("NNN NNN NNN", gap=HOUR), "flake"),
    "the network, on every leg": (lambda s: s.pulls("NNN"), "unknown"),
    "a test that cannot reach its own server": (lambda s: s.pulls("P.."), "unknown"),
    "a known flake, on every leg twice": (lambda s: s.tell(FLAKY).pulls("XXX>XXX"), "unknown"),
    "a known flake, on push after push": (lambda s: s.tell(FLAKY + CALM * 3).pulls("X.. X.. X.. X..", "own"), "unknown"),
    "a known flake, where it never was": (lambda s: s.tell("X..>. ... " * 8).pulls(".X."), "unknown"),
    "flaky only by its own evidence": (lambda s: s.pulls("X..>. ... X..>. ... X..", "own"), "unknown"),
    "flaky only on forks": (lambda s: s.pulls("X..>. ... X..>. ...", fork="visitor/shop").pulls("X.."), "unknown"),
    "a general line that recurs": (lambda s: s.tell(FLAKY.replace("X", "V")).pulls("V.."), "unknown"),
    "no reason in the log": (lambda s: s.pulls("U.."), "unknown"),
    "a new failure beside a flake": (lambda s: s.tell(FLAKY).pulls("Xo."), "flake unknown"),
    "its own bug": (lambda s: s.pulls("XXX"), "yours"),
    "a broken main": (lambda s: s.tell("... XXX XXX").pulls("XXX"), "inherited"),
    "a flake that has broken main": (lambda s: s.tell(f"X..>. {CALM * 2} X.. X.. X.. X..").pulls("X.."), "inherited"),
}  # fmt: skip


@pytest.mark.parametrize(("tell", "wanted"), BLAME.values(), ids=BLAME)
def test_blame(story, tell, wanted):
    checked = tell(story).check()
    assert " ".join(sorted({each.blame for each in checked.failures})) == wanted, checked.failures[0].reasons
    assert checked.may_rerun == (wanted == "flake")


def test_counts(story):
    cause = story.tell("... XX.>X.>.").pulls("X.. X..", "own").tell("--. ...").cause()
    assert (len(cause.executions), len(cause.seen), cause.changes, cause.retry_passes) == (5, 3, 2, 2)
    assert (cause.opportunities, cause.minutes_lost) == (5, 25)


def test_a_breakage_names_its_commits(story):
    assert "last good commit 0000001, first bad commit 0000002" in story.tell("... XXX XXX").cause().reasons[1]


@pytest.mark.parametrize(
    ("runs", "wanted"), [("X..>. " * 6, ["test (a)"]), ("X..>. " * 2, []), ("X..>. .X.>-. ..X>--. " * 3, [])]
)
def test_only_on_needs_more_than_chance(story, runs, wanted):
    assert story.tell(runs).cause().only_on == wanted


def test_a_renamed_job_is_counted_by_its_workflow(story):
    cause = story.tell("X>. . X>.").renamed("unit").tell(". " * 12).cause()
    assert cause.opportunities == 15
    assert any("no longer run" in reason for reason in cause.reasons)


def test_a_retry_is_counted_only_among_logs_that_were_read(story):
    assert story.tell("R.. g.. ... ... R..").cause().opportunities == 3


def test_runs_fetched_one_by_one_give_no_rate_and_say_how_to_get_one(story):
    cause = story.one_by_one().tell("X..>. " * 5 + CALM * 3).cause()
    assert (cause.opportunities, cause.status) == (None, "active")
    assert "flaketriage fetch acme/shop" in cause.reasons[-1]


def test_ranking(story):
    story.pulls("LLL N.. C..>. P..").tell(FLAKY).tell(f"{CALM} ooo ooo")
    ranked = [(each.verdict, each.category) for each in story.causes()]
    assert ranked == [
        ("broken", "error"),
        ("recurring", "error"),
        ("unclear", "network"),
        ("one-off", "crash"),
        ("one-off", "network"),
        ("change", "build"),
    ]


def test_recent_changes_weigh_more_than_old_ones(story):
    story.pulls("o..>. " * 3).pulls("X..>.", gap=30 * DAY).pulls("X..>.")
    assert [each.example.error for each in story.causes()] == ["KeyError", "IndexError"]


@pytest.mark.parametrize(
    ("afterwards", "commit", "status"),
    [
        (lambda s: s.tell(CALM), "", "fixed"),
        (lambda s: s.pulls("X.."), "", "fixed"),
        (lambda s: s.tell("X.."), "", "returned"),
        (lambda s: s.tell("X.. ..."), "0000012", "fixed"),
    ],
)
def test_a_fixed_cause_returns_only_on_a_trunk_that_has_the_fix(story, afterwards, commit, status):
    story.tell(FLAKY).with_config(marks=((X, Mark("fixed", story.now + 1, commit)),))
    assert afterwards(story).cause().status == status


def test_after_a_fix_it_says_what_was_to_be_expected(story):
    story.tell(FLAKY).with_config(marks=((X, Mark("fixed", story.now + 1)),)).tell("... " * 10)
    assert "10 clean runs since; unfixed, about 3.0 would have failed." in story.cause().reasons
