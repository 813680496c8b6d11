"""One cause in full, for a terminal."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from flaketriage import times
from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.render.foreign import one_line, safe
from flaketriage.render.screen.layout import (
    BLANK,
    INDENT,
    Lines,
    aligned,
    colour_of,
    coloured,
    fitted,
    quoted,
    short_id,
    styled,
    wrapped,
)
from flaketriage.render.wording import causes as wording
from flaketriage.render.wording import overview
from flaketriage.render.wording.findings import joined
from flaketriage.triage.report import Detail, HowItRan, failed_jobs
from flaketriage.words import counted

MOST_ROWS = 8
MOST_FAILED_JOBS = 5
TIMELINE_BINS = 30
MARGIN = "  "


def detail_lines(detail: Detail, width: int) -> Lines:
    """Lay out one cause with its evidence: what it is first, and how it is told apart last."""
    cause = detail.cause
    room = width - len(MARGIN)
    yield styled((f"{cause.fingerprint}  ", "cyan"), (one_line(cause.title), "bold"))
    yield styled("verdict ", (cause.verdict, "bold"), f" · status {cause.status} · symptom ", coloured(cause.category))
    yield styled((f"{detail.repo.name} · {overview.period(detail.window, detail.now)}", "dim"))
    yield from _section("Latest excerpt", quoted(cause.example.excerpt, 0, room))
    yield from _section("Why this verdict", _reasons(cause.reasons, room))
    yield from _section("When", _when(detail, room))
    yield from _section("How it began", _onset(detail, room))
    yield from _section("Where", _where(detail, room))
    yield from _section("Jobs", _jobs(detail))
    yield from _section("Tests", _tests(detail, room))
    yield from _section("Seen with", _companions(detail, room))
    yield from _section("Latest jobs", _failed_jobs(detail, room))
    yield from _section("How CI last ran it", _how_it_ran(detail.how_it_ran))
    yield from _section("What tells it from other causes", _labelled(cause.example.parts))
    yield from _section("Also matching", _other_matches(detail))
    yield from _section("What next", _next_steps(detail))


def _section(heading: str, lines: Iterable[Text]) -> Lines:
    content = list(lines)
    if not content:
        return
    yield BLANK
    yield styled((heading, "bold"))
    for each in content:
        yield Text.assemble(MARGIN, each)


def _reasons(reasons: Sequence[str], width: int) -> Lines:
    for reason in reasons:
        yield from wrapped(reason, width, bullet="- ")


def _when(detail: Detail, width: int) -> Lines:
    cause, window = detail.cause, detail.window
    bars = wording.sparkline(cause, window, detail.complete, TIMELINE_BINS)
    since, until = times.day(window.since), times.day(window.until)
    yield styled((f"{since} ", "dim"), (bars, colour_of(cause.category)), (f" {until}", "dim"))
    yield from wrapped(wording.sparkline_key(window, detail.complete, TIMELINE_BINS), width, style="dim")
    yield from wrapped(wording.how_often(cause), width)
    yield styled(f"First seen {times.day(cause.first_seen)}, last {times.ago(cause.last_seen, window.until)}.")


def _onset(detail: Detail, width: int) -> Lines:
    onset, commits = detail.cause.onset, detail.suspects.commits
    yield from wrapped(" ".join(wording.onset(detail.cause)), width)
    if onset and onset.compare_url:
        yield styled((onset.compare_url, "dim"))
    yield from wrapped(detail.suspects.problem, width, style="dim")
    if commits:
        yield styled((f"{counted(len(commits), 'commit')} in that range, likeliest first:", "dim"))
    for commit in commits[:MOST_ROWS]:
        note = f" ({one_line(commit.author)})"
        if commit.touches:
            note = f" ({one_line(commit.author)}; touches its code or test)"
        subject = fitted(commit.subject, width - SHORT_COMMIT - len(MARGIN) - len(note))
        yield styled((commit.sha[:SHORT_COMMIT], "yellow"), MARGIN, subject, (note, "dim"))
    yield from _and_more(len(commits) - MOST_ROWS)


def _where(detail: Detail, width: int) -> Lines:
    yield from wrapped(wording.place(detail.cause), width)
    yield from wrapped(wording.owned_by(detail.ownership.of(detail.cause)), width)
    if detail.ownership.problem:
        yield from wrapped(f"Owners: {detail.ownership.problem}", width, style="dim")


def _jobs(detail: Detail) -> Lines:
    if detail.cause.opportunities is None:
        return _counts([(counted(hit, "run"), job) for job, hit, _ in detail.by_job if hit])
    return _counts([(wording.runs_out_of(hit, chances), job) for job, hit, chances in detail.by_job])


def _tests(detail: Detail, width: int) -> Lines:
    yield from _counts([(counted(count, "job"), test) for test, count in detail.cause.tests.most_common()])
    yield from wrapped(wording.roaming(detail), width)


def _counts(rows: Sequence[tuple[str, str]]) -> Lines:
    yield from aligned([(Text(count), Text(one_line(name))) for count, name in rows[:MOST_ROWS]], ("right", "left"))
    yield from _and_more(len(rows) - MOST_ROWS)


def _and_more(count: int) -> Lines:
    if count > 0:
        yield styled((f"and {count:,} more", "dim"))


def _companions(detail: Detail, width: int) -> Lines:
    for each in detail.companions:
        note = f" ({wording.COMPANION_ROLES[each.role]}, {counted(each.jobs, 'job')})"
        yield styled(short_id(each.fingerprint), fitted(each.title, width - INDENT - len(note)), (note, "dim"))


def _failed_jobs(detail: Detail, width: int) -> Lines:
    jobs = failed_jobs(detail.cause)
    for job in jobs[:MOST_FAILED_JOBS]:
        day = f"{times.day(job.occurrence.ended)}  "
        commit = joined(job.run.branch, job.run.commit[:SHORT_COMMIT], by=" at ")
        yield styled(day, fitted(joined(job.occurrence.job, wording.afterwards(job), commit), width - len(day)))
        yield from wrapped(job.occurrence.url, width, len(MARGIN), style="dim")
    yield from _and_more(len(jobs) - MOST_FAILED_JOBS)


def _how_it_ran(ran: HowItRan) -> Lines:
    seeds = ", ".join(f"{name}={value}" for name, value in ran.seeds.items())
    yield from _labelled([("job", ran.job), ("commit", ran.commit), ("seeds", seeds)])
    for line in safe(ran.command).splitlines()[:MOST_ROWS]:  # not wrapped, so that it can be copied
        yield styled(("$ ", "dim"), line)
    yield from _and_more(ran.command.count("\n") + 1 - MOST_ROWS)


def _labelled(facts: Iterable[tuple[str, str]]) -> list[Text]:
    return aligned([(Text(label, "dim"), Text(one_line(fact))) for label, fact in facts if fact], ("left", "left"))


def _next_steps(detail: Detail) -> list[Text]:
    steps = [(Text(command), Text(why, "dim")) for command, why in wording.next_steps(detail.cause)]
    return aligned(steps, ("left", "left"))


def _other_matches(detail: Detail) -> Lines:
    for each in detail.other_matches[:MOST_ROWS]:
        yield styled(short_id(each.fingerprint), one_line(each.title))
    yield from _and_more(len(detail.other_matches) - MOST_ROWS)
