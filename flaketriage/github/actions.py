"""One repository's runs, jobs, logs and artifacts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO, NamedTuple
from urllib.parse import quote

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.github.client import Client, Json, RefusedError
from flaketriage.github.urls import Target
from flaketriage.model.runs import Job, Repo, Run, Window
from flaketriage.words import listed

MOST_RESULTS = 1000  # of any filtered listing of runs
LARGEST_ARTIFACT = 100 << 20


class Workflow(NamedTuple):
    key: str  # its id or its file's name
    path: str


class Actions:
    def __init__(self, client: Client, name: str) -> None:
        """Looks the repository up, which also follows a rename."""
        self.client, self.given_name = client, name
        found = self._find(f"/repos/{name}", f"the repository {name}")
        if not isinstance(found, dict) or not {"id", "full_name"} <= found.keys():
            raise FlaketriageError(
                f"{client.base} does not answer like GitHub's API. Check GITHUB_API_URL and GH_HOST."
            )
        self.repo = Repo(client.host, found["full_name"], found["id"], found.get("default_branch"))
        self.path = f"/repos/{self.repo.name}"

    def _find(self, path: str, what: str) -> Json:
        try:
            return self.client.get(path)
        except RefusedError as error:
            if not error.is_gone and error.status != 422:
                raise
            raise FlaketriageError(
                f"{self.client.host} cannot find {what}. Check the spelling, and that the token may read it; "
                "GitHub also deletes runs after 90 days or fewer."
            ) from None

    def runs_at(self, target: Target) -> list[Run]:
        """For a pull request or a commit, the latest run of each workflow."""
        if target.kind in ("run", "job"):
            key = target.key
            if target.kind == "job":
                key = self._find(f"{self.path}/actions/jobs/{key}", f"the Actions job {key} in {self.repo.name}")[
                    "run_id"
                ]
            return [self._run(self._find(f"{self.path}/actions/runs/{key}", f"run {key} in {self.repo.name}"))]
        sha = self._commit_of(target)
        newest_first = [
            self._run(each) for each in self.client.items(f"{self.path}/actions/runs", "workflow_runs", head_sha=sha)
        ]
        if not newest_first:
            raise FlaketriageError(
                f"No Actions runs are kept for commit {sha[:7]} of {self.repo.name}. Give a run's URL."
            )
        return list({(run.workflow, run.event): run for run in reversed(newest_first)}.values())

    def _commit_of(self, target: Target) -> str:
        if target.kind == "pull":
            return str(
                self._find(f"{self.path}/pulls/{target.key}", f"pull request {target.key} of {self.repo.name}")["head"][
                    "sha"
                ]
            )
        if len(target.key) >= 40:
            return target.key
        return str(self._find(f"{self.path}/commits/{target.key}", f"commit {target.key} in {self.repo.name}")["sha"])

    def workflow(self, wanted: str) -> Workflow:
        """By file, name or id."""
        known = list(self.client.items(f"{self.path}/actions/workflows", "workflows"))
        for each in known:
            spellings = (each["path"], each["path"].rpartition("/")[2], each.get("name") or "", str(each["id"]))
            if wanted.casefold() in (spelling.casefold() for spelling in spellings):
                return Workflow(str(each["id"]), each["path"])
        files = listed([each["path"].rpartition("/")[2] for each in known], most=12) or "none"
        raise FlaketriageError(f"{self.repo.name} has no workflow {wanted!r}. It has: {files}.")

    def list_runs(self, window: Window, workflow: str = "") -> Iterator[tuple[list[Run], int]]:
        """Pages, newest first, each with the time from which the window is now fully listed."""
        path = (
            f"{self.path}/actions/workflows/{quote(workflow, safe='')}/runs"
            if workflow
            else f"{self.path}/actions/runs"
        )
        until = window.until
        while until >= window.since:
            count, oldest = 0, until
            for page in self.client.pages(
                path, "workflow_runs", created=f"{times.iso(window.since)}..{times.iso(until)}"
            ):
                runs = [self._run(each) for each in page]
                count, oldest = count + len(runs), min([oldest, *(run.created for run in runs)])
                yield runs, oldest + 1
            if count < MOST_RESULTS:
                break
            until = min(oldest, until - 1)  # the cap was reached: ask again for what is older
        yield [], window.since

    def _run(self, found: Json) -> Run:
        head = found.get("head_repository") or {}
        is_own = head.get("id") == self.repo.github_id or (not head and not found["event"].startswith("pull_request"))
        pulls = [each["number"] for each in found.get("pull_requests") or ()]
        return Run(
            str(found["id"]),
            times.from_iso(found["created_at"]),
            (found.get("path") or str(found["workflow_id"])).partition("@")[0],
            found.get("name") or "",
            found["event"],
            found.get("head_branch") or "",
            found["head_sha"],
            "" if is_own else head.get("full_name") or "a deleted fork",
            pulls[0] if len(pulls) == 1 and found["event"] == "pull_request" else None,
            found.get("run_attempt") or 1,
            _conclusion(found),
            found["html_url"],
        )

    def jobs(self, run: Run) -> list[Job]:
        """Of every attempt."""
        jobs: list[Job] = []
        executions: dict[tuple[str, int], int] = {}
        found = self.client.items(f"{self.path}/actions/runs/{run.key}/jobs", "jobs", filter="all")
        for each in sorted(found, key=lambda each: each.get("run_attempt") or 1):
            job = _job(each, run)
            # A re-run lists the jobs that it left alone again, with new ids and their old times.
            seen_in = executions.setdefault((job.name, job.started), job.attempt)
            predates = (
                bool(each.get("created_at")) and job.ended < times.from_iso(each["created_at"]) and job.attempt > 1
            )
            jobs.append(replace(job, executed=seen_in == job.attempt and not predates))
        return jobs

    def log(self, job: Job, into: IO[bytes]) -> bool:
        """False if it has expired or was never uploaded."""
        return self._download(f"{self.path}/actions/jobs/{job.key}/logs", into)

    def artifact(self, artifact_id: int, into: IO[bytes]) -> bool:
        return self._download(f"{self.path}/actions/artifacts/{artifact_id}/zip", into)

    def _download(self, path: str, into: IO[bytes]) -> bool:
        try:
            self.client.download(path, into)
        except RefusedError as error:
            if error.status == 403:
                raise FlaketriageError(f"{error} Logs need a token with `actions: read` (classic: `repo`).") from None
            if not error.is_gone:
                raise
            return False
        return True

    def artifact_named(self, run: Run, job: Job, name: str) -> int | None:
        """Older uploads do not log an id. One that several jobs added to is nobody's in particular."""
        listing = self.client.items(f"{self.path}/actions/runs/{run.key}/artifacts", "artifacts")
        usable = (each for each in listing if each["name"] == name and not each.get("expired"))
        small = (each for each in usable if each.get("size_in_bytes", 0) <= LARGEST_ARTIFACT)
        return next((each["id"] for each in small if times.from_iso(each["created_at"]) >= job.started), None)

    def annotations(self, job: Job) -> list[str] | None:
        """None if they cannot be had: fine-grained tokens are never allowed to."""
        try:
            found = list(self.client.items(f"{self.path}/check-runs/{job.key}/annotations"))
        except RefusedError as error:
            if error.status == 401:
                raise
            return None
        return [each.get("message") or "" for each in found if each.get("annotation_level") == "failure"]

    def rerun_failed_jobs(self, run: Run) -> None:
        try:
            self.client.send("POST", f"{self.path}/actions/runs/{run.key}/rerun-failed-jobs")
        except RefusedError as error:
            raise FlaketriageError(f"{error} A re-run needs `actions: write`, and a run under 30 days old.") from None


def _conclusion(found: Json) -> str:
    return str(found.get("conclusion") or "neutral") if found["status"] == "completed" else ""


def _job(found: Json, run: Run) -> Job:
    started = times.from_iso(found["started_at"]) if found.get("started_at") else run.created
    ended = times.from_iso(found["completed_at"]) if found.get("completed_at") else started
    attempt = found.get("run_attempt") or 1
    url = found.get("html_url") or run.url
    return Job(str(found["id"]), found["name"], attempt, started, max(started, ended), _conclusion(found), url=url)
