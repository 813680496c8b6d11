"""Failed steps with no test, from Actions and from other CI systems."""

import pytest

from tests.logs import causes, step

CHATTER = "".join(f"[{number}/900] Building object {number}.o\n" for number in range(900))
BLIP = "WARNING: Retrying after connection broken by 'ConnectionResetError(104)'\n"

STEPS = {
    "a host that does not resolve": ("Cloning\nfatal: unable to access 'https://a.example/': Could not resolve host: a.example", "resolve host", "network"),
    "pip blames the package for the network": (BLIP + "ERROR: No matching distribution found for six", "connection broken", "network"),
    "a blip that was survived": (BLIP + "a.c:1:2: error: no rate\nmake: *** [all] Error 1", "no rate", "build"),
    "the first compiler error, far above": ("a.c:1:2: error: first\na.c:2:2: error: second\n" + CHATTER * 4 + "ninja: build stopped", "first", "build"),
    "a docker build": ("#7 0.31 E: Unable to locate package libfoo\n#7 ERROR: process did not complete successfully", "libfoo", "dependency"),
    "a missing command": ("sh: 1: pnpm: not found\nerror: Recipe `format` failed with exit code 127", "pnpm", "dependency"),
    "a full disk": ("tar: write error: No space left on device\ntar: Exiting with failure status", "No space", "resource"),
    "an unknown tool": ("checked 40 pages\nERROR: 2 links are broken\nnpm ERR! code ELIFECYCLE", "2 links", "error"),
    "a file whose name holds an error": ("dist/SyntaxError.js\nerror: bundle too large", "too large", "error"),
    "Gradle's innermost reason": ("* What went wrong:\nExecution failed for task ':a'.\n> Tabs are not allowed\n\n* Try:", "Tabs", "error"),
    "a line that announces its reason": ("fatal: remote error:\n  Repository not found.", "error: Repository not", "error"),
    "a time of day is no line and column": ("2026-01-01 10:11:12 ERROR 403: Forbidden.", "Forbidden", "error"),
    "a logging format is no compiler": ("2026-01-01 10:11:12,345 - ERROR - sync: failed twice", "twice", "error"),
    "words that look like pnpm's mark": ("Error building: the theme is invalid", "Error building", "error"),
    "Maven's advice": ("[ERROR] Banned licence\n" + "x\n" * 30 + "[ERROR] [Help 1] http://a.example/ClassNotFound\n[ERROR]   mvn <goals> -rf :a", "Banned", "error"),
    "nothing but a tool passing it on": ("make: *** [Makefile:2: all] Error 1", "without saying why", "unknown"),
    "nothing at all": ("", "without saying why", "unknown"),
}  # fmt: skip


@pytest.mark.parametrize(("output", "words", "category"), STEPS.values(), ids=STEPS)
def test_a_failed_step_gets_the_line_that_tells_why(output, words, category):
    (cause,) = causes(step(output))
    assert words in cause.message
    assert (cause.phase, cause.category) == ("step", category)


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
    assert [each.category for each in causes(step("working", status=0) + marker)] == [category]


def test_a_container_action_that_fails_with_no_marker():
    text = f"##[group]Run acme/tex@v1\n##[endgroup]\n{WHY}\nPost job cleanup.\n"
    assert not causes(text)
    assert [each.message for each in causes(text, "failure")] == [WHY]
