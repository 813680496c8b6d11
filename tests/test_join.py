"""One account of a job from its log, XML and annotations, and what the job then amounts to."""

from dataclasses import replace

import pytest

from flaketriage import reading
from flaketriage.model.inputs import Input
from flaketriage.model.runs import Job
from flaketriage.reading import join, outcomes
from tests.logs import raising, step

LOST = "The hosted runner lost communication with the server."


def log(text, conclusion="failure"):
    return Input("log", "", "read", reading.read_log(lambda: [text.encode()], conclusion))


def xml(*cases):
    """Each case is a class, a name and a message."""
    body = "".join(
        '<testcase classname="{}" name="{}"><failure message="{}"/></testcase>'.format(*each) for each in cases
    )
    return Input("junit", "", "read", reading.read_junit([[f"<testsuite>{body}</testsuite>".encode()]]))


def annotations(*messages):
    return Input("annotations", "", "read", reading.read_annotations(messages))


def causes(*inputs):
    return sorted(each.test or each.category for each in join.account(inputs).findings if each.role == "cause")


FLAKE = xml(("shop", "test_drains_queue", "the queue is not empty"))


@pytest.mark.parametrize(
    ("text", "beside"),
    [
        (step(""), []),
        (step("make: *** [Makefile:3: check] Error 1"), []),
        (step("ERROR: test_drains_queue went wrong"), []),
        (step("error: the queue is not empty"), []),
        (step("error: the lock file is out of date"), ["error"]),
        (step("shop/api.py:3:1: F401 'os' imported but unused"), ["build"]),
        (step("") + step("", "./lint.sh"), ["unknown"]),
    ],
)
def test_a_failed_step_gives_way_only_to_xml_that_tells_of_it(text, beside):
    assert causes(log(text), FLAKE) == sorted(["shop.test_drains_queue", *beside])


def test_a_lost_runner_hides_no_step_that_had_failed_before():
    assert causes(log(step("shop/api.py:3:1: F401 'os' imported but unused")), annotations(LOST)) == ["build", "infra"]
    assert causes(log(step("error: a passing remark", status=0)), annotations(LOST)) == ["infra"]


def test_annotations_give_way_to_a_log_that_says_why():
    assert causes(log(raising("KeyError: 'a'")), annotations("error: 1 test failed")) == ["tests/test_a.py::test_save"]


def test_namesakes_are_joined_each_with_its_own():
    tests = [f"tests/test_m{number}.py::test_setup" for number in range(120)]
    summary = "".join(f"FAILED {test} - RuntimeError: boom\n" for test in tests)
    logged = log(step(f"=== short test summary info ===\n{summary}=== 120 failed in 1.00s ===", "pytest"))
    reported = xml(*((f"tests.test_m{number}", "test_setup", "RuntimeError: boom") for number in range(121)))
    assert len(causes(logged, reported)) == 121


def test_a_retry_that_the_log_shows_outranks_the_xml_of_the_first_try():
    retried = replace(FLAKE.reading, findings=tuple(replace(each, role="retried") for each in FLAKE.findings))
    assert causes(Input("log", "", "read", replace(retried, shows_pass=True)), FLAKE) == []
    assert causes(Input("log", "", "read", replace(retried, shows_pass=False)), FLAKE) == ["shop.test_drains_queue"]


RED_JOB = Job("1", "test", 1, 0, 300, "failure")
LATER = Job("2", "all-green", 1, 310, 315, "failure")
REPORTER = replace(LATER, is_reporter=True)
CANCELLED = replace(LATER, conclusion="cancelled")


@pytest.mark.parametrize(
    ("job", "inputs", "others", "wanted"),
    [
        (LATER, [log(step("", "exit 1"))], [RED_JOB], "neutral"),
        (LATER, [log(step("", "exit 1"))], [], "unexplained"),
        (LATER, [log(step("", "exit 1"))], [replace(RED_JOB, is_reporter=True)], "unexplained"),
        (LATER, [Input("log", "", "gone")], [RED_JOB], "unexplained"),
        (LATER, [log(step("", "./deploy.sh"))], [RED_JOB], "unexplained"),
        (LATER, [], [RED_JOB], "unread"),
        (REPORTER, [], [RED_JOB], "neutral"),
        (REPORTER, [], [], "unread"),
        (replace(REPORTER, conclusion="success"), [], [], "neutral"),
        (CANCELLED, [annotations()], [], "neutral"),
        (CANCELLED, [Input("annotations", "", "refused")], [], "unread"),
    ],
)
def test_what_a_job_amounts_to(job, inputs, others, wanted):
    assert outcomes.outcome(job, inputs, join.account(inputs).findings, lambda: [*others, job]) == wanted
