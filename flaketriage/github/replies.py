"""The shapes of GitHub's replies. Each is validated here, once; only the fields that we use are named.

A field has a default if GitHub documents it as optional or null, or if recorded replies lack it.
"""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, lt=1 << 53)]  # one that the database can hold


class ErrorReply(Struct):
    message: str


class RepoReply(Struct):
    id: int
    full_name: str
    default_branch: str | None = None


class WorkflowReply(Struct):
    id: int
    path: str
    name: str | None = None


class WorkflowPage(Struct):
    workflows: list[WorkflowReply]


class PullNumber(Struct):
    number: Count


class HeadCommit(Struct):
    message: str | None = None


class RunReply(Struct):
    id: int
    created_at: datetime
    event: str
    head_sha: str
    html_url: str
    status: str | None
    conclusion: str | None = None
    workflow_id: int = 0
    path: str | None = None
    name: str | None = None
    run_attempt: Count | None = None
    head_branch: str | None = None
    display_title: str | None = None
    head_commit: HeadCommit | None = None
    head_repository: RepoReply | None = None
    pull_requests: list[PullNumber] | None = None


class RunPage(Struct):
    workflow_runs: list[RunReply]


class StepReply(Struct):
    number: Count
    name: str
    conclusion: str | None = None
    started_at: datetime | None = None
    completed_at: datetime | None = None


class JobReply(Struct):
    id: int
    run_id: int
    name: str
    status: str
    conclusion: str | None = None
    run_attempt: Count | None = None
    created_at: datetime | None = None
    started_at: datetime | None = None
    completed_at: datetime | None = None
    html_url: str | None = None
    steps: list[StepReply] | None = None
    labels: list[str] | None = None
    runner_id: int | None = None
    runner_name: str | None = None


class JobPage(Struct):
    jobs: list[JobReply]


class AnnotationReply(Struct):
    annotation_level: str | None = None
    message: str | None = None


class ArtifactReply(Struct):
    id: int
    name: str
    created_at: datetime
    size_in_bytes: int = 0
    expired: bool = False


class ArtifactPage(Struct):
    artifacts: list[ArtifactReply]


class CommitReply(Struct):
    sha: str


class PullReply(Struct):
    head: CommitReply


class UserReply(Struct):
    login: str
    type: str = "User"


class CommentReply(Struct):
    id: int
    html_url: str
    body: str | None = None
    user: UserReply | None = None


class IssueReply(Struct):
    number: int
    html_url: str
    body: str | None = None
    user: UserReply | None = None
    pull_request: object = None  # present if it is one
