"""Signs that a step outlived its network trouble: in its script, in what it printed next, and in its exit code.

Whatever failed it afterwards may be quiet, and the trouble would then take the blame and pass for a flake.
"""

from collections.abc import Callable, Sequence

from flaketriage.extract.symptoms import clues, echoes, rules
from flaketriage.extract.symptoms.candidates import Candidate, bare, has_words
from flaketriage.patterns import pattern

FOLLOWING = 40  # lines after the trouble that are read; npm says about half as many
_GENERAL_EXIT = 1  # nearly every program fails with it
_AT_ONCE = 2  # lines with words, in which a script says that it does without
_PROGRAM = pattern(r"([A-Za-z]++)(?:: | error | ERR! )")

Following = Callable[[Candidate], Sequence[str]]  # gives the step's next lines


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
        after = [bare(line)[: clues.HEAD] for line in following(blip) if has_words(line)]
        if owned := [code for code in exit_codes if _owns(blip.text, code)]:
            return any(_owns(line, owned[0]) and not _is_aftermath(line) for line in after)  # as git's next error does
        return _went_on(blip, after, script)

    return [each for each in lines if each.category != "network" or not was_survived(each)]


def _exit_codes(lines: Sequence[Candidate], of_step: int | None) -> set[int]:
    """Return the telling codes with which the step ended, or a command that a wrapper ran."""
    wrappers = [each.text for each in lines if each.aside == "wrapper" and not rules.has("goes on", each.text)]
    codes = {int(code) for text in wrappers for code in rules.find_all("exit code", text[-clues.HEAD :])}
    return {*codes, of_step or _GENERAL_EXIT} - {_GENERAL_EXIT}


def _owns(line: str, exit_code: int) -> bool:
    """Tell whether the program that wrote a line exits with this code."""
    return rules.has("own exit", f"{exit_code} {line[: clues.HEAD]}")


def _is_let_pass(blip: Candidate, script: str) -> bool:
    """Tell whether it comes from a program that the script calls as in `curl … || true`."""
    named = _PROGRAM.match(blip.text)
    return named is not None and echoes.lets_fail(script, named[1])


def _went_on(blip: Candidate, following: Sequence[str], script: str) -> bool:
    if any(rules.has("goes on", line) for line in following[:_AT_ONCE]):
        return True
    if not rules.has("last word", blip.text[: clues.HEAD]):
        return False  # the lines under it may be the rest of its own report
    printed = echoes.of(script)
    for line in following:
        if not _is_aftermath(line):
            return not clues.passes_on(line) and echoes.behind(line, printed)[0] != "gives up"
    return False


def _is_aftermath(line: str) -> bool:
    symptom = rules.first("symptom", line)
    if symptom and symptom.category in ("network", "timeout"):
        return True
    return rules.has("aftermath", line) or rules.has("boilerplate", line)
