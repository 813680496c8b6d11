"""One cause as a bug report, ready to paste."""

from flaketriage import times
from flaketriage.model.commits import SHORT_COMMIT, Commit
from flaketriage.model.owners import Owned
from flaketriage.render.markdown import markup as md
from flaketriage.render.wording import causes as wording
from flaketriage.render.wording import overview
from flaketriage.render.wording.findings import joined
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Detail, FailedJob, HowItRan, failed_jobs
from flaketriage.words import counted, listed

MOST_ROWS = 12
MOST_COMPANIONS = 3
MOST_FAILED_JOBS = 5


def detail_markdown(detail: Detail) -> str:
    """Return a bug report of one cause."""
    cause, commits = detail.cause, map(_commit, detail.suspects.commits)
    return md.paragraphs(
        f"### {md.code(cause.title)}",
        md.bullets(f"**{label}:** {fact}" for label, fact in _facts(detail).items() if fact),
        md.fenced(wording.evidence(cause)),
        _section(f"Why it is judged {cause.verdict}", md.bullets(map(md.prose, cause.reasons))),
        _section("Commits that may have brought it, likeliest first", md.bullets(commits, MOST_ROWS)),
        _by_job(detail),
        _section("Latest jobs", md.bullets(map(_failed_job, failed_jobs(cause)[:MOST_FAILED_JOBS]))),
        _section("How CI last ran it", _how_it_ran(detail.how_it_ran)),
        f"<sub>flaketriage fingerprint `{cause.fingerprint}`</sub>\n",
    )


def onset_markdown(cause: Cause) -> str:
    """Say when the cause began, with a link to the commits."""
    sentences = md.prose(" ".join(wording.onset(cause)))
    if cause.onset and cause.onset.compare_url:
        return f"{sentences} {md.link('Compare them', cause.onset.compare_url)}."
    return sentences


def owners_fact(owned: Owned) -> dict[str, str]:
    """Return the owners under their label, as code so that they ping nobody."""
    names = ", ".join(map(md.code, owned.names))
    if owned.through_test:
        return {"Owners of its test": names}
    return {"Owners": names}


def _section(heading: str, body: str) -> str:
    if not body:
        return ""
    return md.paragraphs(f"**{heading}**", body)


def _facts(detail: Detail) -> dict[str, str]:
    cause = detail.cause
    tests = listed([md.code(test) for test, _ in cause.tests.most_common()], most=5)
    companions = [f"{md.code(each.title)} ({counted(each.jobs, 'job')})" for each in detail.companions]
    return {
        "Verdict": f"{cause.verdict} (status {cause.status}, symptom {cause.category})",
        "Window": f"{md.code(detail.repo.name)}, {overview.dates(detail.window)}",
        "How often": wording.how_often(cause),
        "Only on": listed([md.code(job) for job in cause.only_on]),
        "Since": f"first seen {times.day(cause.first_seen)}, last {times.day(cause.last_seen)}",
        "How it began": onset_markdown(cause),
        "Tried again": wording.retries(cause),
        "Tests": joined(tests, wording.roaming(detail), by=". "),
        "In": md.code(wording.place(cause)),
        **owners_fact(detail.ownership.of(cause)),
        "Seen with": ", ".join(companions[:MOST_COMPANIONS]),
    }


def _commit(commit: Commit) -> str:
    said = f"{commit.sha[:SHORT_COMMIT]} {md.code(commit.subject)}, by {md.prose(commit.author)}"
    if commit.touches:
        return f"{said}: touches its code or test"
    return said


def _by_job(detail: Detail) -> str:
    if detail.cause.opportunities is None or len(detail.by_job) < 2:
        return ""
    rows = [[md.cell(job), wording.runs_out_of(hit, chances)] for job, hit, chances in detail.by_job[:MOST_ROWS]]
    return md.table(("Job", "It hit:"), rows)


def _failed_job(job: FailedJob) -> str:
    day = md.link(times.day(job.occurrence.ended), job.occurrence.url)
    return joined(f"{day} {md.code(job.occurrence.job)}", md.code(job.run.branch), wording.afterwards(job))


def _how_it_ran(ran: HowItRan) -> str:
    seeds = ", ".join(md.code(f"{name}={value}") for name, value in ran.seeds.items())
    facts = {"Job": md.code(ran.job), "Commit": md.code(ran.commit), "Seeds": seeds}
    named = md.bullets(f"{label}: {fact}" for label, fact in facts.items() if fact)
    return md.paragraphs(named, ran.command and md.fenced(md.shortened(ran.command)))
