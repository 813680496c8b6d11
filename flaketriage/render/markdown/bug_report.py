"""One cause as a bug report, ready to paste."""

from flaketriage import times
from flaketriage.render.markdown import markup as md
from flaketriage.render.wording.causes import how_often, roaming
from flaketriage.render.wording.findings import headline, joined
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Detail
from flaketriage.words import counted, listed

MOST_ROWS = 12
MOST_COMPANIONS = 3


def detail_markdown(detail: Detail) -> str:
    """Return a bug report of one cause."""
    cause = detail.cause
    return md.paragraphs(
        f"### {md.code(cause.title)}",
        md.bullets(f"**{label}:** {fact}" for label, fact in _facts(detail).items() if fact),
        md.fenced(cause.example.excerpt or headline(cause.example)),
        f"**Why it is judged {cause.verdict}**",
        md.bullets(md.prose(reason) for reason in cause.reasons),
        _by_job(detail),
        _latest_jobs(cause),
        f"<sub>flaketriage fingerprint `{cause.fingerprint}`</sub>\n",
    )


def _facts(detail: Detail) -> dict[str, str]:
    cause = detail.cause
    tests = listed([md.code(test) for test, _ in cause.tests.most_common()], most=5)
    period = f"{times.day(detail.window.since)} to {times.day(detail.window.until)}"
    companions = [f"{md.code(each.title)} ({counted(each.jobs, 'job')})" for each in detail.companions]
    return {
        "Verdict": f"{cause.verdict}, {cause.status} ({cause.category})",
        "How often": f"{how_often(cause)}; in {md.code(detail.repo.name)}, {period}",
        "Only on": listed([md.code(job) for job in cause.only_on]),
        "Since": f"first seen {times.day(cause.first_seen)}, last {times.day(cause.last_seen)}",
        "Proof": _proof(cause),
        "Tests": joined(tests, roaming(detail), by=". "),
        "Seen with": ", ".join(companions[:MOST_COMPANIONS]),
    }


def _proof(cause: Cause) -> str:
    if not cause.reruns:
        return ""
    return f"{cause.retry_passes} of {counted(cause.reruns, 're-run')} of the same job passed"


def _by_job(detail: Detail) -> str:
    if detail.cause.opportunities is None or len(detail.by_job) < 2:
        return ""
    rows = [[md.cell(job), f"{hit:,}", f"{chances:,}"] for job, hit, chances in detail.by_job[:MOST_ROWS]]
    return md.table(("Job", "Runs hit:", "Of:"), rows)


def _latest_jobs(cause: Cause) -> str:
    if not cause.links:
        return ""
    hits = {hit.url: hit for hit in cause.executions}
    jobs = (f"{md.link(times.day(hits[url].ended), url)} {md.code(hits[url].job)}" for url in cause.links)
    return md.paragraphs("**Latest jobs**", md.bullets(jobs))
