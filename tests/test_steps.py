"""Red stays red: how steps end, what CI's word outranks, and each failure's role."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.extract.log import annotations, evidence, scan
from flaketriage.model.runs import Step
from tests.logs import SEGFAULT, ZOMBIE, causes, findings, output_of, raising, read, stamped, step

LOCKED = raising("sqlite3.OperationalError: database is locked")
TESTS = output_of(LOCKED)
PASSED = "==== 3 passed in 0.10s ====\n"
TRACEBACK = "Traceback (most recent call last):\n  File \"tool.py\", line 3, in main\n    run()\nKeyError: 'x'"
MYPY = 'shop/cart.py:12: error: Incompatible return value type (got "str", expected "int")  [return-value]\n'
SET_UP = "Current runner version: '2.330.0'\n"
POST = "Post job cleanup.\nCleaning up orphan processes\n"
CACHE = "Post job cleanup.\nCache hit occurred on the primary key k, not saving cache.\n"


def action(name, output="", settings=""):
    return f"##[group]Run {name}\nwith:\n{settings or '  path: .'}\n##[endgroup]\n{output}"


def messages(text, conclusion=""):
    return [each.message for each in causes(text, conclusion)]


def roles(text):
    return [(each.role, each.error) for each in findings(text) if each.role != "noise"]


GREEN = {
    "a traceback that was survived": step(TRACEBACK, status=0) + POST,
    "a problem matcher's mark": step("##[error]src/a.ts(1,2): error TS1: tolerated", status=0) + POST,
    "a server that was stopped": step("x.sh: line 4:  77 Terminated  server\nok", status=0) + POST,
    "the echo of a script": step("fine", "echo 'error: this is only the script'", status=0) + POST,
    "a test that timed out in words": step("##[error]the request has timed out", status=0) + POST,
    "another system's words": step(
        "Exited with code 3\nError: Process completed with exit code 1.\nFinished: FAILURE", status=0
    )
    + POST,
    "a bare tally": f"{TRACEBACK}\n{PASSED}",
    "Travis CI": '$ make\nerror: survived\nThe command "make" exited with 0.\nDone. Your build exited with 0.\n',
    "GitLab": f"Running with gitlab-runner 17.0\n{TESTS}Job succeeded\n\n",
    "an old log of Actions": "##[section]Starting: Request a runner to run this job\n"
    + SET_UP
    + step("", status=0)
    + POST,
    "Jenkins": "+ make\nbuilt\nFinished: SUCCESS\n",
    "Azure Pipelines": "##[section]Starting: Test\nfine\n##[section]Finishing: Finalize Job\n",
}


@pytest.mark.parametrize("text", GREEN.values(), ids=GREEN)
def test_a_log_shows_a_pass(text):
    assert not causes(text)
    assert read(text).shows_pass


@pytest.mark.parametrize(
    "text",
    [
        "",
        "building\n",
        step(PASSED, status=0),
        "tests/test_a.py::test_one PASSED\ntests/test_a.py::test_two ",
        "Tests:       1 failed, 2 passed, 3 total\n",
        "building\n" + POST,
        SET_UP + step("building", status=0) + SET_UP + step("fine", status=0) + POST,
    ],
)
def test_a_log_that_just_stops_shows_no_pass(text):
    assert not read(text).shows_pass


RED = {
    "a cache saved afterwards": LOCKED + CACHE,
    "the program says that a job succeeded": step(f"Job succeeded\n{TESTS}Job succeeded"),
    "so does a bare output": f"{TESTS}Job succeeded\n",
    "the program quotes an exit code": step(f'{TESTS}The command "x" exited with 0.\n'),
    "a green job follows": LOCKED + POST + SET_UP + step("fine", status=0) + CACHE,
    "a green job follows one that was cut": step(TESTS, status=0) + SET_UP + step("fine", status=0) + POST,
    "the script's own group": step(f"##[group]Run tests\n{TESTS}##[endgroup]"),
    "its own group afterwards": step(f"{TESTS}##[group]Run ./report\nshell: is a word\n##[endgroup]"),
    "its own group, never closed": step(f"##[group]Run tests\n{TESTS}") + step("fine", status=0),
    "the markers were lost": TESTS + POST,
    "a background step": step(TESTS, status=0)
    + step("fine", "make docs")
    + "Waiting for background step(s) to complete: a\n",
    "a later step fails on its account": step(TESTS, status=0) + step("", "exit 1"),
}


@pytest.mark.parametrize("text", RED.values(), ids=RED)
def test_red_stays_red(text):
    assert messages(text) == ["database is locked"]
    assert not read(text).shows_pass


LATER = [
    *GREEN.values(),
    *RED.values(),
    *(POST, CACHE, SET_UP, PASSED, "Job succeeded\n", "Finished: SUCCESS\n", "Done. Your build exited with 0.\n"),
    "##[end-action id=a;outcome=failure;conclusion=success;duration_ms=1]\n",
    "##[warning]Attempt 1 failed. Reason: exit 1\n",
    "flaketriage: passed on retry 1, so the status is 0.\n",
    "##[error]The operation was canceled.\n",
    step(TESTS, status=0),
]


@given(
    st.sampled_from(
        [LOCKED, ZOMBIE, SEGFAULT, step(""), step(MYPY), step(TRACEBACK), action("a/b@v1", "##[error]no key\n")]
    ),
    st.lists(st.sampled_from(LATER), max_size=5),
)
def test_text_after_a_failed_step_never_removes_a_cause(failed, later):
    before = {each.fingerprint for each in causes(failed)}
    assert before
    assert before <= {each.fingerprint for each in causes(failed + POST + "".join(later))}


def test_the_jobs_conclusion_outranks_its_log():
    assert not causes(LOCKED, "success")
    assert messages(step(TESTS, status=0) + POST, "failure") == ["database is locked"]


def test_a_silent_step_beside_a_failed_test_is_kept():
    assert [each.category for each in causes(LOCKED + step("", "./verify"))] == ["race", "unknown"]
    assert [each.category for each in causes(step(TESTS, status=0) + step("", "./verify"))] == ["race", "unknown"]


def listed(*parts):
    """Return a stamped log of (name, conclusion, text) parts, and its steps as CI lists them."""
    steps, at = [], 1
    for number, (name, conclusion, text) in enumerate(parts, 1):
        steps.append(Step(number, name, conclusion, at, at + text.count("\n")))
        at += text.count("\n")
    return stamped(SET_UP + "".join(text for _, _, text in parts) + POST), steps


def named_causes(*parts):
    text, steps = listed(*parts)
    return [(each.step, each.message) for each in read(text, "failure", steps).findings if each.role == "cause"]


def test_a_step_that_was_allowed_to_fail_is_no_cause():
    allowed = ("Warm", "success", step("error: no cache"))
    assert named_causes(allowed, ("Test", "failure", LOCKED), allowed) == [("Test", "database is locked")]


def test_an_allowed_step_counts_when_a_later_one_fails_on_its_outcome():
    judge = ("Judge", "failure", step("", 'test "failure" = "success"'))
    assert named_causes(("Lint", "success", step("error: bad name")), judge) == [("Lint", "error: bad name")]


def test_a_step_that_ci_lists_as_failed_needs_no_marker():
    container = ("Scan", "failure", action("docker://scan", "fatal: no policy\n"))
    assert named_causes(container, ("Upload", "success", action("a/b@v1", "done\n"))) == [("Scan", "fatal: no policy")]


def test_without_times_a_failed_step_stays_a_cause():
    steps = [Step(1, "Warm", "success"), Step(2, "Test", "failure")]
    found = read(step("error: no cache") + LOCKED, "failure", steps).findings
    assert [each.role for each in found] == ["cause", "cause"]


@pytest.mark.parametrize(
    ("ending", "text", "count"),
    [
        ("success", step("error: no cache"), 1),
        ("failure", step("error: no cache"), 2),
        ("failure", action("a/b@v1"), 2),
    ],
)
def test_a_composite_actions_part_says_how_it_ended(ending, text, count):
    part = f"##[start-action display=Warm;id=w]\n{text}##[end-action id=w;outcome=failure;conclusion={ending};duration_ms=1]\n"
    assert len(causes(action("./ci") + part + LOCKED)) == count


def test_a_failure_carries_its_steps_whole_script():
    (cause,) = causes(step("curl: (7) Failed to connect", "set -e\ncurl https://example.org"))
    assert cause.command == "set -e\ncurl https://example.org"


def test_each_tox_command_fails_by_itself():
    output = f"py: commands[0]> pytest\n{TESTS}py: exit 1 (1.0 seconds) > pytest\ndocs: commands[0]> make\ndocs: exit {{}} (0.1 seconds) >"
    assert roles(step(output.format(-11) + "\n  evaluation failed :(", "tox")) == [
        ("cause", "sqlite3.OperationalError"),
        ("cause", "SIGSEGV"),
    ]
    assert [each.category for each in causes(step(output.format(2), "tox"))] == ["race", "unknown"]
    assert not causes(step(output.format(2), "tox", status=0) + POST)


def make_error(target):
    return f"make: *** [Makefile:4: {target}] Error 1\n"


@pytest.mark.parametrize(
    ("output", "others"),
    [
        (TESTS + make_error("test"), []),
        (TESTS + "make[1]: *** [Makefile:2: unit] Error 1\n" + make_error("test"), []),
        ("ERROR the server is not up yet\n" + TESTS, []),
        (TESTS + make_error("test") + MYPY + make_error("types"), ["build"]),
        (MYPY + make_error("types") + TESTS + make_error("test"), ["build"]),
        (MYPY + TESTS, ["build"]),
        (TESTS + MYPY + PASSED, ["build"]),
        (TESTS + TRACEBACK, ["error"]),
        (TESTS + "ERROR: file or directory not found: tests/it\n", ["error"]),
        (TESTS + "schema.json is stale, run make schema\n", ["error"]),
        (TESTS + "Stopping the database\n", []),
        ("would reformat a.py\n1 file would be reformatted.\n" + TESTS, ["build"]),
        (TESTS + make_error("test") + make_error("docs"), ["unknown"]),
        (make_error("docs") + TESTS + make_error("test"), ["unknown"]),
    ],
)
def test_a_runners_failures_explain_only_that_runner(output, others):
    assert [each.category for each in causes(step(output, "make -k"))] == ["race", *others]


def test_a_tool_that_fails_after_a_bare_tally_is_a_cause():
    assert [each.category for each in causes(PASSED + MYPY)] == ["build"]


def test_a_crash_beside_a_failed_test_is_kept():
    text = step(TESTS + "run.sh: line 1:  77 Aborted   (core dumped) pytest")
    assert [each.error for each in causes(text)] == ["sqlite3.OperationalError", "SIGABRT"]


def test_exit_137_is_a_kill_and_not_called_a_lack_of_memory():
    assert [(each.category, each.error) for each in causes(step("building", status=137))] == [("crash", "SIGKILL")]


def test_a_command_that_passes_when_run_again_was_retried():
    text = step(f"{TESTS}##[warning]Attempt 1 failed. Reason: exit 1\n{PASSED}", status=0) + POST
    assert roles(text) == [("retried", "sqlite3.OperationalError")]


RETRYING = "flaketriage: status {} came only from quarantined causes (46f347). Retry 1 of 2: running it again.\n"
RESCUED = "flaketriage: passed on retry 1, so the status is 0. It stays quarantined.\n"
STANDS = "flaketriage: status 1 stands: ERROR it failed again.\n"


@pytest.mark.parametrize("dress", [str, lambda text: step(text, status=0) + POST], ids=["bare", "in a step"])
@pytest.mark.parametrize(("output", "status"), [(TESTS, 1), (PASSED, 139)])
def test_what_our_own_retry_made_good_was_retried(dress, output, status):
    reading = read(dress(output + RETRYING.format(status) + PASSED + RESCUED))
    (cause,) = causes(step(output, status=status))
    assert [(each.role, each.fingerprint) for each in reading.findings] == [("retried", cause.fingerprint)]
    assert reading.shows_pass


def test_our_own_retry_excuses_nothing_else():
    rescued = TESTS + RETRYING.format(1) + PASSED + RESCUED
    assert roles(step(rescued + TRACEBACK)) == [("retried", "sqlite3.OperationalError"), ("cause", "KeyError")]
    assert roles(step(rescued))[1:] == [("cause", None)]
    assert roles(step(TESTS + RESCUED)) == [("cause", "sqlite3.OperationalError")]


@pytest.mark.parametrize("last_attempt", ["", TESTS, "collected 0 items\n"])
def test_a_status_that_stands_adds_nothing(last_attempt):
    found = findings(step(TESTS + RETRYING.format(1) + last_attempt + STANDS))
    assert [(each.role, each.message) for each in found] == [("cause", "database is locked")]


def test_tests_are_finished_only_if_they_ran_to_their_end():
    assert read(LOCKED).tests_finished
    assert not read(
        LOCKED.replace("==== 1 failed", "!!!!!!!! stopping after 1 failures !!!!!!!!\n==== 1 failed")
    ).tests_finished
    assert not read(step(MYPY)).tests_finished


def test_only_ci_can_say_that_ci_failed():
    shutdown = "##[error]The runner has received a shutdown signal.\n"
    killed = step("building", status=143) + shutdown + "##[error]The operation was canceled.\n"
    assert [each.ci_fault for each in causes(killed)] == ["failed"]
    assert [each.ci_fault for each in causes(SET_UP + "##[error]Failed to resolve action download info.\n")] == [
        "failed"
    ]
    assert [each.ci_fault for each in causes(SET_UP + step("##[error]Failed to resolve action download info."))] == [
        None
    ]
    lost = "The hosted runner lost communication with the server."
    assert reading.read_annotations([lost]).findings[0].ci_fault == "failed"
    assert reading.read_annotations([lost, "Process completed with exit code 1."]).findings[0].ci_fault is None


def test_an_unzipped_upload_is_known_by_its_real_name():
    said = "Artifact {} successfully finalized. Artifact ID {id}\nArtifact {} has been successfully uploaded! Final size is 9 bytes. Artifact ID is {id}\n"
    text = said.format("junit.xml", "artifact", id=1) + said.format("dist.zip", "dist", id=2)
    assert read(text).artifacts == {"junit.xml": (1, 9), "dist": (2, 9)}


def test_too_many_failures_are_refused(monkeypatch):
    monkeypatch.setattr(scan, "MOST_FAILURES", 5)
    with pytest.raises(UnreadableError, match="more than 5 failures"):
        findings("".join(f"FAILED a.py::test_{number}\n" for number in range(9)))


@pytest.mark.parametrize("largest", [1 << 20, 3000])
def test_evidence_gives_the_same_causes_on_the_same_lines(monkeypatch, largest):
    monkeypatch.setattr(evidence, "LARGEST", largest)
    filler = "".join(f"unit{number * 7919 % 100_003} is compiled\n" for number in range(20_000))
    first = reading.read_log(lambda: [(filler + ZOMBIE + filler).encode()], "failure", keep=True)
    assert len(first.evidence) <= largest
    assert read(b"".join(evidence.restore(first.evidence)), "failure").findings == first.findings


def test_a_failed_jobs_log_is_complete_only_if_it_shows_the_failure_or_the_end():
    assert read(LOCKED, "failure").complete
    assert read(step("working", status=0) + POST, "failure").complete
    assert not read(step("error: a passing remark", status=0), "failure").complete


@pytest.mark.parametrize(
    "text",
    [
        MYPY + make_error("types") + PASSED,
        "A.java:3: error: cannot find symbol\nBUILD FAILED in 3s\nBUILD SUCCESSFUL in 1s\n",
        "lint-1 exited with code 1\n" + PASSED,
        PASSED + "the schema is old\nexit status 1\n",
        PASSED + "Too long with no output (exceeded 10m0s): context deadline exceeded\n",
        PASSED + "Finished: NOT_BUILT\n",
    ],
)
def test_a_tools_verdict_outranks_a_green_tally_in_a_bare_log(text):
    assert len(causes(text)) == 1


def test_a_green_tally_shows_a_pass_only_as_the_last_word():
    assert read(
        "Tests:       2 passed, 2 total\nSnapshots:   0 total\nTime:        1 s\nRan all test suites.\n"
    ).shows_pass
    assert not read(PASSED + "checking the schema\n").shows_pass


def test_a_tox_command_with_failed_tests_needs_no_exit_line():
    output = f"py39: commands[0]> pytest\n{TESTS}py312: commands[0]> pytest\n{PASSED}"
    assert messages(step(output, "tox")) == ["database is locked"]
    assert not causes(step(output, "tox", status=0) + POST)


def test_each_step_that_ci_lists_as_failed_has_a_cause():
    text, steps = listed(
        ("Test", "failure", LOCKED), ("Build", "success", step("", status=0)), ("Lint", "failure", step(MYPY))
    )
    cut = text.partition("exit code 1.\n")[0] + "exit code 1.\n"
    assert [(each.step, each.category) for each in read(cut, "failure", steps).findings] == [
        ("Test", "race"),
        ("Lint", "unknown"),
    ]


@pytest.mark.parametrize(
    ("message", "from_outside"),
    [
        ('The strategy configuration was canceled because "test.a" failed', True),
        ("Canceling since a higher priority waiting request for ci exists", True),
        ("The run was cancelled by @someone.", True),
        ("The operation was canceled.", False),
    ],
)
def test_a_cancellation_from_outside_has_a_stated_reason(message, from_outside):
    assert annotations.was_stopped_from_outside([message]) == from_outside


@pytest.mark.parametrize(
    ("last_words", "others"),
    [
        (TRACEBACK, [("exit", "error")]),
        (f"Exception ignored in atexit callback: <function close>\n{TRACEBACK}", []),
        ("==== test session starts ====\ncollected 1 item\n", [("step", "unknown")]),
    ],
)
def test_a_death_after_the_tally_is_a_cause(last_words, others):
    assert [(each.phase, each.category) for each in causes(step(TESTS + last_words, "pytest"))][1:] == others


def test_an_exception_at_exit_is_one_cause_whether_or_not_a_test_failed():
    assert causes(step(TESTS + TRACEBACK))[1].fingerprint == causes(step(PASSED + TRACEBACK))[0].fingerprint


def test_another_maven_modules_failure_is_no_closing_word():
    goal = "[ERROR] Failed to execute goal {}\n"
    output = (
        output_of(raising("KeyError: x"))
        + goal.format("test on project a: There are test failures.")
        + goal.format("on project b: Could not resolve dependencies")
    )
    assert messages(step(output, "mvn -fae verify"))[1:] == [
        goal.format("on project b: Could not resolve dependencies").strip()
    ]


@pytest.mark.parametrize("command", ["file command 'output'", "command '::set-env name=A::b'"])
def test_a_command_that_the_runner_refuses_fails_a_step_that_exits_with_0(command):
    refusal = f"##[error]Unable to process {command} successfully.\n##[error]Invalid format 'cart.py'"
    log = step(refusal, status=0) + step("uploaded", status=0) + "Post job cleanup.\nCleaning up orphan processes\n"
    assert not read(log).shows_pass
    assert len(causes(log)) == 1
