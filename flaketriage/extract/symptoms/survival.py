"""Signs that a step outlived its network trouble: in its script, in what it printed next, and in its exit code.

Whatever failed it afterwards may be quiet, and the trouble would then take the blame and pass for a flake.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from flaketriage.extract.symptoms import clues, echoes, rules
from flaketriage.extract.symptoms.candidates import Candidate, bare, has_words
from flaketriage.patterns import pattern

FOLLOWING = 40  # lines after the trouble that are read; npm says about half as many
_GENERAL_EXIT = 1  # nearly every program fails with it
_AT_ONCE = 2  # lines with words, in which a script says that it does without
_ALL_TRIES = 3  # after so many in vain, a silent success is unlikely

_PROGRAM = pattern(r"([A-Za-z]++)(?:: | error | ERR! )")
_RETRIES_OF_CURL = pattern(r"\bcurl [^\n]{0,500}?--retry[ =](\d{1,3})")
_RETRIED_BY_CURL = ("curl: (22) ", "curl: (28) ")

Following = Callable[[Candidate], Sequence[str]]  # gives the step's next lines


class _Blip(NamedTuple):
    """One line of network trouble."""

    line: Candidate
    after: list[str]  # the next lines with words
    times: int  # that its program has said the like in this step

    @property
    def is_last_word(self) -> bool:
        """Whether its program then exits. If not, the lines under it may be the rest of its own report."""
        return rules.has("last word", self.line.text[: clues.HEAD])


def without_survived(
    lines: Sequence[Candidate], following: Following, script: str, exit_code: int | None
) -> list[Candidate]:
    """Return a step's candidates without the network trouble that it went on from."""
    trouble = [each for each in lines if each.category == "network"]
    if not trouble:
        return list(lines)
    exit_codes = _exit_codes(lines, exit_code)
    openings = [_opening(each) for each in trouble]
    blips = [_Blip(each, _with_words(following(each)), openings.count(_opening(each))) for each in trouble]
    survived = {each.line.number for each in blips if _was_survived(each, script, exit_codes)}
    last = blips[-1]
    later = [each for each in lines if each.number > last.line.number]
    if last.line.number not in survived and _was_last_try(last) and all(map(_only_ends_the_tries, later)):
        earlier = [each for each in lines if each.number < last.line.number and not _is_aftermath(each.text)]
        return [*earlier, replace(last.line, was_last_try=True)]
    return [each for each in lines if each.number not in survived]


def _opening(line: Candidate) -> list[str]:
    return line.text.split(maxsplit=2)[:2]


def _with_words(lines: Sequence[str]) -> list[str]:
    return [bare(line)[: clues.HEAD] for line in lines if has_words(line)]


def _exit_codes(lines: Sequence[Candidate], of_step: int | None) -> set[int]:
    """Return the telling codes with which the step ended, or a command that a wrapper ran."""
    wrappers = [each.text for each in lines if each.aside == "wrapper" and not rules.has("goes on", each.text)]
    codes = {int(code) for text in wrappers for code in rules.find_all("exit code", text[-clues.HEAD :])}
    if of_step:
        codes.add(of_step)
    return codes - {_GENERAL_EXIT}


def _was_survived(blip: _Blip, script: str, exit_codes: set[int]) -> bool:
    if _is_let_pass(blip.line, script):
        return True
    if owned := [code for code in exit_codes if _owns(blip.line.text, code)]:
        return any(_owns(line, owned[0]) and not _is_aftermath(line) for line in blip.after)  # its next error
    return _had_tries_left(blip, script) or _says_it_got_by(blip.after) or _went_on(blip, script)


def _owns(line: str, exit_code: int) -> bool:
    """Tell whether the program that wrote a line exits with this code."""
    return rules.has("own exit", f"{exit_code} {line[: clues.HEAD]}")


def _is_let_pass(line: Candidate, script: str) -> bool:
    """Tell whether its program is called as in `curl … || true`, by the script or in make's echo above it."""
    named = _PROGRAM.match(line.text)
    return named is not None and any(echoes.lets_fail(each, named[1]) for each in (script, line.above))


def _had_tries_left(blip: _Blip, script: str) -> bool:
    """With `--silent`, curl reports each try that fails, and neither the next nor its success."""
    retries = _RETRIES_OF_CURL.search(script, 0, echoes.LONGEST_SCRIPT)
    return retries is not None and blip.line.text.startswith(_RETRIED_BY_CURL) and blip.times <= int(retries[1])


def _says_it_got_by(after: Sequence[str]) -> bool:
    if _any_is("goes on", after[:_AT_ONCE]):
        return True
    return _any_is("got by", after) and not _any_is("nothing found", after)


def _any_is(kind: rules.Kind, lines: Sequence[str]) -> bool:
    return any(rules.has(kind, line) for line in lines)


def _went_on(blip: _Blip, script: str) -> bool:
    if not blip.is_last_word:
        return False
    for line in blip.after:
        if not _is_aftermath(line):
            return not clues.passes_on(line) and echoes.behind(line, echoes.of(script))[0] != "gives up"
    return False


def _was_last_try(blip: _Blip) -> bool:
    """Tell whether a loop of tries ended with it, and the step with that."""
    if not blip.is_last_word or not all(_is_aftermath(line) or clues.passes_on(line) for line in blip.after):
        return False
    return _any_is("gave up", blip.after) or (blip.times >= _ALL_TRIES and _any_is("retry", blip.after))


def _only_ends_the_tries(line: Candidate) -> bool:
    """Tell whether a line after the last try, however far after, has no error of its own."""
    text = line.text[: clues.HEAD]
    if line.passes_on or rules.has("gave up", text) or rules.has("retry", text):
        return True
    return _is_aftermath(text) and not line.states_an_error


def _is_aftermath(line: str) -> bool:
    symptom = rules.first("symptom", line)
    if symptom and symptom.category in ("network", "timeout"):
        return True
    return rules.has("aftermath", line) or rules.has("boilerplate", line)
