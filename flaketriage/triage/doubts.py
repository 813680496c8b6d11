"""What takes an excuse away: each way in which a real bug can look like a flake."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from flaketriage import times
from flaketriage.triage import opportunities, policy, values
from flaketriage.triage.excuses import Excuse
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.runset import RunSet
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.triage.suspect import Suspect
from flaketriage.triage.timeline import WorkflowJob
from flaketriage.words import counted, listed

Doubt = Callable[[Suspect], str | None]


def find(suspect: Suspect, excuse: Excuse) -> str | None:
    """Return the first reason not to trust the excuse, if there is one."""
    doubts: list[Doubt] = [_marked_fixed, _only_a_reporter, _log_unread]
    if excuse.rests_on_likeness:
        doubts += [_too_general, _new_values, _far_more_tests]
    if excuse.rests_on_likeness and not excuse.explains_any_number:
        doubts += [_on_another_job, _stays_elsewhere, _seldom_passes_on_rerun, _outlasted_retries]
    if not excuse.explains_any_number:
        doubts += [_too_many_legs, _failed_again, _too_many_runs]
    for doubt in doubts:
        if said := doubt(suspect):
            return said
    return None


def _marked_fixed(suspect: Suspect) -> str | None:
    mark = suspect.background.mark
    if mark and mark.status == "fixed":
        return f"It was marked fixed on {times.day(mark.at)}. Either this branch lacks the fix, or it is back."
    return None


def _only_a_reporter(suspect: Suspect) -> str | None:
    if suspect.job.is_reporter:
        return "Only a test reporter is red, so there is no log to judge and no failed job to re-run."
    return None


def _log_unread(suspect: Suspect) -> str | None:
    if suspect.log_was_read or suspect.finding.ci_fault == "failed":
        return None
    return "The job's log could not be read, so something else may have failed beside it."


# Is it the same failure as before?


def _too_general(suspect: Suspect) -> str | None:
    if suspect.finding.is_general:
        return "Only one general line identifies it, and a new bug could print the same."
    return None


def _new_values(suspect: Suspect) -> str | None:
    if suspect.finding.remote_host:  # a host that is down fails whatever was asked of it
        return None
    earlier: list[str] = []
    for sighting in suspect.background.usual.sightings:
        earlier += {each.values for each in sighting.occurrences if each.values}
    if values.are_unlike(suspect.finding.values, earlier):
        return "It shows values that it has never shown before, unlike any that it has as a flake."
    return None


def _far_more_tests(suspect: Suspect) -> str | None:
    now, before = _most_tests([suspect.background.here]), _most_tests(suspect.background.usual.sightings)
    if now > policy.TESTS_TIMES_THE_MOST * max(before, 1):
        return f"It failed {now:,} tests in one job, and elsewhere never more than {before:,}."
    return None


def _most_tests(sightings: Iterable[Sighting]) -> int:
    failed = {(each.job_id, each.test) for sighting in sightings for each in sighting.occurrences}
    return max(Counter(job_id for job_id, _ in failed).values(), default=0)


def _on_another_job(suspect: Suspect) -> str | None:
    confined = opportunities.only_on(suspect.background.usual)
    if confined and suspect.job.name not in confined:
        return f"It is known only on {listed(confined)}, not on this job."
    return None


# Do the others show a flake, or a mistake that is often made?


def _stays_elsewhere(suspect: Suspect) -> str | None:
    sightings = suspect.background.usual.outside_bursts
    failures: Counter[tuple[str, str]] = Counter()
    for sighting in sightings:
        executions = {each.job_id: each.job for each in sighting.occurrences if not each.is_proof}
        failures.update((sighting.change, job) for job in executions.values())
    stayed = {change for (change, _), count in failures.items() if count > 1}
    if stayed and 2 * len(stayed) >= count_changes(sightings):
        return "Elsewhere it has often failed the same job again, on a re-run or the next push, as a mistake does."
    return None


def _seldom_passes_on_rerun(suspect: Suspect) -> str | None:
    """Ask more of a compiler's, linter's or script's own complaint: many different mistakes draw the same one."""
    finding, sightings = suspect.finding, suspect.background.usual.sightings
    if finding.category != "build" and (finding.phase, finding.category) != ("step", "error"):
        return None
    proven, changes = count_changes(each for each in sightings if each.proven), count_changes(sightings)
    if 2 * proven >= changes:
        return None
    return f"A mistake could print the same line, and a re-run has passed in only {proven:,} of its {changes:,} cases."


def _outlasted_retries(suspect: Suspect) -> str | None:
    if opportunities.fails_no_job(suspect.background.usual):
        return "Elsewhere it has always passed when retried inside the job. Here it did not."
    return None


# Does its rate explain how often it came? A change can turn a known flake into a certainty.


def _too_many_legs(suspect: Suspect) -> str | None:
    here, usual = suspect.background.here, suspect.background.usual
    record, hit = suspect.background.record, len(here.jobs)
    every_leg = record.fails_every_leg(here)

    def is_as_wide(sighting: Sighting) -> bool:
        return len(sighting.jobs) >= hit and (record.fails_every_leg(sighting) or not every_leg)

    if hit == 1 or _usually(usual, is_as_wide):
        return None
    if every_leg:
        return f"It failed {hit:,} jobs, and none in which it can appear passed. A flake seldom does that."
    # Only passes are counted beside it, so that one more failure in the run can never make it likelier.
    spared = [job for job in record.jobs - here.jobs if here.index in record.timeline.passed(job)]
    rate = _rate_in_jobs(usual, usual.jobs)
    if _chance_of_the_rest(hit, hit + len(spared), rate) >= policy.UNLIKELY:
        return None
    return f"It failed {hit:,} jobs of this run, and {_elsewhere(rate, 'jobs')}."


def _usually(record: TrackRecord, holds: Callable[[Sighting], bool]) -> bool:
    """Tell whether most of its episodes were like that, and a re-run has shown such a one to be chance."""
    episodes = list(record.episodes())
    alike = [episode for episode in episodes if any(map(holds, episode))]
    proven = any(each.proven and holds(each) for each in record.sightings)
    return proven and 2 * len(alike) > len(episodes)


def _failed_again(suspect: Suspect) -> str | None:
    in_a_row, usual = _failures_in_a_row(suspect), suspect.background.usual
    rate = max(_rate_in_jobs(usual, usual.jobs), _rate_in_jobs(usual, [suspect.workflow_job]))
    if rate ** (in_a_row - 1) >= policy.UNLIKELY_REPEAT:
        return None
    return f"It failed this job {in_a_row:,} times in a row, and {_elsewhere(rate, 'jobs')}."


def _failures_in_a_row(suspect: Suspect) -> int:
    """Count the job's failures with it back to its last pass: attempts, then earlier pushes or the trunk's commits."""
    background, job = suspect.background, suspect.workflow_job
    record, here = background.record, background.here
    line = record.timeline.as_set(background.work.runs)
    if here.trunk:
        line |= record.timeline.runs_of_trunk[here.trunk]
    count = _failures_of(job, here)
    for index in (line & record.timeline.ran(job)).before(here.index):
        earlier = record.by_run.get(index)
        if earlier and earlier.left_red(job):
            count += _failures_of(job, earlier)
        elif index in record.possible_passes(job, trunk=None):
            break
    return count


def _failures_of(job: WorkflowJob, sighting: Sighting) -> int:
    return len({each.job_id for each in sighting.occurrences if each.job == job.name and each.role == "cause"})


def _too_many_runs(suspect: Suspect) -> str | None:
    background, timeline = suspect.background, suspect.background.record.timeline
    hit = {each.index for each in background.own if any(one.role == "cause" for one in each.occurrences)}
    ran = RunSet.union(map(timeline.ran, background.record.jobs))
    runs = hit | {index for index in background.work.runs if index in ran}
    rate = _rate_in_runs(background.usual)
    if _chance_of_the_rest(len(hit), len(runs), rate) >= policy.UNLIKELY:
        return None
    return f"It hit {len(hit):,} of this change's {counted(len(runs), 'run')}, and {_elsewhere(rate, 'runs')}."


def _rate_in_jobs(record: TrackRecord, jobs: Iterable[WorkflowJob]) -> float:
    """Return the share of these jobs' first attempts that it failed; zero if that is not known."""
    wanted, hit = set(jobs), set()
    for sighting in _countable(record):
        first_attempts = {each.job for each in sighting.occurrences if each.attempt == 1 and each.role == "cause"}
        hit |= {(sighting.index, job) for job in sighting.jobs & wanted if job.name in first_attempts}
    return len(hit) / max(1, len(hit), sum(record.timeline.ran(job).count() for job in wanted))


def _rate_in_runs(record: TrackRecord) -> float:
    hit = len(_countable(record))
    return hit / max(1, hit, RunSet.union(map(record.timeline.ran, record.jobs)).count())


def _countable(record: TrackRecord) -> Sequence[Sighting]:
    """Return the sightings that a rate can rest on: outside bursts, among runs that are all stored."""
    return [each for each in record.outside_bursts if opportunities.are_known(record, [each])]


def _chance_of_the_rest(hits: int, trials: int, rate: float) -> float:
    """Return the chance of at least so many hits in so many trials, given the one hit that brought us here."""
    if hits <= 1 or rate >= 1:
        return 1.0
    if rate == 0:
        return 0.0
    rest, fewer = trials - 1, 0.0
    for count in range(hits - 1):  # in logarithms, since a large matrix overflows a float
        fewer += math.exp(
            math.log(math.comb(rest, count)) + count * math.log(rate) + (rest - count) * math.log1p(-rate)
        )
    return 1 - fewer


def _elsewhere(rate: float, what: str) -> str:
    if rate:
        return f"elsewhere it hits {rate:.1%} of {what}"
    return "nothing shows how often it comes by itself"
