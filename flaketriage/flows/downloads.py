"""Getting one job's inputs from GitHub and reading them. These run in worker threads."""

from collections.abc import Collection, Sequence
from http import HTTPStatus
from typing import NamedTuple

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.extract.log import annotations
from flaketriage.github.errors import RefusedError
from flaketriage.github.jobs import READ_ACTIONS, JobsApi
from flaketriage.inputs import archives, names
from flaketriage.inputs.source import Source, new_spool, spooled
from flaketriage.inputs.unread import Unread
from flaketriage.model.findings import InputKind, Reading
from flaketriage.model.inputs import Input, InputState
from flaketriage.model.runs import Job, Run
from flaketriage.patterns import pattern

NO_ANNOTATIONS = (
    "GitHub refused annotations. Only they tell a hang from other cancellations, and why a job has no log, so such "
    "jobs stay unread or unexplained. They need `checks: read`, which a fine-grained token cannot have."
)
SHORTEST_TIME_LIMIT = 60  # seconds; a job that was cancelled sooner did not hang

# Each line of a runner's log has its time. A proxy's or a server's own words do not.
_FROM_A_RUNNER = pattern(r"[0-9]{2}:[0-9]{2}\.[0-9]{7}Z |##\[")


class Download(NamedTuple):
    """What came of asking for one input."""

    input: Input
    warning: str = ""
    messages: Sequence[str] = ()  # of annotations


def of_job(api: JobsApi, job: Job, due: Collection[InputKind]) -> list[Download]:
    """Get what says how a job went, of the kinds that are due."""
    if "log" not in due or job.is_reporter:
        return [_annotations(api, job)]
    if "annotations" not in due or job.conclusion == "success":
        return [_log(api, job)]
    if job.conclusion == "cancelled":
        return _of_cancelled_job(api, job)
    log = _log(api, job)
    if _says_all(log.input, job):
        return [log]  # annotations would cost another request
    return _with_annotations(log, _annotations(api, job))


def _of_cancelled_job(api: JobsApi, job: Job) -> list[Download]:
    """Most are stopped by fail-fast, a newer push or a person, and their logs say nothing about the code."""
    said = _annotations(api, job)
    if said.input.state != "read":
        return [said]
    says_nothing = Download(said.input._replace(reading=Reading()))
    if not annotations.is_own_fault(said.messages):
        if annotations.was_stopped_from_outside(said.messages) or job.ended - job.started < SHORTEST_TIME_LIMIT:
            return [says_nothing]
        return [Download(Input("annotations", "", "missing"))]  # it may have hung
    log = _log(api, job)
    if _says_all(log.input, job):
        return [log, says_nothing]
    return _with_annotations(log, said)


def _says_all(log: Input, job: Job) -> bool:
    """Of a step that failed without a word, annotations only repeat the exit code. Of a hang, they say more."""
    causes = [each for each in log.findings if each.role == "cause"]
    if job.conclusion == "cancelled":
        causes = [each for each in causes if each.category != "unknown"]
    return bool(log.reading and log.reading.complete and causes)


def _with_annotations(log: Download, said: Download) -> list[Download]:
    runner_was_lost = any(each.category == "infra" for each in said.input.findings)  # or was never given
    if log.input.state == "missing" and runner_was_lost:
        return [Download(Input("log", "", "gone")), said]
    return [log, said]


def _annotations(api: JobsApi, job: Job) -> Download:
    try:
        messages = api.annotations(job)
    except RefusedError as error:
        if error.status == HTTPStatus.FORBIDDEN:
            return Download(Input("annotations", "", "refused"), NO_ANNOTATIONS)
        return _refused("annotations", "", error)
    return Download(Input("annotations", "", "read", reading.read_annotations(messages)), messages=messages)


def _log(api: JobsApi, job: Job) -> Download:
    with new_spool() as spool:
        try:
            api.log(job, spool)
            log = spooled(job.url, spool)
            if not _FROM_A_RUNNER.search(next(log.chunks(), b"").decode("latin-1")):
                return Download(Input("log", "", "missing"))
            found = reading.read_log(log.chunks, job.conclusion, steps=job.steps, keep=True)
        except RefusedError as error:
            if error.is_about_token:
                raise error.needing(READ_ACTIONS) from None
            return _refused("log", "", error)
        except UnreadableError as error:
            return Download(Input("log", "", "gone"), f"The log of {job.url}: {error}")
    return Download(Input("log", "", "read", found))


def of_artifact(api: JobsApi, run: Run, job: Job, key: str) -> list[Download]:
    """Get the JUnit XML in one of the artifacts that `artifacts.junit_keys` gave."""
    with new_spool() as spool:
        try:
            if artifact_id := _artifact_id(api, run, job, key):
                api.artifact(artifact_id, spool)
            if not spool.tell():
                return [Download(Input("junit", key, "missing"))]
            return [_junit(key, spooled(f"An artifact of {job.url}", spool))]
        except RefusedError as error:
            return [_refused("junit", key, error)]
        except UnreadableError as error:
            return [Download(Input("junit", key, "gone"), f"An artifact of {job.url}: {error}")]


def _junit(key: str, artifact: Source) -> Download:
    """It is a zip, or one file that was uploaded without a zip around it."""
    unread = Unread()
    documents = (each.chunks() for each in archives.unpacked(artifact, unread) if each.is_xml())
    found = reading.read_junit(documents, keep=True, skip_foreign=True)
    problems = [each for each in unread.problems if not each.endswith(names.HOLDS_NOTHING)]
    if found.damage:
        problems.append(f"{artifact.name}: {found.damage}")
    return Download(Input("junit", key, "read", found), " ".join(problems))


def _artifact_id(api: JobsApi, run: Run, job: Job, key: str) -> int | None:
    how, _, which = key.partition(":")
    if how == "id":
        return int(which)
    return api.artifact_named(run, job, which)


def _refused(kind: InputKind, key: str, error: RefusedError) -> Download:
    """Only a file that has expired is gone for good."""
    if error.status == HTTPStatus.UNAUTHORIZED:
        raise error
    state: InputState = "missing"
    if error.status == HTTPStatus.GONE and kind != "annotations":
        state = "gone"
    if error.is_absent:
        return Download(Input(kind, key, state))
    return Download(Input(kind, key, state), str(error))
