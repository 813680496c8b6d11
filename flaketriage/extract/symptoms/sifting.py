"""Ruling out lines that cannot be the reason, whatever their weights."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from flaketriage.extract.symptoms import clues, rules
from flaketriage.extract.symptoms.candidates import NEAR, Candidate

ONE_BUILD = 400  # lines; a compiler that has failed goes on printing for about so long
AT_ONCE = 5  # an error that follows from a lost connection comes within so many lines


def plausible(lines: Iterable[Candidate], exit_code: int | None) -> list[Candidate]:
    """Return those of a step's lines, which come in order, that can be the reason. `exit_code` followed them."""
    suspects = _without_marked_chatter([each for each in lines if not each.is_harmless])
    return _openers(_settle_network(list(_not_cited(suspects, exit_code))))


def _without_marked_chatter(lines: Sequence[Candidate]) -> list[Candidate]:
    """An action can mark all of a tool's standard error, so a marked notice gives way to a later error of its own."""
    last_error = max((each.number for each in lines if each.is_marked and not each.aside), default=0)
    return [each for each in lines if not (each.aside == "chatter" and each.number < last_error)]


def _not_cited(lines: Iterable[Candidate], exit_code: int | None) -> Iterator[Candidate]:
    """Drop what sounds like network trouble in the code that a checker shows, or a real bug would be called a flake.

    A tool's own error stays if the step ended with that tool's exit code. A checker exits with 1 too, so that code
    shows nothing once the checker has said that it failed.
    """
    shown_until = 0
    for line in lines:
        if line.cites_source:
            shown_until = line.number + NEAR
        if exit_code == 1 and line.passes_on and line.number <= shown_until:
            exit_code = None
        may_be_code = line.category == "network" and line.number <= shown_until and "://" not in line.text
        if not may_be_code:
            yield line
        elif rules.has("own exit", f"{exit_code} {line.text[: clues.HEAD]}"):
            yield replace(line, owns_exit_code=True)


def _settle_network(lines: Sequence[Candidate]) -> list[Candidate]:
    """Drop the network trouble that was survived, and the blame that an installer puts on a package when it was not.

    A blip that took the blame for a real error would have that called a flake, so in doubt the blip goes.
    """
    kept: list[Candidate] = []
    traces = [each for each in lines if each.is_trace and each.category != "network"]
    for line in reversed(lines):
        if line.category != "network":
            kept.insert(0, line)
        elif not _follows_a_death(line, traces) and _ended_the_step(line, kept):
            kept = [line, *(each for each in kept if not _is_blamed_for(line, each))]
    return kept


def _follows_a_death(blip: Candidate, traces: Sequence[Candidate]) -> bool:
    """Whether it comes of a program's uncaught error: a probe of the dead server, a notification, a dump of a log."""
    head = blip.text[: clues.HEAD]
    if not traces or blip.is_trace or head[:1].isspace() or rules.has("sequel", head):
        return False
    if rules.has("last word", head) and rules.has("this machine", head):
        return True
    return any(each.gives_a_reason and 0 < blip.number - each.number <= NEAR for each in traces)


def _ended_the_step(blip: Candidate, later: Sequence[Candidate]) -> bool:
    if blip.was_last_try:
        return True
    if _was_caught(blip, later):
        return False
    sequel = [each for each in later if not each.aside or each.category == "network"]
    first_told = [each for each in sequel if each.tells][:1]
    if any(each.category == "network" and each.number - blip.number <= NEAR for each in first_told):
        return True  # it went on, and the later line was found to be the end
    if blip.warns or rules.has("retry", f"{blip.text[: clues.HEAD]}\n{blip.below[: clues.HEAD]}"):
        return _was_given_up(blip, sequel)
    errors = [each for each in sequel if each.states_an_error and each.category != "network"]
    return all(_follows_from(blip, each) for each in errors)


def _was_caught(blip: Candidate, later: Sequence[Candidate]) -> bool:
    """Whether it came from a command that an action let fail, as in its clean-up, and not from its last error."""
    exits = [each for each in later if each.number - blip.number <= AT_ONCE and rules.has("failed command", each.text)]
    return bool(exits) and not exits[0].is_marked and any(each.is_marked for each in later)


def _was_given_up(blip: Candidate, sequel: Sequence[Candidate]) -> bool:
    """A retry that works says nothing, so only an installer that then finds nothing at all shows that none did."""
    if rules.has("retry", blip.text[: clues.HEAD]) and not rules.has("last try", blip.text[: clues.HEAD]):
        return False
    errors = [each for each in sequel if each.states_an_error]
    return bool(errors) and all(_is_blamed_for(blip, each) for each in errors)


def _follows_from(blip: Candidate, error: Candidate) -> bool:
    if error.category is None:
        return error.number - blip.number <= AT_ONCE
    return error.category == "timeout" or _is_blamed_for(blip, error)


def _is_blamed_for(blip: Candidate, line: Candidate) -> bool:
    if line.number - blip.number > NEAR:
        return False
    text = line.text[: clues.LONGEST]
    return rules.has("nothing found", text) or (rules.has("never came", text) and _went_unnoticed(blip))


def _went_unnoticed(blip: Candidate) -> bool:
    """Whether it is a download's, as in `curl … | sh`, and the script neither tried again nor gave it up."""
    below = blip.below[: clues.HEAD]
    was_noticed = rules.has("retry", below) or rules.has("gave up", below)
    return rules.has("last word", blip.text[: clues.HEAD]) and not was_noticed


def _openers(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Return one line for each run of like messages: its first, since later errors often follow from that."""
    kept: list[Candidate] = []
    latest: dict[tuple[str, rules.Kind | None], int] = {}  # of each sort of message, the index of the last one kept
    said: dict[str, int] = {}  # of each text that tells something, the index of the line kept for it
    for each in candidates:
        if each.text in said:  # many tools say it again at their end
            kept[said[each.text]] = replace(kept[said[each.text]], last=each.number)
            continue
        name = _kind_of_message(each)
        sort = name, each.aside  # a compiler's warnings come between its errors
        if sort in latest and _continues(kept[latest[sort]], each):
            kept[latest[sort]] = replace(kept[latest[sort]], last=each.number)
            continue
        if name:
            latest[sort] = said[each.text] = len(kept)
        kept.append(each)
    return kept


def _kind_of_message(line: Candidate) -> str:
    if line.clue and line.tells and not line.is_trace:
        return line.clue.name
    if rules.has("only a file", line.text[: clues.HEAD]):
        return "only a file"
    return ""


def _continues(run: Candidate, line: Candidate) -> bool:
    gap = line.number - run.last
    if line.category == "build":
        return gap <= ONE_BUILD
    if not line.clues:
        return gap == 1
    if run.text.split()[:2] == line.text.split()[:2] and line.strength < clues.STATES_AN_ERROR:
        return gap <= NEAR  # its only clue may be a prefix that the tool puts on every line
    return gap <= 2 and run.outline == line.outline and run.text.split()[:1] == line.text.split()[:1]
