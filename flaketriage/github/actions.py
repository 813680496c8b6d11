"""One repository's runs, jobs, logs and artifacts."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import IO, NamedTuple, TypeVar
from urllib.parse import quote

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.github import convert, replies
from flaketriage.github.client import Client
from flaketriage.github.errors import RefusedError
from flaketriage.github.urls import Target
from flaketriage.model.runs import Job, Repo, Run, Window
from flaketriage.words import listed

MOST_RESULTS = 1000  # of any filtered listing of runs
LARGEST_ARTIFACT = 100 << 20
FULL_SHA = 40  # digits

T = TypeVar("T")


class Workflow(NamedTuple):
    """How the API names a workflow, and how its runs do."""

    key: str  # its id or its file's name
    path: str


class Actions:
    """Making one looks the repository up, which also follows a rename."""

    def __init__(self, client: Client, name: str) -> None:
        self.client, self.given_name = client, name
        found = self._find(f"/repos/{name}", replies.RepoReply, f"the repository {name}")
        self.repo = Repo(client.host, found.full_name, found.id, found.default_branch)
        self.path = f"/repos/{self.repo.name}"

    def _find(self, path: str, shape: type[T], what: str) -> T:
        try:
            return self.client.get(path, shape)
        except RefusedError as error:
            if not error.is_absent and error.status != HTTPStatus.UNPROCESSABLE_ENTITY:
                raise
            raise FlaketriageError(
                f"{self.client.host} cannot find {what}. Check the spelling, and that the token may read it; "
                "GitHub also deletes runs after 90 days or fewer."
            ) from None

    def runs_at(self, target: Target) -> list[Run]:
        """Return the run that a target names; for a pull request or a commit, the latest of each workflow."""
        if target.kind in ("run", "job"):
            return [self._one_run(target)]
        sha = self._commit_of(target)
        newest_first = [run for page in self._run_pages(f"{self.path}/actions/runs", head_sha=sha) for run in page]
        if not newest_first:
            raise FlaketriageError(
                f"No Actions runs are kept for commit {sha[:7]} of {self.repo.name}. Give a run's URL."
            )
        return list({(run.workflow, run.event): run for run in reversed(newest_first)}.values())

    def _one_run(self, target: Target) -> Run:
        key, name = target.key, self.repo.name
        if target.kind == "job":
            job = self._find(f"{self.path}/actions/jobs/{key}", replies.JobReply, f"the Actions job {key} in {name}")
            key = str(job.run_id)
        found = self._find(f"{self.path}/actions/runs/{key}", replies.RunReply, f"run {key} in {name}")
        return convert.to_run(found, self.repo)

    def _commit_of(self, target: Target) -> str:
        key, name = target.key, self.repo.name
        if target.kind == "pull":
            return self._find(f"{self.path}/pulls/{key}", replies.PullReply, f"pull request {key} of {name}").head.sha
        if len(key) >= FULL_SHA:
            return key
        return self._find(f"{self.path}/commits/{key}", replies.CommitReply, f"commit {key} in {name}").sha

    def _run_pages(self, path: str, **filters: str) -> Iterator[list[Run]]:
        for page in self.client.pages(path, replies.RunPage, **filters):
            yield [convert.to_run(each, self.repo) for each in page.workflow_runs]

    def workflow(self, wanted: str) -> Workflow:
        """Find a workflow by its file, name or id."""
        pages = self.client.pages(f"{self.path}/actions/workflows", replies.WorkflowPage)
        known = [each for page in pages for each in page.workflows]
        for each in known:
            spellings = (each.path, each.path.rpartition("/")[2], each.name or "", str(each.id))
            if wanted.casefold() in map(str.casefold, spellings):
                return Workflow(str(each.id), each.path)
        files = listed([each.path.rpartition("/")[2] for each in known], most=12) or "none"
        raise FlaketriageError(f"{self.repo.name} has no workflow {wanted!r}. It has: {files}.")

    def list_runs(self, window: Window, workflow: Workflow | None) -> Iterator[tuple[list[Run], int]]:
        """Yield pages, newest first, each with the time from which the window is now fully listed."""
        path = f"{self.path}/actions/runs"
        if workflow:
            path = f"{self.path}/actions/workflows/{quote(workflow.key, safe='')}/runs"
        until = window.until
        while until >= window.since:
            count, oldest = 0, until
            for runs in self._run_pages(path, created=f"{times.iso(window.since)}..{times.iso(until)}"):
                count, oldest = count + len(runs), min([oldest, *(run.created for run in runs)])
                yield runs, oldest + 1
            if count < MOST_RESULTS:
                break
            until = min(oldest, until - 1)  # the cap was reached: ask again for what is older
        yield [], window.since

    def jobs(self, run: Run) -> list[Job]:
        """Return the jobs of every attempt."""
        pages = self.client.pages(f"{self.path}/actions/runs/{run.key}/jobs", replies.JobPage, filter="all")
        return convert.to_jobs([each for page in pages for each in page.jobs], run)

    def log(self, job: Job, into: IO[bytes]) -> bool:
        """Download a job's log. Return False if it has expired or was never uploaded."""
        return self._download(f"{self.path}/actions/jobs/{job.key}/logs", into)

    def artifact(self, artifact_id: int, into: IO[bytes]) -> bool:
        """Download an artifact. Return False if it has expired."""
        return self._download(f"{self.path}/actions/artifacts/{artifact_id}/zip", into)

    def _download(self, path: str, into: IO[bytes]) -> bool:
        try:
            self.client.download(path, into)
        except RefusedError as error:
            if error.status == HTTPStatus.FORBIDDEN:
                raise FlaketriageError(f"{error} Logs need a token with `actions: read` (classic: `repo`).") from None
            if not error.is_absent:
                raise
            return False
        return True

    def artifact_named(self, run: Run, job: Job, name: str) -> int | None:
        """Return the id of an artifact whose upload, being of an older kind, logged only its name."""
        for page in self.client.pages(f"{self.path}/actions/runs/{run.key}/artifacts", replies.ArtifactPage):
            for each in page.artifacts:
                is_usable = each.name == name and not each.expired and each.size_in_bytes <= LARGEST_ARTIFACT
                if is_usable and convert.to_seconds(each.created_at) >= job.started:
                    return each.id
        return None

    def annotations(self, job: Job) -> list[str] | None:
        """Return the messages of a job's failures, or None if they cannot be had, as with any fine-grained token."""
        path = f"{self.path}/check-runs/{job.key}/annotations"
        try:
            found = list(self.client.items(path, list[replies.AnnotationReply]))
        except RefusedError as error:
            if error.status == HTTPStatus.UNAUTHORIZED:
                raise
            return None
        return [each.message or "" for each in found if each.annotation_level == "failure"]

    def rerun_failed_jobs(self, run: Run) -> None:
        """Start another attempt of a run's failed jobs."""
        try:
            self.client.send("POST", f"{self.path}/actions/runs/{run.key}/rerun-failed-jobs")
        except RefusedError as error:
            raise FlaketriageError(f"{error} A re-run needs `actions: write`, and a run under 30 days old.") from None
