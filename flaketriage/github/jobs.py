"""A run's jobs, and their logs, annotations and artifacts."""

from contextlib import suppress
from http import HTTPStatus
from typing import IO, NamedTuple

from flaketriage.github import convert
from flaketriage.github.errors import RefusedError, UnavailableError
from flaketriage.github.replies import AnnotationReply, ArtifactPage, JobPage
from flaketriage.github.repository import Repository
from flaketriage.model.runs import Job, Run

READ_ACTIONS = "`actions: read` (classic: `repo`)"
LARGEST_ARTIFACT = 100 << 20
# A page of a large run can take GitHub too long, and get 502 however often it is asked for.
PAGE_SIZES = (100, 30, 10)


class JobList(NamedTuple):
    """The jobs of every attempt of one run."""

    jobs: list[Job]
    is_cut: bool = False  # GitHub counts more than it gave


class JobsApi:
    """One repository's jobs. It remembers what GitHub has turned down, so as not to spend requests on that again."""

    def __init__(self, repository: Repository) -> None:
        self._client, self._path = repository.client, repository.path
        self._large_workflows: set[str] = set()
        self._no_annotations: RefusedError | None = None

    def jobs(self, run: Run) -> JobList:
        """Return the jobs of every attempt."""
        *sizes, smallest = PAGE_SIZES
        if run.workflow in self._large_workflows:
            sizes.pop(0)
        for size in sizes:
            with suppress(UnavailableError):
                return self._jobs(run, size, retry=False)
        return self._jobs(run, smallest, retry=True)

    def _jobs(self, run: Run, size: int, *, retry: bool) -> JobList:
        path = f"{self._path}/actions/runs/{run.key}/jobs"
        pages = list(self._client.pages(path, JobPage, retry=retry, per_page=size, filter="all"))
        by_id = {each.id: each for page in pages for each in page.jobs}  # a job that starts meanwhile shifts the pages
        if size < min(PAGE_SIZES[0], len(by_id)):
            self._large_workflows.add(run.workflow)
        return JobList(convert.to_jobs(by_id.values(), run), is_cut=pages[-1].total_count > len(by_id))

    def log(self, job: Job, into: IO[bytes]) -> None:
        """Download a job's log."""
        self._client.download(f"{self._path}/actions/jobs/{job.key}/logs", into)

    def artifact(self, artifact_id: int, into: IO[bytes]) -> None:
        """Download an artifact, which is a zip or one bare file."""
        self._client.download(f"{self._path}/actions/artifacts/{artifact_id}/zip", into)

    def artifact_named(self, run: Run, job: Job, name: str) -> int | None:
        """Return the id of an artifact whose upload, being of an older kind, logged only its name."""
        usable = []
        for page in self._client.pages(f"{self._path}/actions/runs/{run.key}/artifacts", ArtifactPage):
            for each in page.artifacts:
                is_from_before = each.created_at and convert.to_seconds(each.created_at) < job.started
                if each.name == name and not (is_from_before or each.expired or each.size_in_bytes > LARGEST_ARTIFACT):
                    usable.append(each.id)
        return min(usable, default=None)  # a later one of that name is a later attempt's

    def annotations(self, job: Job) -> list[str]:
        """Return the messages of a job's failures. A fine-grained token is refused them all."""
        if self._no_annotations:
            raise self._no_annotations.with_traceback(None)
        try:
            found = list(self._client.items(f"{self._path}/check-runs/{job.key}/annotations", list[AnnotationReply]))
        except RefusedError as error:
            if error.status == HTTPStatus.FORBIDDEN:
                self._no_annotations = error
            raise
        return [each.message or "" for each in found if each.annotation_level == "failure"]
