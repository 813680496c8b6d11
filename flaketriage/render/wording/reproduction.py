"""What `repro` and `replay` say. They never say more of a fix than "not reproduced"."""

import signal
from collections.abc import Collection, Sequence

from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.conditions import HASH_SEED, RANDOM_SEED, Actor, Delay, Load, Recipe, Reproduction, SearchEnding
from flaketriage.model.findings import Finding
from flaketriage.render.wording.findings import SHORT_ID
from flaketriage.words import clipped, counted, listed

_SIGNALLED = 128

_LATE: dict[Actor, str] = {
    "main": "the main thread reaches {}",
    "thread": "a worker thread reaches {}",
    "task": "the task that waits at {} wakes",
    "child": "a child process reaches {}",
    "exit": "the clean-up at exit reaches {}",
}
_LOADS: dict[Load, str] = {
    "switching": "when Python switches between threads as often as it can",
    "busy": "when it has to share its processor with busy programs",
    "pauses": "when its processes are paused now and then",
}
_SEEDS = {HASH_SEED: "PYTHONHASHSEED", RANDOM_SEED: "the random seed"}
_ENDINGS: dict[SearchEnding, str] = {
    "exhausted": "Every way that it knows was tried.",
    "out of time": "The budget cut the search short: a larger --budget tries more.",
    "interrupted": "The search was interrupted.",
    "fails otherwise": "Every run fails for another reason first, so the search ended early.",
}


def answer(found: Reproduction) -> str:
    """Return the first line: whether it happened, and under what condition."""
    if found.recipe is None:
        return f"Not reproduced in {counted(found.runs, 'run')}."
    if not found.recipe.of:
        return f"Reproduced once, {when(found.recipe)}; no fresh run has confirmed that."
    if not found.recipe.failed:
        return f"Reproduced once, {when(found.recipe)}, and then in none of {counted(found.recipe.of, 'fresh run')}."
    return f"Reproduced: it fails {found.recipe.failed} of {found.recipe.of} {when(found.recipe)}."


def when(recipe: Recipe) -> str:
    """Say in plain words what the condition is."""
    condition, parts = recipe.condition, []
    if condition.delays:
        parts.append(f"when {' and '.join(map(_late, condition.delays))}")
    if condition.load:
        parts.append(_LOADS[condition.load])
    if recipe.earlier_tests:
        parts.append(f"after {listed([_ran(each) for each in recipe.earlier_tests])}")
    if condition.seeds:
        seeds = [f"{_SEEDS.get(name, f'the seed of {name}')} {value}" for name, value in condition.seeds.items()]
        parts.append(f"with {' and '.join(seeds)}")
    if parts:
        return ", ".join(parts)
    if recipe.passes_among_others:
        return "when it runs alone, so it relies on a test that usually runs before it"
    if condition.tests:
        return "in plain runs of the test alone"
    return "in plain runs"


def _late(delay: Delay) -> str:
    site = delay.site
    said = f"{_LATE[site.actor].format(f'{site.path}:{site.line}')} {delay.milliseconds} ms late"
    if delay.last_pass > delay.first_pass:
        return f"{said}, each of the first {delay.last_pass} times"
    if delay.first_pass > 1:
        return f"{said}, on pass {delay.first_pass}"
    return said


def _ran(test: str) -> str:
    if "::" in test:
        return test
    return f"importing {test}"


def caveats(found: Reproduction) -> list[str]:
    """Return what the answer does not show."""
    said = list(found.notes)
    if found.ending in _ENDINGS:
        said.insert(0, _ENDINGS[found.ending])
    if found.recipe and not found.recipe.is_shrunk:
        said.append("The condition was not shrunk, so some of it may have nothing to do with the failure.")
    if found.may_be_a_time_limit:
        said.append("The test has a time limit, which any slow step can pass. This may show only that, and no race.")
    if found.recipe and found.wanted.phase == "exit" and not found.wanted.location:
        said.append("All crashes at exit that leave no stack share one fingerprint, so CI's may have another cause.")
    return said


def next_step(found: Reproduction) -> str:
    """Say what to do with the answer."""
    short_id = found.wanted.fingerprint[:SHORT_ID]
    if found.recipe:
        return f"After a fix, run this search again, and then: flaketriage mark {short_id} fixed"
    if found.ending == "fails otherwise":
        return "Mend that failure first, or narrow the command."
    if found.ending == "interrupted":
        return "A search that was cut short shows nothing about a fix."
    return (
        "That is no proof that it is gone. If the same search reproduced it before your fix, "
        f"let CI confirm it: flaketriage mark {short_id} fixed"
    )


def about_the_choice(wanted: Finding, failures: Sequence[Finding]) -> list[str]:
    """Say which of several failures is looked for."""
    count = len({each.fingerprint for each in failures})
    if count < 2:
        return []
    return [
        f"There are {count} different failures. This looks for {wanted.fingerprint[:SHORT_ID]} ({wanted.title}). "
        "For another, name its test in the command, or store the log and give its id."
    ]


def about_another_commit(head: str, in_ci: Collection[str]) -> str:
    """Say that the checkout is not what CI tested."""
    tested = " or ".join(sorted({each[:SHORT_COMMIT] for each in in_ci}))
    return f"This checkout is at {head[:SHORT_COMMIT]}, and CI failed at {tested}. The search goes on with this one."


def about_changed_files(paths: Sequence[str]) -> str:
    """Say that the checkout changed during the search, which only the tests themselves or a person can have done."""
    return f"The tests wrote into the checkout: {listed(paths)}."


def how_ci_ran_it(wanted: Finding) -> str:
    """Quote CI's command, for the person to read and decide on."""
    if not wanted.command:
        return ""
    return f" CI ran: {clipped(' '.join(wanted.command.split()), 200)}"


def replay_failed(status: int | None, number: int) -> str:
    """Say how a replay ended. Without a shell, nothing else would name a crash."""
    how = f"failed with status {status}"
    if status is None:
        how = "hung, and was ended"
    elif status - _SIGNALLED in set(signal.Signals):
        how = f"died of {signal.Signals(status - _SIGNALLED).name}"
    return f"flaketriage: run {number} {how}."


def replay_passed(times: int, missed: Sequence[Delay], absent: Sequence[str]) -> str:
    """Say that a replay did not fail, and which of its delays and tests never came about."""
    said = f"flaketriage: not reproduced in {counted(times, 'run')}."
    if absent:
        said += f" There is no test {listed(absent)} here, so this shows little."
    if missed:
        places = listed([f"{each.site.path}:{each.site.line}" for each in missed])
        said += f" Nothing was delayed at {places}, so this shows little."
    return f"{said} An edit moves lines, so after a fix run `flaketriage repro` again."
