"""Telling a step that only looks at results from one that does work of its own."""

import re

from flaketriage.extract.ci.headers import Header
from flaketriage.patterns import pattern

LONGEST_SCRIPT = 20_000  # characters; a longer one does more than look

# Actions that do nothing but judge other jobs.
_JUDGES = pattern(
    r"(?i)[\w.-]++/[\w.-]*(?:alls?-green|all-checks|workflow-conclusion|workflow-status|merge-gatekeeper|check-group"
    r"|wait-(?:for|on)-(?:status|check|green)|(?:require|are-we|ensure)-?[\w-]*(?:jobs|good|success))"
)
# Actions that prepare a job, and tell nothing about the code.
_PREPARES = pattern(r"(?i)[\w.-]++/(?:checkout|harden-runner|setup-[\w-]++)@")
_SCRIPTED_ACTION = "actions/github-script@"

# What a shell can do without running the project or reading its files.
_INERT = pattern(
    r"(?i)(?:echo|printf|exit|return|false|true|:|test|\[\[?|set|export|local|declare|read|break|continue|shift|fi|done"
    r"|esac|for|case|jq|grep|tr|cut|wc|sort|uniq|write-(?:host|output|error)|throw)(?!\S)"
)
_PRINTS_FILES = pattern(r"(?:xargs (?:-\S++ )*+|find .*? -exec )?(?:cat|head|tail)(?!\S)|find (?!.*-exec)")
_REDIRECTED_TO = pattern(r"(?<![2>])>>?+ *+([\w./$-]++)")
_KEYWORDS = pattern(r"^(?:(?:if|then|elif|else|do|while|until|!)(?:\s++|$)|[{}()]\s*+|\w++=\S*+\s*+)*+")
_QUOTED = pattern(r"""'[^']*+'|"(?:[^"\\$`]|\\.|\$(?!\())*+"|\$\{[^}]*+\}|(?<!\S)#.*+|\[\[(?s:.){0,500}?\]\]""")
_HERE_DOCUMENT = pattern(r"(?ms)(?:cat\s++)?<<-?\s*+['\"]?(\w++)\b.{0,5000}?^[ \t]*+\1$")
_CASE_PATTERN = pattern(r"(?m)^[\t\w*|' ]++\)")
_SEPARATOR = pattern(r"[\n;|`]|(?<![<>])&|\$\(")
_READS_A_FILE = pattern(r"(?:jq|grep|test|\[)\s.*(?:\s-[defrs]\s+[\w./]|\w[./]\w)|.*(?<!<)<\s*+[\w./]")
_PYTHON_OR_NODE = pattern(r"(?:python3?|node)\s++(?:-[ce]?(?:\s|$)|$)")
_REACHES_OUT = pattern(
    r"\b(?:require|open|fetch|readFile\w*|exec\w*)\(|\bsubprocess\b|\bcontext\.payload|\bgithub\.(?!rest\.actions)"
)

# Actions writes the value of `needs.JOB.result` into the script or its settings.
_RESULT = pattern(r"\b(?:failure|cancelled)\b|\bneeds\b[.\[]|(?i:\bskipped\b.{0,100}\bsuccess\b)")
_COMPARED = pattern(r"""(?:==?|!=|["'(:,]|\bin)\s*+["']?(?:success|failure|cancelled|skipped)\b|\bneeds[.\[]""")
_ABOUT_OTHERS = pattern(
    r"(?i)\b(?:jobs?|legs?|matrix|upstream|previous|preceding|prerequisites?|needs|dependent|workflows?|pipeline|ci"
    r"|(?:required|some|more|all|the) (?:\w++ )?(?:checks|tests|builds|steps|dependenc(?:ies|y)))\b"
    r"|^\W*+(?:\w++ )?(?:tests?|builds?|checks?|something)?(?: have| has| were)? ?(?:fail\w*+|cancel\w*+)\W*+$"
)
_NOT_WELL = pattern(r"(?i)fail|cancel|succe|pass|green|\bred\b")
_SAYS = pattern(
    r"""(?i)\b(?:echo|printf|setFailed|Error|Write-\w++|throw)\b[ (]*+(?:-e )?["'`]?(?:::error.*?::)?([^"'`;&\n]*+)"""
)


def only_looks(header: Header) -> bool:
    """Return whether the step does nothing but judge the results of other jobs or steps, or exit.

    One that runs no program and yet gives a reason of its own ("the title is too long") is no such step.
    """
    if is_judging_action(header):
        return True
    if not _is_inert(header):
        return False
    text = f"{header.script}\n{header.settings}"
    if _RESULT.search(text) and _COMPARED.search(text):
        return True
    if header.is_action:
        return _speaks_of_others(header.settings)
    if _SAYS.search(header.script):
        return _speaks_of_others(header.script)
    return all(command.split()[0] in ("exit", "false", "set") for command in _commands(header.script))


def does_no_work(header: Header) -> bool:
    """Return whether a step that passed cannot have found anything out about the code."""
    return bool(_PREPARES.match(header.title) or _JUDGES.match(header.title)) or _is_inert(header)


def only_prints_files(header: Header) -> bool:
    """Return whether the step shows files that are already there, and runs nothing of the project's."""
    if header.is_action or len(header.script) > LONGEST_SCRIPT:
        return False
    commands = _commands(header.script)
    others = [command for command in commands if not _PRINTS_FILES.match(command)]
    return len(others) < len(commands) and all(map(_INERT.match, others))


def prints_output_of(header: Header, earlier: Header) -> bool:
    """Return whether the step names the file to which the last program of an earlier step sent its output."""
    if len(earlier.script) > LONGEST_SCRIPT:
        return False
    programs = [command for command in _commands(earlier.script) if not _INERT.match(command)]
    files = {file for last in programs[-1:] for file in _REDIRECTED_TO.findall(last)} - {"/dev/null"}
    return any(files.intersection(command.split()) for command in _commands(header.script))


def is_judging_action(header: Header) -> bool:
    """Return whether the step is an action that judges other jobs, whose own steps follow it."""
    return header.is_action and bool(_JUDGES.match(header.title))


def _speaks_of_others(script: str) -> bool:
    return any(_ABOUT_OTHERS.search(each) and _NOT_WELL.search(each) for each in _SAYS.findall(script))


def _is_inert(header: Header) -> bool:
    if header.is_action:
        return header.title.startswith(_SCRIPTED_ACTION) and not _REACHES_OUT.search(header.settings)
    if len(header.script) > LONGEST_SCRIPT:
        return False
    reaches_out = _REACHES_OUT.search(header.script)
    for command in _commands(header.script):
        if _PYTHON_OR_NODE.match(command) and not reaches_out:
            continue
        if not _INERT.match(command) or _READS_A_FILE.match(command):
            return False
    return True


def _commands(script: str) -> list[str]:
    """Return the simple commands of a shell script, without what is quoted."""
    bare = _QUOTED.sub(_blanked, _HERE_DOCUMENT.sub("", script.replace("\\\n", " ")))
    commands = [_KEYWORDS.sub("", part.strip()).strip() for part in _SEPARATOR.split(_CASE_PATTERN.sub("", bare))]
    return [command for command in commands if command.strip("'\")")]


def _blanked(quoted: re.Match[str]) -> str:
    if quoted[0].startswith("#"):
        return ""
    if quoted[0].startswith("[[") and "$(" not in quoted[0]:
        return "test"
    if quoted[0].startswith("[["):
        return quoted[0]
    return "''"
