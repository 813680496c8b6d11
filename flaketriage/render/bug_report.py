"""One cause as a bug report, ready to paste."""

from flaketriage import times
from flaketriage.render import markdown as md
from flaketriage.render import phrases
from flaketriage.render.findings import headline
from flaketriage.triage.report import Detail
from flaketriage.words import counted, listed

MOST_ROWS = 12


def of(shown: Detail) -> str:
    cause = shown.cause
    links = {hit.url: hit for hit in cause.executions}
    return md.paragraphs(
        f"### {md.code(cause.title)}",
        "\n".join(f"- **{label}:** {fact}" for label, fact in _facts(shown) if fact),
        md.fenced(cause.example.excerpt or headline(cause.example)),
        f"**Why it is judged {cause.verdict}**",
        "\n".join(f"- {md.prose(reason)}" for reason in cause.reasons),
        _by_job(shown),
        "**Latest jobs**" * bool(cause.links),
        "\n".join(f"- {md.link(times.day(links[url].ended), url)} {md.code(links[url].job)}" for url in cause.links),
        f"<sub>flaketriage fingerprint `{cause.fingerprint}`</sub>\n",
    )


def _facts(shown: Detail) -> list[tuple[str, str]]:
    cause = shown.cause
    tests = listed([md.code(test) for test, _ in cause.tests.most_common()], most=5)
    period = f"{times.day(shown.window.since)} to {times.day(shown.window.until)}"
    return [
        ("Verdict", f"{cause.verdict}, {cause.status} ({cause.category})"),
        ("How often", f"{phrases.how_often(cause)}; in {md.code(shown.repo.name)}, {period}"),
        ("Only on", listed([md.code(job) for job in cause.only_on])),
        ("Since", f"first seen {times.day(cause.first_seen)}, last {times.day(cause.last_seen)}"),
        (
            "Proof",
            f"{cause.retry_passes} of {counted(cause.reruns, 're-run')} of the same job passed" * bool(cause.reruns),
        ),
        ("Tests", f"{tests}. {phrases.roaming(shown)}" if shown.roams is not None else tests),
        (
            "Seen with",
            ", ".join(f"{md.code(each.title)} ({counted(each.jobs, 'job')})" for each in shown.companions[:3]),
        ),
    ]


def _by_job(shown: Detail) -> str:
    if shown.cause.opportunities is None or len(shown.by_job) < 2:
        return ""
    rows = [[md.cell(job), f"{hit:,}", f"{chances:,}"] for job, hit, chances in shown.by_job[:MOST_ROWS]]
    return md.table(("Job", "Runs hit:", "Of:"), rows)
