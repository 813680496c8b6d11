"""From GitHub's replies to the model's runs and jobs. Pure."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from flaketriage import times
from flaketriage.github.replies import JobReply, RunReply
from flaketriage.model.runs import Job, Repo, Run

DELETED_FORK = "a deleted fork"


def to_seconds(moment: datetime) -> int:
    """Return a time as the model keeps it."""
    return times.from_iso(moment.isoformat())


def to_run(reply: RunReply, repo: Repo) -> Run:
    """Return a run of `repo`, as of its latest attempt."""
    return Run(
        key=str(reply.id),
        created=to_seconds(reply.created_at),
        workflow=(reply.path or str(reply.workflow_id)).partition("@")[0],
        workflow_name=reply.name or "",
        event=reply.event,
        branch=reply.head_branch or "",
        commit=reply.head_sha,
        fork=_fork(reply, repo),
        pull=_pull_number(reply),
        attempt=reply.run_attempt or 1,
        conclusion=_conclusion(reply),
        url=reply.html_url,
    )


def _fork(reply: RunReply, repo: Repo) -> str:
    head = reply.head_repository
    if head is None and reply.event.startswith("pull_request"):
        return DELETED_FORK
    if head is None or head.id == repo.github_id:
        return ""
    return head.full_name


def _pull_number(reply: RunReply) -> int | None:
    """`pull_requests` lists every open one that fits, not the one that started the run."""
    if reply.event == "pull_request" and reply.pull_requests and len(reply.pull_requests) == 1:
        return reply.pull_requests[0].number
    return None


def _conclusion(reply: RunReply | JobReply) -> str:
    if reply.status != "completed":
        return ""
    return reply.conclusion or "neutral"


def to_jobs(replies: Iterable[JobReply], run: Run) -> list[Job]:
    """Return the jobs of every attempt, oldest attempt first.

    A re-run lists the jobs that it left alone again, with new ids and their old times. Those did not execute.
    """
    jobs = []
    first_attempts: dict[tuple[str, int], int] = {}
    for reply in sorted(replies, key=lambda reply: reply.run_attempt or 1):
        job = _job(reply, run)
        was_listed_before = first_attempts.setdefault((job.name, job.started), job.attempt) < job.attempt
        jobs.append(replace(job, executed=not was_listed_before and not _ended_before_it_was_made(job, reply)))
    return jobs


def _ended_before_it_was_made(job: Job, reply: JobReply) -> bool:
    return job.attempt > 1 and reply.created_at is not None and job.ended < to_seconds(reply.created_at)


def _job(reply: JobReply, run: Run) -> Job:
    started = ended = run.created
    if reply.started_at:
        started = ended = to_seconds(reply.started_at)
    if reply.completed_at:
        ended = max(started, to_seconds(reply.completed_at))
    return Job(
        key=str(reply.id),
        name=reply.name,
        attempt=reply.run_attempt or 1,
        started=started,
        ended=ended,
        conclusion=_conclusion(reply),
        url=reply.html_url or run.url,
    )
