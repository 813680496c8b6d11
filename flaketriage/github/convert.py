"""From GitHub's replies to the model's runs and jobs. Pure."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from flaketriage import times
from flaketriage.github.replies import JobReply, RepoReply, RunReply, StepReply
from flaketriage.model.runs import RED, Job, Repo, Run, Step
from flaketriage.patterns import pattern

DELETED_FORK = "a deleted fork"
LONGEST_TITLE = 500  # characters; a merge or a Reapply names its pull request in its first lines

_JOB_CONCLUSIONS = ("", "success", *RED, "cancelled", "skipped", "neutral", "action_required", "stale")
_DEPENDABOT = "dynamic/dependabot/"
_UPDATE_NUMBER = pattern(r" - Update #[0-9]{1,20}$")
_QUEUE_BRANCH = pattern(r"gh-readonly-queue/(.{1,255})/pr-([0-9]{1,12})-\w+")


def to_seconds(moment: datetime) -> int:
    """Return a time as the model keeps it."""
    return times.from_iso(moment.isoformat())


def to_run(reply: RunReply, repo: Repo) -> Run:
    """Return a run of `repo`, as of its latest attempt."""
    pull, base = _pull_and_base(reply)
    return Run(
        key=str(reply.id),
        created=to_seconds(reply.created_at),
        workflow=_workflow(reply),
        workflow_name=_workflow_name(reply),
        event=reply.event,
        branch=reply.head_branch or "",
        commit=reply.head_sha,
        fork=_fork(reply, repo),
        pull=pull,
        attempt=reply.run_attempt or 1,
        conclusion=_run_conclusion(reply),
        url=reply.html_url,
        title=_title(reply),
        base=base,
    )


def _workflow(reply: RunReply) -> str:
    """Dependabot's updates share one path and one job's name, though one can fail for weeks while the others pass."""
    path = (reply.path or str(reply.workflow_id)).partition("@")[0]
    if path.startswith(_DEPENDABOT):
        return f"{path}/{_workflow_name(reply)}"
    return path


def _workflow_name(reply: RunReply) -> str:
    if (reply.path or "").startswith(_DEPENDABOT):
        return _UPDATE_NUMBER.sub("", reply.name or reply.display_title or "")
    return reply.name or ""


def _title(reply: RunReply) -> str:
    if reply.event in ("schedule", "dynamic"):
        return ""  # they test whatever commit is the newest
    shown, message = reply.display_title or "", ""
    if reply.head_commit:
        message = reply.head_commit.message or ""
    if message.startswith(shown.removesuffix("…")):  # a push is shown by its commit's subject, cut short
        return message[:LONGEST_TITLE]
    return f"{shown}\n{message}".strip()[:LONGEST_TITLE]


def _fork(reply: RunReply, repo: Repo) -> str:
    if reply.head_repository is None and not reply.event.startswith("pull_request"):
        return ""
    return fork_name(reply.head_repository, repo)


def fork_name(head: RepoReply | None, repo: Repo) -> str:
    """Return the name of a pull request's head repository, or nothing if that is `repo` itself."""
    if head is None:
        return DELETED_FORK
    if head.id == repo.github_id:
        return ""
    return head.full_name


def _pull_and_base(reply: RunReply) -> tuple[int | None, str]:
    """`pull_requests` lists every open one that fits, not the one that started the run."""
    if reply.event == "pull_request" and reply.pull_requests and len(reply.pull_requests) == 1:
        (only,) = reply.pull_requests
        return only.number, only.base.ref
    if reply.event == "merge_group" and (queued := _QUEUE_BRANCH.fullmatch(reply.head_branch or "")):
        return int(queued[2]), queued[1]
    return None, ""


def _conclusion(reply: RunReply | JobReply) -> str:
    """One that is completed and has no conclusion yet has not passed."""
    if reply.status not in ("completed", None):
        return ""
    return reply.conclusion or ""


def _run_conclusion(reply: RunReply) -> str:
    """A file that cannot even be parsed gives a plain `failure` at once, with its path in place of its name."""
    conclusion, ended = _conclusion(reply), _known(reply.updated_at)
    if conclusion == "failure" and reply.name == reply.path and ended and ended - to_seconds(reply.created_at) <= 1:
        return "startup_failure"
    return conclusion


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
    if any(job.conclusion in (*RED, "cancelled") for job in jobs):
        return jobs
    return [replace(job, steps=()) for job in jobs]  # they would be most of the database, and explain nothing


def _ended_before_it_was_made(job: Job, reply: JobReply) -> bool:
    return job.attempt > 1 and reply.created_at is not None and job.ended < to_seconds(reply.created_at)


def _job(reply: JobReply, run: Run) -> Job:
    started = _known(reply.started_at) or _known(reply.created_at) or run.created
    ended = max(started, _known(reply.completed_at) or started)
    if reply.conclusion == "cancelled" and not _has_run(reply):
        started = ended  # it only waited for a runner
    return Job(
        key=str(reply.id),
        name=reply.name,
        attempt=reply.run_attempt or 1,
        started=started,
        ended=ended,
        conclusion=_job_conclusion(reply),
        url=reply.html_url or run.url,
        steps=tuple(_step(each) for each in sorted(reply.steps or (), key=lambda each: each.number)),
        is_reporter=_is_reporter(reply),
    )


def _job_conclusion(reply: JobReply) -> str:
    """One that we have never heard of is no pass, so the job is read as a failed one is."""
    conclusion = _conclusion(reply)
    if conclusion in _JOB_CONCLUSIONS:
        return conclusion
    return "failure"


def _is_reporter(reply: JobReply) -> bool:
    """A real job can lack steps and a runner too, but it has labels, unless it was stopped before it asked for one."""
    return reply.labels == [] and not _has_run(reply) and reply.conclusion not in ("skipped", "cancelled")


def _has_run(reply: JobReply) -> bool:
    return bool(reply.steps or reply.runner_id or reply.runner_name)


def _step(reply: StepReply) -> Step:
    return Step(reply.number, reply.name, reply.conclusion or "", _known(reply.started_at), _known(reply.completed_at))


def _known(moment: datetime | None) -> int | None:
    if moment is None:
        return None
    return to_seconds(moment) or None  # a step that never ran can be dated in the year 1
