"""Failed steps with no test, from Actions and from other CI systems."""

import pytest

from benchmarks import fit
from tests.failed_steps import CASES
from tests.logs import causes, step


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_failed_step_gets_the_line_that_tells_why(case):
    (cause,) = causes(case.log)
    assert case.title in cause.message
    assert (cause.phase, cause.category) == ("step", case.category)


def test_an_exception_that_was_being_handled_is_not_the_title():
    frames = "".join(f'  File "/src/a.py", line {number}, in load\n    load()\n' for number in range(40))
    trace = f"Traceback (most recent call last):\n{frames}"
    handling = "During handling of the above exception, another exception occurred:"
    (cause,) = causes(step(f"{trace}KeyError: 'a'\n\n{handling}\n\n{trace}OSError: no rates"))
    assert (cause.error, cause.message) == ("OSError", "no rates")


def test_fitting_learns_to_read_the_cases_that_it_is_given():
    examples = list(fit.own_cases())[:30]
    weights = fit.fit(examples)
    assert sum(fit.is_read_right(each, weights) for each in examples) > sum(
        fit.is_read_right(each, {}) for each in examples
    )


def test_fitting_names_the_clones_that_it_lacks(tmp_path):
    with pytest.raises(SystemExit, match="BugSwarm/bugswarm"):
        list(fit.labelled_logs(tmp_path))


WHY = "lint.rb: fatal: the index is stale"
SYSTEMS = {
    "Travis": f'travis_time:start:1\r\x1b[0K$ ok\nerror: earlier\ntravis_time:start:2\r\x1b[0K$ rake\n10%\r99%\r{WHY}\nThe command "rake" exited with 1.\nDone. Your build exited with 1.',
    "Travis, a long command": f'travis_time:start:1\r$ a\n{WHY}\nThe command "a\n  b\n" exited with 1.\ntravis_time:start:2\r$ b\nerror: later\nThe command "b" exited with 0.\nDone. Your build exited with 1.',
    "Jenkins": f"10:00:01 + rake\n10:00:02 {WHY}\nBuild step 'Execute shell' marked build as failure\nERROR: no reports: they do not exist\nFinished: FAILURE",
    "Jenkins pipeline": f"[Pipeline] sh\n[2026-01-01T10:00:02.123Z] {WHY}\n[Pipeline] End of Pipeline\nERROR: script returned exit code 1\nFinished: FAILURE",
    "GitLab": f"$ rake\n2026-01-01T10:00:02.123456Z 01O {WHY}\nsection_end:1:step_script\r\x1b[0K\nCleaning up project directory\nERROR: Job failed: exit code 1",
    "Azure": f"##[section]Starting: Lint\n{WHY}\n##[error]Bash exited with code '1'.",
    "CircleCI": f"{WHY}\n\nExited with code exit status 1",
    "an action": f"##[group]Run acme/lint@v2\nwith:\n##[endgroup]\n##[error]{WHY}\nPost job cleanup.",
    "a bare terminal": f"checking\n{WHY}\n",
}  # fmt: skip


@pytest.mark.parametrize("text", SYSTEMS.values(), ids=SYSTEMS)
def test_other_systems(text):
    assert [each.message for each in causes(text)] == [WHY]


@pytest.mark.parametrize(
    ("marker", "category"),
    [
        ("##[error]The action 'Test' has timed out after 5 minutes.", "timeout"),
        ("##[error]The runner has received a shutdown signal.", "infra"),
        ("No output has been received in the last 10m0s", "timeout"),
        ("##[error]The operation was canceled.", "unknown"),
    ],
)
def test_a_step_that_was_stopped(marker, category):
    assert [each.category for each in causes(f"working\n{marker}")] == [category]


def test_a_container_action_that_fails_with_no_marker():
    text = f"##[group]Run acme/tex@v1\n##[endgroup]\n{WHY}\nPost job cleanup.\n"
    assert not causes(text)
    assert [each.message for each in causes(text, "failure")] == [WHY]
