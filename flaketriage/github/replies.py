"""The shapes of GitHub's replies. Each is validated here, once; only the fields that we use are named.

A field has a default if GitHub documents it as optional or null, or if recorded replies lack it.
"""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct, field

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


class BranchReply(Struct):
    ref: str = ""


class PullMention(Struct):
    number: Count
    base: BranchReply = field(default_factory=BranchReply)


class HeadCommit(Struct):
    message: str | None = None


class RunReply(Struct):
    id: int
    created_at: datetime
    event: str
    head_sha: str
    html_url: str
    status: str | None = None
    conclusion: str | None = None
    updated_at: datetime | None = None
    workflow_id: int = 0
    path: str | None = None
    name: str | None = None
    run_attempt: Count | None = None
    head_branch: str | None = None
    display_title: str | None = None
    head_commit: HeadCommit | None = None
    head_repository: RepoReply | None = None
    pull_requests: list[PullMention] | None = None


class RunPage(Struct):
    workflow_runs: list[RunReply]
    total_count: int = 0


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
    total_count: int = 0


class AnnotationReply(Struct):
    annotation_level: str | None = None
    message: str | None = None


class ArtifactReply(Struct):
    id: int
    name: str
    created_at: datetime | None = None
    size_in_bytes: int = 0
    expired: bool = False


class ArtifactPage(Struct):
    artifacts: list[ArtifactReply]


class CommitReply(Struct):
    sha: str


class HeadReply(Struct):
    sha: str
    ref: str
    repo: RepoReply | None = None  # None once a fork is deleted


class PullReply(Struct):
    number: Count
    state: str
    head: HeadReply
    base: BranchReply


class UserReply(Struct):
    login: str
    type: str = "User"


class WritingReply(Struct, kw_only=True):
    """What an issue and a comment share."""

    html_url: str
    body: str | None = None
    user: UserReply | None = None
    performed_via_github_app: object = None


class CommentReply(WritingReply):
    id: int
    url: str = ""


class IssueReply(WritingReply):
    number: int
    pull_request: object = None  # present if it is one
