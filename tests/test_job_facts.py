"""What a log shows of its job: that it only sums up others, and its seeds."""

import pytest

from tests.logs import output_of, raising, read, step

TESTS = output_of(raising("KeyError: 'price'"))
NEEDS = '{\n  "test": {\n    "result": "failure",\n    "outputs": {}\n  }\n}'


def action(name, settings, output=""):
    return f"##[group]Run {name}\nwith:\n  {settings}\n##[endgroup]\n{output}"


def script(command, env="", output=""):
    return step(output, command).replace("##[endgroup]", f"env:\n  {env}\n##[endgroup]")


SUMMARIES = [
    step("", "exit 1"),
    step("", "false"),
    step("One or more jobs failed", 'echo "One or more jobs failed" && exit 1'),
    step("", 'echo "::error::Some required checks did not pass"\nexit 1'),
    step("", "echo Tests failed; exit 1"),
    step("", 'test "failure" = "success"'),
    step(
        "",
        '# the gate\nif [[ "failure" != "success" || "success" != "success" ]]; then\n  echo "No good"\n  exit 1\nfi',
    ),
    step(
        "",
        'for result in success cancelled; do\n  case "$result" in\n    success|skipped) ;;\n    *) exit 1 ;;\n  esac\ndone',
    ),
    step("false", f"jq --exit-status 'all(.result == \"success\")' <<< '{NEEDS}'"),
    step("", 'if true; then\n  echo "A needed job was cancelled"\n  exit 1\nfi'),
    script('echo "$NEEDS" | jq -e \'all(.[]; .result == "success")\'', f"NEEDS: {NEEDS}"),
    script('[ "$RESULT" = success ]', "RESULT: failure"),
    script('python -c \'import os, sys; sys.exit("failure" in os.environ["NEEDS"])\'', f"NEEDS: {NEEDS}"),
    action("actions/checkout@v7", "fetch-depth: 1") + step("", "echo done", status=0) + step("", "exit 1"),
    action("re-actors/alls-green@release/v1", f"jobs: {NEEDS}")
    + step("❌ test failed", "python -m normalize_needed_jobs_status"),
    action(
        "actions/github-script@v8", "script: core.setFailed('Upstream jobs failed')", "##[error]Upstream jobs failed\n"
    ),
    step("", "exit 1") + action("acme/notify@v1", "channel: ci"),
]
OWN_REASONS = [
    step("ERROR: dependency pad has a forbidden licence", "./ci/licences.sh"),
    step("", "./ci/all-jobs-failed.sh"),
    step("", 'echo "Please add a changelog entry" && exit 1'),
    step("", 'echo "Licence check failed: GPL"; exit 1'),
    step("", 'if [ -z "" ]; then echo "The title is empty"; exit 1; fi'),
    step("", "test -f dist/app.whl"),
    step("", 'test "1.2" = "1.3"'),
    step("", 'grep -q "success" build/status.txt'),
    step("", 'test "$(./deploy --status)" = "success" || echo failure'),
    step("", "./scan > found", status=0) + step("", "exit 1"),
    step("", "exit 1") + step("error: no tag", "git describe"),
    action(
        "actions/github-script@v8",
        "script: if (!context.payload.pull_request.body) core.setFailed('CI check failed')",
        "##[error]x\n",
    ),
    action("acme/labels@v1", "needs: failure", "##[error]Add a label\n"),
    "One or more jobs failed\n##[error]Process completed with exit code 1.\n",
    step("", "exit 0", status=0),
]


@pytest.mark.parametrize("log", SUMMARIES)
def test_a_job_only_sums_up_others(log):
    assert read(log + "Post job cleanup.\n").only_summarises


@pytest.mark.parametrize("log", OWN_REASONS)
def test_a_job_with_a_reason_of_its_own_is_no_summary(log):
    assert not read(log + "Post job cleanup.\n").only_summarises


@pytest.mark.parametrize(
    ("line", "seeds"),
    [
        ("Using --randomly-seed=1234", {"pytest-randomly": "1234"}),
        ("Using --random-order-seed=77", {"pytest-random-order": "77"}),
        ("You can add @seed(9081) to this test or run pytest with --hypothesis-seed=9081", {"hypothesis": "9081"}),
        ("py312 run-test-pre: PYTHONHASHSEED='4021'", {"PYTHONHASHSEED": "4021"}),
        ("-test.shuffle 1712345678901234567", {"go-shuffle": "1712345678901234567"}),
        ("Randomized with seed 5541", {"rspec": "5541"}),
        ("Run options: --seed 31", {"minitest": "31"}),
        ("Seed:        -1839", {"jest": "-1839"}),
        ('Running tests with seed "1712"', {"vitest": "1712"}),
        ("Note: Randomizing tests' orders with a seed of 412 .", {"gtest": "412"}),
        ("seeding 12 rows; SEED_FILE=3; SEED=1.5", {}),
    ],
)
def test_seeds_are_read_from_the_output(line, seeds):
    assert read(step(f"{line}\n{TESTS}")).seeds == seeds


def test_the_seeds_are_those_of_the_run_that_failed():
    earlier = step("Seed: 1\n", "jest", status=0)
    output = f"Using --randomly-seed=2\nUsing --randomly-seed=3\n{TESTS}Using --randomly-seed=4"
    assert read(earlier + script("pytest", "PYTHONHASHSEED: 9", output)).seeds == {
        "PYTHONHASHSEED": "9",
        "pytest-randomly": "3",
    }
