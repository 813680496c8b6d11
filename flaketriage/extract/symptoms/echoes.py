"""What a step's own script prints, and whether it then gives up.

`rm old || echo "Cannot remove it"` sounds like an error, but the script shows that it ends nothing.
"""

from collections import defaultdict
from typing import Literal

from flaketriage.patterns import pattern

LONGEST_SCRIPT = 20_000  # characters

Echo = Literal["goes on", "gives up", "advises"]
Echoes = dict[Echo, tuple[str, ...]]  # the fixed words with which each line opens

_STATEMENT = pattern(
    r"""\b(?:echo(?: -e)?|Write-Host) ["'](?:::error::)?\s*+(?P<words>[^"'$`\\\n]{8,}+)"""
    r"|(?P<exit>\bexit [1-9])"
    r"|(?m:^[ \t]*+(?:if|elif|else|fi|done|\}|;;)(?!\w)|; fi\b|\|\|)"  # a branch begins or ends
)
_GOES_ON = pattern(r"\|\| *+(?:true\b|:|echo )")


def of(script: str) -> Echoes:
    """Return the lines that a script can print, by what it does next."""
    found: dict[Echo, list[str]] = defaultdict(list)
    in_branch: list[str] = []
    for statement in _STATEMENT.finditer(script, 0, LONGEST_SCRIPT):
        if statement["words"] and script.endswith("|| ", 0, statement.start()):  # it is a branch by itself
            found["goes on"].append(statement["words"].rstrip())
            continue
        if statement["words"]:
            in_branch.append(statement["words"].rstrip())
            continue
        if statement["exit"]:
            found["gives up"] += in_branch[:1]
            found["advises"] += in_branch[1:]
        else:
            found["goes on"] += in_branch
        in_branch = []
    found["goes on"] += in_branch
    return {echo: tuple(openings) for echo, openings in found.items()}


def behind(line: str, echoes: Echoes) -> tuple[Echo | None, str]:
    """Return the sort of statement that printed a line, if the script did, and its fixed words."""
    text = line.lstrip().removeprefix("::error::")
    for echo, openings in echoes.items():
        if text.startswith(openings):
            return echo, max(filter(text.startswith, openings), key=len)
    return None, ""


def lets_fail(script: str, *programs: str) -> bool:
    """Tell whether a script calls any of some programs, and goes on wherever one fails."""
    lines = script[:LONGEST_SCRIPT].replace("\\\n", " ").split("\n")
    calls = [line for line in lines if any(f"{program} " in f"{line} " for program in programs)]
    return bool(calls) and all(_GOES_ON.search(line) and "exit" not in line for line in calls)
