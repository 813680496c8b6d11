"""Listing a repository's workflows, and its runs over a period."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from flaketriage import times
from flaketriage.github import convert
from flaketriage.github.errors import UnavailableError
from flaketriage.github.replies import RunPage, WorkflowPage, WorkflowReply
from flaketriage.github.repository import NotFoundError, Repository
from flaketriage.model.runs import Run, Window
from flaketriage.words import listed

MOST_RESULTS = 1000  # of any filtered listing of runs


class Workflow(NamedTuple):
    """How the API names a workflow, and how its runs do."""

    key: str  # its id or its file's name
    path: str


def workflow_named(repository: Repository, wanted: str) -> Workflow:
    """Find a workflow by its file, name or id."""
    known = _workflows(repository)
    for each in known:
        spellings = (each.path, each.path.rpartition("/")[2], each.name or "", str(each.id))
        if wanted.casefold() in map(str.casefold, spellings):
            return Workflow(str(each.id), each.path)
    files = listed([each.path.rpartition("/")[2] for each in known], most=12) or "none"
    raise NotFoundError(f"{repository.name} has no workflow {wanted!r}. It has: {files}.")


def workflow_of(repository: Repository, run: Run) -> Workflow | None:
    """Return a run's workflow, unless the repository does not list it. GitHub's own have no file to ask for."""
    if run.event != "dynamic":
        return Workflow(run.workflow.rpartition("/")[2], run.workflow)
    for each in _workflows(repository):
        if f"{run.workflow}/".startswith(f"{each.path}/"):
            return Workflow(str(each.id), run.workflow)
    return None


def _workflows(repository: Repository) -> list[WorkflowReply]:
    found = repository.client.pages(f"{repository.path}/actions/workflows", WorkflowPage)
    return [each for page in found for each in page.workflows]


def pages(repository: Repository, workflow: Workflow | None = None, **filters: str) -> Iterator[list[Run]]:
    """Yield pages of runs, newest first."""
    path = f"{repository.path}/actions/runs"
    if workflow:
        path = f"{repository.path}/actions/workflows/{quote(workflow.key, safe='')}/runs"
    has_begun = False
    for page in repository.client.pages(path, RunPage, retry=True, **filters):
        if page.total_count and not (page.workflow_runs or filters or has_begun):
            raise UnavailableError(f"GitHub counts runs in {path}, but listed none. Run this again later.")
        has_begun = True
        yield [convert.to_run(each, repository.repo) for each in page.workflow_runs]


def runs_since(repository: Repository, workflow: Workflow | None, window: Window) -> Iterator[tuple[list[Run], int]]:
    """Yield pages, newest first, each with the time from which a window that ends now is fully listed.

    A filtered listing comes from a search index, which can lack the newest runs for days. So a filter is used only to
    go on where a listing may have been cut off.
    """
    listing, oldest = pages(repository, workflow), window.until
    while True:
        count, began = 0, oldest
        for runs in filter(None, listing):
            count, oldest = count + len(runs), min(oldest, runs[-1].created)
            yield [run for run in runs if run.created >= window.since], max(oldest + 1, window.since)
            if oldest < window.since:
                return
        oldest = min(oldest, began - 1)  # even if one second held a whole listing
        if count < MOST_RESULTS or oldest < window.since:
            yield [], window.since
            return
        listing = pages(repository, workflow, created=f"{times.iso(window.since)}..{times.iso(oldest)}")
