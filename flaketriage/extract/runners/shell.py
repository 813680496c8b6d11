"""The line with which a shell, or a tool that runs commands, reports that its child died of a signal."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line, progress, signals
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import exits
from flaketriage.patterns import pattern

TRIGGERS = (
    *exits.BY_WORDS,
    "(signal: ",
    " signal SIG",
    ' signal "SIG',
    "(exit code: 0xc",
    "] Error 13",
    "code 13",
    "code: 13",
)

_WORDS = "|".join(words for words in exits.BY_WORDS if words[0].isupper())
_MAKE = r"^g?make(?:\[\d++\])?: \*\*\* \[[^\]]*+\] "
# In each, `said` is the message and `how` the exit status in it.
_REPORTS = {
    "bash, make": pattern(
        rf"(?:: line \d++: ++\d++ |{_MAKE})(?P<said>(?P<how>{_WORDS})\b(?:: \d++)?(?: ++\(core dumped\))?)"
    ),
    "sh": pattern(rf"^(?P<said>(?P<how>{_WORDS})(?:: \d++)?(?: \(core dumped\))?)\s*+$"),
    "make, of a shell": pattern(rf"{_MAKE}(?P<said>Error (?P<how>\d++))\s*+$"),
    "cargo": pattern(r"process didn't exit successfully: .*\((?P<said>(?:signal: \d++,|exit code:) (?P<how>\w++).*)\)"),
    "npm": pattern(r"^npm (?:ERR!|error) (?P<said>signal (?P<how>SIG\w++))"),
    "yarn, pnpm": pattern(r"(?P<said>Command (?:failed|was killed) with (?:exit code |signal \"?)(?P<how>\w++)\"?)"),
    "docker": pattern(r"did not complete successfully: (?P<said>exit code: (?P<how>\d++))"),
    "MSBuild": pattern(r"error MSB\d++: .*(?P<said>exited with code (?P<how>\d++))"),
}
_COMMAND = pattern(rf": line \d++: ++\d++ (?:{_WORDS})(?:: \d++)? ++(?:\(core dumped\) )?(?:\w++=\S*+ )*+(\S++)")
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM")  # these hit whichever program is running
_LONGEST_REPORT = 2000  # characters; a shell repeats the whole command


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the report of a death, which may come after a test's unfinished line."""
    text = hit.text[-_LONGEST_REPORT:]
    for form in _REPORTS.values():
        if (report := form.search(text)) and (signal := exits.of_exit(report["how"])):
            before = cursor.behind(hit.number, progress.LOOK_BACK)
            state = progress.at_end_of([*before, text[: report.start()]])
            shown = ending([*before[-4:], hit.text])
            crash = signals.crash(signal, " ".join(report["said"].split()), shown, hit.number, state)
            if state.phase == "step" and signal not in _FROM_OUTSIDE:  # no test tells one crash from another
                crash = crash._replace(identity=_program(text))
            yield crash
            return


def _program(report: str) -> str:
    """The name of the program that died, which only bash gives."""
    if command := _COMMAND.search(report):
        return command[1].strip("\"'").rpartition("/")[2]
    return ""
