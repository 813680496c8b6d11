"""Whose fault a red run is, as tables of small histories. `tests/story.py` explains the letters."""

import random

import pytest

from flaketriage.model.config import Mark, Rule
from flaketriage.store import database
from flaketriage.times import DAY, HOUR
from flaketriage.triage import values
from tests.story import CALM, FLAKY, KEY_ERROR, RARE, Story

TAX = "Round the tax"


@pytest.fixture
def story():
    with database.in_memory() as db:
        yield Story(db)


def marked(story, status):
    return story.with_config(marks=((KEY_ERROR.fingerprint, Mark(status, story.now)),))


def merged_red(story, merge=f"{TAX} (#7)"):
    """A pull request fails one leg, is merged all the same, fails main, and is taken back."""
    story.tell(CALM).pulls("X..", "tax", title=TAX).tell("...").tell("X..", title=merge)
    return story.tell("...", title=f'Revert "{TAX}"')


def race_merged(story):
    """A change brings a race, which others meet until it is taken back."""
    story.tell(CALM).tell("...", title=f"{TAX} (#7)").tell(FLAKY)
    return story.tell("...", title=f'Revert "{TAX} (#7)"')


FLAKES = {
    "a known flake": lambda s: s.tell(FLAKY).pulls("X.."),
    "on two legs": lambda s: s.tell(FLAKY).pulls("XX."),
    "on the only leg": lambda s: s.tell("X>. . . X . .").pulls("X"),
    "with the other legs cancelled": lambda s: s.tell(FLAKY).pulls("Xcc"),
    "again on a re-run, at a high rate": lambda s: s.tell(FLAKY).pulls("X..>X"),
    "again, some pushes after it passed": lambda s: s.tell(RARE).pulls("X..>. ... ... X..", "own"),
    "on every leg, as it usually is": lambda s: s.tell("XXX>... ... ... " * 3).pulls("XXX"),
    "on main": lambda s: s.tell(FLAKY).tell("X.."),
    "in a scheduled run of a commit that never changes": lambda s: s.tell(f"{FLAKY} X..", gap=DAY, event="schedule", commit="a"),
    "on a trunk that is never green": lambda s: s.tell("ooo Boo ooo ooo oBo ooo").pulls("X.."),
    "with its usual value": lambda s: s.tell(FLAKY.replace("X", "7")).pulls("7.."),
    "with a value that always varies": lambda s: s.tell("1..>. ... .2. ... ..3 ...").pulls("4.."),
    "a script's line that re-runs get past": lambda s: s.tell(FLAKY.replace("X", "S")).pulls("S.."),
    "muted": lambda s: marked(s.tell(FLAKY), "muted").pulls("X.."),
    "seen in forks, and on main": lambda s: s.pulls("X..>. ...", fork="visitor/shop").tell("X.. ...").pulls("X.."),
    "a host that another leg reached": lambda s: s.pulls("N.."),
    "or a leg that was cancelled later": lambda s: s.pulls("Nc"),
    "a host that a test reached in another leg": lambda s: s.pulls("H.."),
    "or in the same shard elsewhere": lambda s: s.renamed("e2e (linux, 1/2)", "e2e (macos, 1/2)").pulls("H."),
    "a lost runner": lambda s: s.pulls("K"),
    "an outage, on any number of legs": lambda s: s.pulls("NNN NNN NNN NNN>NNN", gap=HOUR),
    "an outage of a host that failed once before": lambda s: s.pulls(f"N.. {CALM}").pulls("NNN " * 4, gap=HOUR),
}  # fmt: skip


@pytest.mark.parametrize("tell", FLAKES.values(), ids=FLAKES)
def test_a_flake_is_recognised(story, tell):
    checked = tell(story).check()
    assert checked.only_flakes, [each.reasons for each in checked.failures]


# Each with words from the reason, so that it is refused for the right one.
LOOKALIKES = {
    "a test that cannot reach its own server": (lambda s: s.pulls("P.."), "not been seen"),
    "a runner's words, printed by a program": (lambda s: s.pulls("I.."), "not been seen"),
    "or put in its mouth by a rule": (lambda s: s.with_config(rules=(Rule("KeyError", category="infra"),)).pulls("X.."), "not been seen"),
    "a mistyped host on every leg": (lambda s: s.pulls("NNN"), "is that name right"),
    "on the only leg": (lambda s: s.pulls("N"), "is that name right"),
    "where no leg got that far": (lambda s: s.pulls("Ni"), "is that name right"),
    "in a test that the other shards do not run": (lambda s: s.renamed("e2e (1)", "e2e (2)").pulls("H."), "is that name right"),
    "on one leg, and again on a re-run": (lambda s: s.pulls("N..>N"), "2 times in a row"),
    "a change that kills every runner": (lambda s: s.pulls("KKK"), "none in which it can appear passed"),
    "or most of them": (lambda s: s.pulls("KK."), "A flake seldom"),
    "an unpaid bill": (lambda s: s.pulls("G G G G", gap=HOUR), "refused to start"),
    "an outage that is too small without it": (lambda s: s.pulls("NNN NNN NNN", gap=HOUR), "is that name right"),
    "an outage of last week": (lambda s: s.pulls("NNN NNN NNN", gap=HOUR).pulls("NNN", gap=7 * DAY), "not at this time"),
    "an outage that has just ended": (lambda s: s.pulls("NNN NNN NNN ... NNN", gap=HOUR), "A flake seldom"),
    "an outage that only forks saw": (lambda s: s.pulls("NNN NNN NNN", gap=HOUR, fork="visitor/shop").pulls("NNN", gap=HOUR), "only from forks"),
    "a flake's burst": (lambda s: s.tell(FLAKY).pulls("X..>. XXX XXX XXX", gap=HOUR), "A flake seldom"),
    "a flake on every leg": (lambda s: s.tell(FLAKY).pulls("XXX"), "A flake seldom"),
    "on every leg that was not cancelled": (lambda s: s.tell(FLAKY).pulls("XXc"), "A flake seldom"),
    "on most legs": (lambda s: s.tell(f"{'.... ' * 12} X...>. .X.. .... ..X. .... ...X {'.... ' * 12}").pulls("XXX."), "3 jobs of this run"),
    "on a re-run too": (lambda s: s.tell(RARE).pulls("X..>X"), "2 times in a row"),
    "on the next push too": (lambda s: s.tell(RARE).pulls("X.. X..", "own"), "2 times in a row"),
    "on main's next commit too": (lambda s: s.tell(RARE).tell("X.. X.."), "2 times in a row"),
    "on another leg of each push": (lambda s: s.tell(RARE).pulls("Xcc cXc ccX", "own"), "3 of this change's 3 runs"),
    "where it never was": (lambda s: s.tell("X..>. ... " * 8).pulls(".X."), "known only on"),
    "in far more tests": (lambda s: s.tell(FLAKY).pulls("M.."), "20 tests in one job"),
    "with a new value": (lambda s: s.tell(FLAKY.replace("X", "7")).pulls("0.."), "never shown before"),
    "with a new value, where two are usual": (lambda s: s.tell("7..>. ... .6. ... " * 2).pulls("0.."), "never shown before"),
    "with a log that is gone": (lambda s: s.tell(FLAKY).pulls("E.."), "log could not be read"),
    "that retries had always got past": (lambda s: s.tell("R.. g.. R.. g..").pulls("X.."), "Here it did not"),
    "after it had gone quiet": (lambda s: s.tell("X..>. ... " * 5 + CALM * 3).pulls("X.."), "bring it back"),
    "long after runs that were fetched one by one": (lambda s: s.one_by_one().tell(FLAKY).pulls("X..", gap=60 * DAY), "may have been fixed"),
    "after it was marked fixed": (lambda s: marked(s.tell(FLAKY), "fixed").pulls("X.."), "marked fixed"),
    "flaky only by its own evidence": (lambda s: s.pulls("X..>. ... X..>. ... X..", "own"), "not been seen"),
    "flaky only in forks": (lambda s: s.pulls("X..>. ... X..>. ...", fork="visitor/shop").pulls("X.. ... X.."), "only from forks"),
    "a general line that recurs": (lambda s: s.tell(FLAKY.replace("X", "V")).pulls("V.."), "general line"),
    "a linter that once passed on a re-run": (lambda s: s.pulls("L>. . L . L . L"), "only 1 of its 3"),
    "a mistake that main has made twice, on every leg": (lambda s: s.tell("... XXX ... XXX ...").pulls("XXX"), "A flake seldom"),
    "a mistake that others kept making": (lambda s: s.tell(". X .").pulls("X X", "theirs").tell(".").pulls("X"), "as a mistake does"),
    "another's bug that was merged red": (lambda s: merged_red(s).pulls("X.."), "too little shows"),
    "a race that is landed again": (lambda s: race_merged(s).pulls("X..", title=f"Reland {TAX}"), "while this same change was merged"),
    "no reason in the log": (lambda s: s.pulls("U.."), "gives no reason"),
    "a log that was not read": (lambda s: s.pulls("?.."), "Nothing says why"),
}  # fmt: skip


@pytest.mark.parametrize(("tell", "reason"), LOOKALIKES.values(), ids=LOOKALIKES)
def test_a_lookalike_goes_to_a_person(story, tell, reason):
    checked = tell(story).check()
    assert not checked.only_flakes
    assert checked.failures[0].blame == "unknown"
    assert reason in " ".join(checked.failures[0].reasons)


MERGES = [f"{TAX} (#7)", f"Merge pull request #7 from acme/tax\n\n{TAX}", "Merge pull request #7 from acme/tax", TAX]
AGAIN = [f'Reapply "{TAX}"', f'Revert "Revert "{TAX}""', f"[reland] {TAX.lower()}", f"{TAX}, take 2", TAX]


@pytest.mark.parametrize(
    ("merge", "again", "is_same"),
    [
        *((merge, again, True) for merge in MERGES for again in AGAIN),
        (MERGES[0], "Second try of #7", True),
        (MERGES[0], "Second try of #70", False),
        (MERGES[0], "Round the taxes", False),
    ],
)
def test_a_change_that_is_landed_again_is_not_its_own_evidence(story, merge, again, is_same):
    merged_red(story, merge).pulls(".X.>-.").pulls("..X", title=again)
    said = story.check().failures[0].reasons[0]
    assert said.startswith("Without this change, too little shows") == is_same, said


DURATIONS = ["0.53 < 0.5", "0.71 < 0.5", "0.9 < 0.5"]


@pytest.mark.parametrize(
    ("now", "earlier", "unlike"),
    [
        ("2.4 < 0.5", DURATIONS, False),
        ("612.4 < 0.5", DURATIONS, True),
        ("0.6 < 0.1", DURATIONS, True),
        ("None < 0.5", DURATIONS, True),
        ("0 == 8", ["7 == 8", "6 == 8", "5 == 8"], True),
        ("4 == 8", ["7 == 8", "6 == 8", "5 == 8"], False),
        ("6 == 8", ["7 == 8"], True),
        ("'c' == 'z'", ["'a' == 'z'", "'b' == 'z'"], False),
        ("", ["7 == 8", "7 == 8"], False),
    ],
)
def test_values_are_compared_in_whatever_respect_was_steady(now, earlier, unlike):
    assert values.are_unlike(now, earlier) == unlike


BLAME = {
    "a new failure beside a flake": (lambda s: s.tell(FLAKY).pulls("Xo."), "flake unknown"),
    "a failure that the re-run left out": (lambda s: s.tell(FLAKY).pulls("io.>X"), "flake unknown"),
    "or that it cancelled": (lambda s: s.tell(FLAKY).pulls("io.>Xc"), "flake unknown"),
    "a job that awaits approval, beside a flake": (lambda s: s.tell(FLAKY).pulls("X.a"), "flake unknown"),
    "its own bug": (lambda s: s.pulls("XXX"), "yours"),
    "a workflow that it broke": (lambda s: s.tell("-..").pulls("W"), "yours"),
    "a bill, push after push": (lambda s: s.pulls("GGG GGG", "own"), "unknown"),
    "a broken main": (lambda s: s.tell("... XXX XXX").pulls("XXX"), "inherited"),
    "a flake that has broken main": (lambda s: s.tell(f"X..>. {CALM * 2} X.. X.. X.. X..").pulls("X.."), "inherited"),
    "a flake that fails every leg of main": (lambda s: s.tell(f"{FLAKY} XXX XXX").pulls("X.."), "inherited"),
    "a backport to a broken release branch": (lambda s: s.tell("... XXX XXX", "release/1").pulls("XXX", base="release/1"), "inherited"),
    "main, while a release branch is broken": (lambda s: s.tell("... XXX XXX", "release/1").pulls("XXX"), "unknown"),
}  # fmt: skip


@pytest.mark.parametrize(("tell", "wanted"), BLAME.values(), ids=BLAME)
def test_blame(story, tell, wanted):
    checked = tell(story).check()
    assert " ".join(sorted({each.blame for each in checked.failures})) == wanted, checked.failures[0].reasons
    assert not checked.only_flakes


def test_the_commit_that_broke_a_trunk_did_not_inherit_it(story):
    story.tell("... XXX XXX")
    assert [story.check(run).failures[0].blame for run in (1, 2)] == ["yours", "inherited"]


def test_a_run_that_a_newer_push_replaced_is_not_rerun(story):
    checked = story.tell(FLAKY).pulls("X.. ...", "own").check(-2)
    assert (checked.only_flakes, checked.why_not_rerun) == (True, "a newer push has replaced it")


def random_run(rng, letters):
    legs = "".join(rng.choice(letters) if rng.random() < 0.2 else "." for _ in range(4))
    if legs != "...." and rng.random() < 0.5:
        return legs + ">" + "".join("-" if leg in ".c" else "." for leg in legs)
    return legs


def excused(runs, position):
    """Return the failures that are called flakes in the run at that position, and whether that is all of them."""
    with database.in_memory() as db:
        story = Story(db)
        for legs, branch, gap in runs:
            story.tell(legs, branch, gap, event="push" if branch == "main" else "pull_request")
        checked = story.check(position)
    blames = {(each.job.name, each.finding.fingerprint): each.blame for each in checked.failures}
    return blames, checked.only_flakes


@pytest.mark.parametrize("seed", range(20))
def test_one_more_failure_never_makes_check_more_lenient(seed):
    rng = random.Random(seed)
    branches = ["main", "main", "topic-*", "own"]
    runs = [(random_run(rng, "XXXo7Nc"), rng.choice(branches), rng.choice([HOUR, DAY])) for _ in range(14)]
    position = rng.choice([len(runs) - 1, rng.randrange(len(runs))])
    legs = [rng.choice("XXN7K"), *(rng.choice("X...") for _ in range(3)), "-"]
    _, branch, gap = runs[position]
    runs[position] = ("".join(legs), branch, gap)
    before, all_before = excused(runs, position)
    for leg in [index for index, letter in enumerate(legs) if letter in ".-"]:
        # A further job that passes a step is evidence, whatever it fails later.
        added = rng.choice("XoN0K?") if legs[leg] == "." else rng.choice("iNK?")
        runs[position] = ("".join([*legs[:leg], added, *legs[leg + 1 :]]), branch, gap)
        after, all_after = excused(runs, position)
        assert all_before or not all_after
        assert all(before[failure] == "flake" for failure in before if after[failure] == "flake")
