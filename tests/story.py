"""Small histories, told run by run and stored for real."""

from dataclasses import replace

from flaketriage.flows import record
from flaketriage.model.config import Config
from flaketriage.model.findings import Finding, Reading
from flaketriage.model.history import Listing
from flaketriage.model.ids import digest
from flaketriage.model.inputs import Input
from flaketriage.model.runs import Job, Repo, Run, Step, Window
from flaketriage.store import pending, read, repos, write
from flaketriage.times import FOREVER, HOUR
from flaketriage.triage import blame
from flaketriage.triage.causes import Scope, Triage

START = 1_780_000_000
CALM = "... " * 12
FLAKY = "... X..>. ... ... .X.>-. ... ... ..X ... ... "
RARE = f"X..>. {CALM} .X.>-. {CALM} ..X>--. {CALM}"
STEPS = ("Install", "Test", "Upload")


def in_test(error, category="error", test="test_save", **facts):
    return Finding(digest(error), "cause", test, error, "it went wrong", "", "call", category, title=error, step="Test", **facts)  # fmt: skip


def in_step(message, category, step="Install", **facts):
    return Finding(digest(message), "cause", None, None, message, "", "step", category, title=message, step=step, **facts)  # fmt: skip


def after_tests(*findings):
    return Reading(findings, tests_finished=True)


KEY_ERROR = in_test("KeyError")
OTHER = in_test("IndexError", test="test_other")
# One letter for how one leg went. The capitals are the cause under test.
READINGS = {
    "X": after_tests(KEY_ERROR),
    "B": after_tests(KEY_ERROR, OTHER),  # both
    "M": after_tests(*(replace(KEY_ERROR, test=f"test_{number}") for number in range(20))),  # in many tests
    "R": after_tests(replace(KEY_ERROR, role="retried")),
    "E": Reading((KEY_ERROR,)),  # known from its XML alone
    "C": Reading((in_test("SIGSEGV", "crash"),)),
    "D": Reading((in_test("ModuleNotFoundError", "dependency"),)),
    "P": after_tests(in_test("ConnectionRefusedError", "network")),  # by its own server
    "N": Reading((in_step("Could not resolve host", "network", remote_host="git.example.org", points_outside=True),)),
    "H": after_tests(in_test("HTTPError", "network", remote_host="api.example.org", points_outside=True)),
    "I": Reading((in_step("The runner has received a shutdown signal", "infra"),)),  # in a program's own words
    "K": Reading((in_step("The runner lost communication", "infra", ci_fault="failed"),)),
    "G": Reading((in_step("The job was not started", "infra", ci_fault="refused"),)),
    "W": Reading((in_step("The workflow could not start", "build", ci_fault="invalid"),)),
    "L": Reading((in_step("Would reformat", "build"),)),
    "S": Reading((in_step("The emulator did not boot", "error"),)),
    "V": Reading((in_step("Some tests failed", "error", is_general=True),)),
    "U": Reading((in_step("Exit code 1", "unknown"),)),
    "Z": after_tests(in_step("The report was refused", "error", step="Upload")),
    **{digit: after_tests(in_test("AssertionError", "assertion", values=f"{digit} == 8")) for digit in "01234567"},
    "g": after_tests(),  # passed, and its log was read
    "o": after_tests(OTHER),
    "f": after_tests(*(in_test(f"Error{number}", test=f"test_{number}") for number in range(5))),  # a flood
    "i": Reading((in_step("No matching distribution", "dependency"),)),
}
UNDER_TEST = {found.findings[0].fingerprint for letter, found in READINGS.items() if not letter.islower()}
CONCLUSIONS = {".": "success", "R": "success", "g": "success", "c": "cancelled", "a": "action_required"}


def steps_of(letter):
    conclusion = CONCLUSIONS.get(letter, "failure")
    endings = ["success"] * len(STEPS)
    if conclusion != "success":
        last = STEPS.index(READINGS[letter].findings[0].step) if letter in READINGS else STEPS.index("Test")
        endings[last:] = [conclusion, *["skipped"] * (len(STEPS) - last - 1)]
    return tuple(Step(number, *each) for number, each in enumerate(zip(STEPS, endings, strict=True)))


def inputs_of(letter):
    if letter == "c":
        return [Input("annotations", "", "read", Reading())]
    if letter == "E":
        return [Input("log", "", "gone"), Input("junit", "", "read", READINGS[letter])]
    return [Input("log", "", "read", READINGS[letter])] if letter in READINGS else []


class Story:
    def __init__(self, db):
        self.db, self.now, self.count, self.names = db, START, 0, [f"test ({leg})" for leg in "abcdefgh"]
        self.repo = repos.put(db, Repo("github.com", "acme/shop", 1, "main"))
        self.listed, self.config, self.run_ids = True, Config(), []

    def tell(self, runs, branch="main", gap=8 * HOUR, opened=True, **facts):
        """Runs are separated by spaces and attempts by `>`.

        `.` is a leg that passed, `-` one that did not run, `c` one that fail-fast cancelled, `a` one that awaits
        approval, and `?` a red one that has not been read.
        """
        for attempts in runs.split():
            self.count, self.now = self.count + 1, self.now + gap
            self._run(attempts.split(">"), branch.replace("*", str(self.count)), opened, facts)
        return self

    def pulls(self, runs, branch="topic-*", **facts):
        """Each run is a pull request of its own, unless they are given one branch."""
        return self.tell(runs, branch, **{"event": "pull_request", **facts})

    def _run(self, attempts, branch, opened, facts):
        facts = {"event": "push", "commit": f"{self.count:07}", "title": f"Work on item {self.count}", **facts}
        conclusion = "success" if set(attempts[-1]) <= set(".-Rg") else "failure"
        run = Run(str(self.count), self.now, "ci.yml", branch=branch, attempt=len(attempts), conclusion=conclusion, **facts)  # fmt: skip
        (run_id,) = write.put_runs(self.db, self.repo, [run])
        self.run_ids.append(run_id)
        if opened:
            letters = dict(self._jobs(attempts))
            stored = record.jobs(self.db, run_id, run, letters)
            record.inputs(self.db, run_id, {job_id: inputs_of(letters[job]) for job_id, job in stored.items()})

    def _jobs(self, attempts):
        for number, legs in enumerate(attempts, 1):
            start = self.now + number * 600
            for name, letter in zip(self.names, legs, strict=False):
                if letter != "-":
                    conclusion = CONCLUSIONS.get(letter, "failure")
                    yield Job(f"{number}{name}", name, number, start, start + 300, conclusion, steps=steps_of(letter)), letter  # fmt: skip

    def renamed(self, *names):
        self.names = names
        return self

    def with_config(self, **settings):
        self.config = Config(**settings)
        return self

    def one_by_one(self):
        self.listed = False
        return self

    def triage(self):
        if self.listed:
            write.put_listing(self.db, self.repo, Listing("", START, self.now))
        return Triage(read.history(self.db, self.repo, FOREVER), self.config, self.now)

    def causes(self):
        return [each for each in self.triage().ranked(Scope(Window(0, FOREVER))) if each.verdict != "noise"]

    def cause(self):
        (cause,) = [each for each in self.causes() if each.fingerprint in UNDER_TEST]
        return cause

    def check(self, run=-1):
        run_id = self.run_ids[run]
        jobs, without_log = read.jobs_with_findings(self.db, run_id), read.jobs_without_log(self.db, run_id)
        return blame.check(self.triage(), pending.run(self.db, run_id).run, jobs, without_log)
