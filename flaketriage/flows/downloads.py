"""Getting one job's inputs from GitHub and reading them. These run in worker threads."""

from contextlib import ExitStack
from typing import NamedTuple

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.extract.log import annotations
from flaketriage.github.actions import LARGEST_ARTIFACT, Actions
from flaketriage.inputs import archives
from flaketriage.inputs.files import new_spool, spooled
from flaketriage.model.findings import InputKind, Reading
from flaketriage.model.runs import Job, Run
from flaketriage.patterns import pattern

_MAY_HOLD_JUNIT = pattern(r"(?i)unit|test|result|report|surefire|failsafe|\.xml$")
_HOLDS_SOMETHING_ELSE = pattern(r"(?i)cov(?:erage)?\b|screenshot|video|trace|playwright-report|binar|wheel|\blogs?\b")


class Download(NamedTuple):
    kind: InputKind
    key: str
    reading: Reading | None  # None if it is gone or cannot be read
    problem: str = ""


def of_job(actions: Actions, job: Job) -> list[Download]:
    """Get what says how a job went. Annotations cost a request, so are asked for only where the log cannot tell."""
    messages = None
    if job.conclusion == "cancelled":
        messages = actions.annotations(job)
        if messages is None:
            return [Download("annotations", "", None)]
        if not annotations.is_own_fault(messages):
            return [Download("annotations", "", Reading())]
    log = _log(actions, job)
    if job.conclusion == "success" or (log.reading and _says_all(log.reading, cancelled=bool(messages))):
        return [log]
    messages = messages or actions.annotations(job)
    if messages is None:
        return [log, Download("annotations", "", None)]
    return [log, Download("annotations", "", reading.read_annotations(messages))]


def _says_all(log: Reading, *, cancelled: bool) -> bool:
    """Of a step that failed without a word, annotations only repeat the exit code."""
    causes = [each for each in log.findings if each.role == "cause" and not (cancelled and each.category == "unknown")]
    return log.complete and bool(causes)


def _log(actions: Actions, job: Job) -> Download:
    with new_spool() as spool:
        try:
            if not actions.log(job, spool):
                return Download("log", "", None)
            return Download("log", "", reading.read_log(spooled(job.url, spool).chunks, job.conclusion, keep=True))
        except UnreadableError as error:
            return Download("log", "", None, f"The log of {job.url}: {error}")


def junit_keys(log: Reading) -> list[str]:
    """Return the keys of the artifacts that may hold a job's JUnit XML. Only its log says which are its own."""
    keys = []
    for name, (artifact_id, size) in log.artifacts.items():
        likely = "junit" in name.lower() or (_MAY_HOLD_JUNIT.search(name) and not _HOLDS_SOMETHING_ELSE.search(name))
        if likely and size <= LARGEST_ARTIFACT:
            keys.append(f"id:{artifact_id}" if artifact_id else f"name:{name}")
    return keys


def of_artifact(actions: Actions, run: Run, job: Job, key: str) -> Download:
    """Get the JUnit XML in an artifact that `junit_keys` gave."""
    how, _, which = key.partition(":")
    artifact_id = int(which) if how == "id" else actions.artifact_named(run, job, which)
    with new_spool() as spool, ExitStack() as resources:
        try:
            if artifact_id is None or not actions.artifact(artifact_id, spool):
                return Download("junit", key, None)
            whole = spooled(f"artifact {artifact_id}", spool)  # one file can be uploaded without a zip around it
            files = archives.members(whole, resources) if archives.is_zip(whole) else [whole]
            documents = (each.chunks() for each in files if each.is_xml())
            return Download("junit", key, reading.read_junit(documents, keep=True, skip_foreign=True))
        except UnreadableError as error:
            return Download("junit", key, None, f"An artifact of {job.url}: {error}")
