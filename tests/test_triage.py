"""The policy, as a table of small histories. `tests/story.py` explains the letters."""

import pytest

from flaketriage.model.config import Mark
from flaketriage.model.verdicts import Tier
from flaketriage.store import database
from flaketriage.times import DAY, HOUR
from flaketriage.triage.causes import together
from flaketriage.triage.quarantine import quarantines
from tests.story import CALM, FLAKY, READINGS, Story

QUEUE = {"branch": "gh-readonly-queue/main/pr-5-abc*", "event": "merge_group", "pull": 5}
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
    "a silence in which no test ran": (lambda s: s.tell("X..>. ... " * 5 + "iii " * 36), "recurring active"),
    "a silence whose failures are unread": (lambda s: s.tell("X..>. ... " * 5 + "?.. ... " * 30), "recurring active"),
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
    "nor an old flake's record a new sighting": (lambda s: s.tell(f"X.. ... .X. {CALM} XXX XXX {CALM}").pulls("X.."), "recurring active"),
    "an old breakage of the linter, and a new mistake": (lambda s: s.tell(f"... L L {CALM}").pulls("L"), "change active"),
    "a trunk that is never green: a flake": (lambda s: s.tell("ooo Boo ooo ooo oBo ooo"), "recurring active"),
    "a trunk that is never green: a breakage": (lambda s: s.tell("ooo BBB BBB"), "broken active"),
    "a trunk that is never green: its mend": (lambda s: s.tell("ooo BBB BBB ooo"), "broken quiet"),
    "a failed install is no mend": (lambda s: s.tell("... XXX XXX iii"), "broken active"),
    "nor is a job that was not read": (lambda s: s.tell("... XXX XXX ???"), "broken active"),
    "nor failed tests, for a step that follows them": (lambda s: s.tell("... ZZZ ZZZ ooo"), "broken active"),
    "a job that passes on a re-run is": (lambda s: s.tell("... XXX XXX iii>..."), "broken quiet"),
    "a breakage that is back the day after its mend": (lambda s: s.tell("... XXX XXX ... XXX"), "broken active"),
    "and is mended again": (lambda s: s.tell("... XXX XXX ... XXX ..."), "broken quiet"),
    "a breakage that passes now and then by luck": (lambda s: s.tell(f"{CALM} X X X . X X . . X X X ."), "broken active"),
    "until it passes for longer": (lambda s: s.tell(f"{CALM} X X X . X X . . X X X . . ."), "broken quiet"),
    "a flake that began with bad luck": (lambda s: s.tell(f"{CALM} X X X . . . . X . . . X .", gap=DAY), "recurring active"),
    "a big matrix in which some leg always flakes": (lambda s: s.tell("X.. .X. ..X X.. .X."), "recurring active"),
    "a bug that is mended on one leg only": (lambda s: s.tell(f"{CALM} XX. X.."), "unclear active"),
    "twice in a row on one leg, and gone": (lambda s: s.tell(f"{CALM} X.. X.. ..."), "one-off active"),
    "every leg of main once, and gone": (lambda s: s.tell("... XXX ..."), "unclear active"),
    "the same twice": (lambda s: s.tell("... XXX ... XXX ..."), "recurring active"),
    "and then twice in a row, as usual": (lambda s: s.tell("XXX ... " * 3 + "XXX XXX"), "recurring active"),
    "the linter, however often it came and went": (lambda s: s.tell("... L ... L ... L ..."), "change active"),
    "a flake that fails every leg of two commits": (lambda s: s.tell(f"{FLAKY} XXX XXX"), "broken active"),
    "the same within hours is no outage": (lambda s: s.tell(FLAKY).tell("X..>. XXX XXX", gap=HOUR), "broken active"),
    "fail-fast stops another leg first each time": (lambda s: s.tell(f"{CALM} Xcc cXc ccX"), "broken active"),
    "an outage on main": (lambda s: s.tell("...").tell("NNN NNN NNN", gap=HOUR), "outage active"),
    "an outage of a little over six hours": (lambda s: s.pulls("NNN " * 8, gap=HOUR), "outage active"),
    "a wrong host on main, all day": (lambda s: s.tell("...").tell("NNN " * 18, gap=HOUR), "broken active"),
    "a nightly job, between pushes that skip it": (lambda s: [s.tell("-..").tell("...", opened=False).tell(each, gap=DAY, event="schedule") for each in ["..."] * 9 + ["X.."] * 3], "broken active"),
    "a broken job that was removed": (lambda s: s.tell(f"{CALM} X.. X.. X..").tell("-.. " * 10), "broken quiet"),
    "a workflow that could not start, mended": (lambda s: s.tell("-.. W W -.."), "broken quiet"),
    "a bill that is not paid, push after push": (lambda s: s.pulls("GGG GGG", "own"), "unclear active"),
}  # fmt: skip


@pytest.mark.parametrize(("tell", "wanted"), VERDICTS.values(), ids=VERDICTS)
def test_verdicts(story, tell, wanted):
    tell(story)
    cause = story.cause()
    assert f"{cause.verdict} {cause.status}" == wanted, cause.reasons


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
    assert "10 clean runs with the fix so far; without it, about 3.0 would have failed." in story.cause().reasons


def test_a_breakage_without_a_new_commit_says_so(story):
    story.tell("... XXX XXX", gap=DAY, event="schedule", commit="abcdef0")
    assert "The code did not change" in story.cause().reasons[1]
    assert story.cause().onset.compare_url is None


def test_after_a_fix_it_counts_the_clean_runs_that_would_settle_it(story):
    story.tell(FLAKY).with_config(marks=((X, Mark("fixed", story.now + 1)),))
    story.tell("iii iii").tell("... ...", "old-branch").tell("... ...", "release/1")
    assert "30 more clean runs would show that the fix holds." in story.cause().reasons
    story.tell("... ooo").pulls("...")
    assert "27 more clean runs would show that the fix holds." in story.cause().reasons


def test_a_rate_ends_with_the_fix_or_the_mend(story):
    story.tell(CALM * 5 + "X..>. ... " * 7).with_config(marks=((X, Mark("fixed", story.now + 1)),))
    cause = story.tell(CALM * 9).cause()
    assert (cause.rate.hit, cause.rate.of, cause.onset.first_commit) == (7, 14, "0000061")
    assert "108 clean runs with the fix so far; without it, about 54.0 would have failed." in cause.reasons


def test_a_second_breakage_is_counted_by_itself(story):
    cause = story.tell(f"... XXX XXX {CALM} XXX XXX XXX {CALM}").cause()
    assert (cause.rate.hit, cause.rate.of, cause.onset.is_return) == (3, 3, True)


def test_a_breakage_begins_after_its_last_good_commit(story):
    cause = story.tell("... ... XXX XXX").cause()
    assert cause.onset.compare_url == "https://github.com/acme/shop/compare/0000002...0000003"
    assert cause.rate.share == 1


def test_a_new_flake_may_have_been_hidden_for_some_commits(story):
    cause = story.tell(CALM * 5 + "X..>. ... ... ... " * 6).cause()
    assert cause.onset.first_commit == "0000061"
    assert 45 <= int(cause.onset.clean_commit) <= 50  # one in four stays hidden for 11 runs, one time in twenty
    assert (cause.rate.hit, cause.rate.of, cause.opportunities) == (6, 24, 84)


@pytest.mark.parametrize(
    "tell",
    [
        lambda s: s.tell("X..>. ... ... ... " * 6),
        lambda s: s.tell(CALM * 5).pulls("X..>. ... " * 6),
        lambda s: s.tell("... ... ... ?.. " * 15 + "X..>. ... ... ... " * 6),
        lambda s: s.tell("... " + "iii " * 60 + "X..>. ... ... ... " * 6),
        lambda s: s.tell("XXX XXX"),
    ],
    ids=[
        "it was always there",
        "no trunk showed it",
        "the earlier failures are unread",
        "no test ran",
        "no pass before",
    ],
)
def test_no_onset_is_invented(story, tell):
    assert tell(story).cause().onset is None


def test_many_causes_of_the_same_jobs_are_one_row(story):
    story.tell(f"{FLAKY} fff fff").pulls("LC")
    assert [len(row) for row in together(story.causes())] == [5, 1, 1, 1]


def quarantined(story, days, key=X):
    mark = Mark("quarantined", story.now + 1, expires=story.now + days * DAY, fingerprint_version=1)
    return story.with_config(marks=((key, mark),))


def test_a_quarantined_cause_ranks_with_flakes_until_its_time_is_up(story):
    cause = quarantined(story.tell(FLAKY), days=1).cause()
    assert (cause.status, cause.tier) == ("quarantined", Tier.RECURRING)
    cause = story.tell("... " * 4).cause()
    assert cause.status == "active"
    assert any("quarantine ended" in reason for reason in cause.reasons)


@pytest.mark.parametrize(
    ("since", "releasable"), [("... ", False), ("iii ", False), ("g.. ", True), ("g.. g.. R.. ", False)]
)
def test_only_logs_that_were_read_release_a_quarantine(story, since, releasable):
    quarantined(story.tell("X..>. ... " * 5), days=90).tell(since * 20)
    (found,) = quarantines(story.triage(), fingerprint_version=1)
    assert (found.releasable, found.expired, found.outdated) == (releasable, False, False)


@pytest.mark.parametrize(("version", "outdated"), [(1, False), (2, True)])
def test_a_quarantine_is_listed_though_its_cause_is_not_stored(story, version, outdated):
    (found,) = quarantines(quarantined(story.tell(CALM), days=9).triage(), version)
    assert (found.id, found.cause, found.outdated) == (X, None, outdated)
