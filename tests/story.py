"""Small histories, told run by run and stored for real."""

from flaketriage import reading
from flaketriage.model.config import Config
from flaketriage.model.history import Listing
from flaketriage.model.runs import Job, Repo, Run, Window
from flaketriage.store import pending, read, repos, write
from flaketriage.times import FOREVER, HOUR
from flaketriage.triage import blame
from flaketriage.triage.causes import Scope, Triage
from tests.logs import SEGFAULT, raising, step
from tests.standin import GREEN

START = 1_780_000_000
# One letter for how one leg went. The capitals are the cause under test.
LOGS = {
    "X": raising("KeyError: 'price'"),
    "C": SEGFAULT,
    "N": step("fatal: Could not resolve host: git.example.org"),
    "L": step("Would reformat: shop/api.py"),
    "D": raising("ModuleNotFoundError: No module named 'six'"),
    "P": raising("ConnectionRefusedError: cannot reach 127.0.0.1:80"),
    "V": step("ERROR: the suite is unhappy"),
    "U": step(""),
    "R": step("tests/a.py::test_a RERUN\n==== 1 passed, 1 rerun in 1s ====", status=0),
    "g": GREEN,  # passed, and its log was read
    "o": raising("IndexError: other", "test_other", "other"),
    "i": step("ERROR: No matching distribution found for six"),
}
READINGS = {letter: reading.read_log(lambda log=log: [log.encode()]) for letter, log in LOGS.items()}


class Story:
    def __init__(self, db):
        self.db, self.now, self.count, self.names = db, START, 0, ["test (a)", "test (b)", "test (c)"]
        self.repo = repos.put(db, Repo("github.com", "acme/shop", 1, "main"))
        self.listed, self.config, self.run_ids = True, Config(), []

    def tell(self, runs, branch="main", gap=8 * HOUR, **facts):
        """Runs are separated by spaces and attempts by `>`; `.` is a leg that passed, `-` one that did not run."""
        for attempts in runs.split():
            self.count, self.now = self.count + 1, self.now + gap
            self._run(attempts.split(">"), branch.replace("*", str(self.count)), facts)
        return self

    def pulls(self, runs, branch="topic-*", **facts):
        """Each run is a pull request of its own, unless they are given one branch."""
        return self.tell(runs, branch, **{"event": "pull_request", **facts})

    def _run(self, attempts, branch, facts):
        facts = {"event": "push", "commit": f"{self.count:07}", **facts}
        conclusion = "success" if set(attempts[-1]) <= set(".-Rg") else "failure"
        run = Run(
            str(self.count), self.now, "ci.yml", branch=branch, attempt=len(attempts), conclusion=conclusion, **facts
        )
        (run_id,) = write.put_runs(self.db, self.repo, [run])
        self.run_ids.append(run_id)
        legs = [
            (number, name, letter)
            for number, legs in enumerate(attempts, 1)
            for name, letter in zip(self.names, legs, strict=False)
        ]
        jobs = {
            Job(
                f"{number}{name}",
                name,
                number,
                self.now + number * 600,
                self.now + number * 600 + 300,
                "success" if letter in ".Rg" else "failure",
            ): letter
            for number, name, letter in legs
            if letter != "-"
        }
        write.put_jobs(self.db, run_id, run, jobs)
        for job_id, job in read.rows.jobs_of(self.db, run_id).items():
            if jobs[job] != ".":
                write.put_input(self.db, job_id, "log", "", "read", READINGS[jobs[job]])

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
        return Triage(read.history(self.db, self.repo, FOREVER), self.config)

    def causes(self):
        return [each for each in self.triage().ranked(Scope(Window(0, FOREVER))) if each.verdict != "noise"]

    def cause(self):
        capitals = {
            each.fingerprint for letter, found in READINGS.items() if letter.isupper() for each in found.findings
        }
        (cause,) = [each for each in self.causes() if each.fingerprint in capitals]
        return cause

    def check(self):
        """The last run."""
        run_id = self.run_ids[-1]
        return blame.check(
            self.triage(), pending.run(self.db, run_id).run, read.jobs_with_findings(self.db, run_id), set()
        )
