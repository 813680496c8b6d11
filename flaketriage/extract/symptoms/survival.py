"""Signs that a step outlived its network trouble: in its script, in what it printed next, and in its exit code.

Whatever failed it afterwards may be quiet, and the trouble would then take the blame and pass for a flake.
"""

from collections.abc import Callable, Sequence

from flaketriage.extract.symptoms import clues, echoes, rules
from flaketriage.extract.symptoms.candidates import Candidate, bare, has_words

_GENERAL_EXIT = 1  # nearly every program fails with it
_AT_ONCE = 2  # lines with words, in which a script says that it does without

Following = Callable[[Candidate], Sequence[str]]  # gives the next few lines of the step


def without_survived(
    lines: Sequence[Candidate], following: Following, script: str, exit_code: int | None
) -> list[Candidate]:
    """Return a step's candidates without the network trouble that it went on from."""
    if not any(each.category == "network" for each in lines):
        return list(lines)
    exit_codes = _exit_codes(lines, exit_code)

    def was_survived(blip: Candidate) -> bool:
        if _is_let_pass(blip, script):
            return True
        if any(rules.has("own exit", f"{code} {blip.text[: clues.HEAD]}") for code in exit_codes):
            return False
        return _went_on(blip, [bare(line)[: clues.HEAD] for line in following(blip) if has_words(line)], script)

    return [each for each in lines if each.category != "network" or not was_survived(each)]


def _exit_codes(lines: Sequence[Candidate], of_step: int | None) -> set[int]:
    """Return the telling codes with which the step ended, or a command that a wrapper ran."""
    wrappers = [each.text for each in lines if each.aside == "wrapper" and not rules.has("goes on", each.text)]
    codes = {int(code) for text in wrappers for code in rules.find_all("exit code", text[-clues.HEAD :])}
    return {*codes, of_step or _GENERAL_EXIT} - {_GENERAL_EXIT}


def _is_let_pass(blip: Candidate, script: str) -> bool:
    """Tell whether it comes from a program that the script calls as in `curl … || true`."""
    program, colon, _ = blip.text.partition(": ")
    return bool(colon) and program.isalpha() and echoes.lets_fail(script, program)


def _went_on(blip: Candidate, following: Sequence[str], script: str) -> bool:
    if any(rules.has("goes on", line) for line in following[:_AT_ONCE]):
        return True
    if not rules.has("last word", blip.text[: clues.HEAD]):
        return False  # the lines under it may be the rest of its own report
    printed = echoes.of(script)
    for line in following:
        if clues.passes_on(line) or echoes.behind(line, printed)[0] == "gives up":
            return False
        if not _is_aftermath(line):
            return True
    return False


def _is_aftermath(line: str) -> bool:
    symptom = rules.first("symptom", line)
    if symptom and symptom.category in ("network", "timeout"):
        return True
    return rules.has("aftermath", line) or rules.has("boilerplate", line)
