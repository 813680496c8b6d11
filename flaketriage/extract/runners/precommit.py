"""pre-commit, in which each hook fails by itself."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import categories
from flaketriage.patterns import pattern

TRIGGERS = ("- hook id: ",)

_ENDS = pattern(
    r".*\.(?:\([^)]*+\))?(?:Passed|Failed|Skipped)\s*+$|pre-commit hook\(s\) made changes|All changes made by"
)
_MODIFIED = "- files were modified by this hook"
_POINTS_AT_CODE = pattern(r"\s*+(?:--> )?[^\s:]++:\d++:\d")
_ABOUT_THE_HOOK = ("- duration:", "- exit code:")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the output of a hook that failed."""
    if not hit.text.startswith(TRIGGERS) or not cursor.line(hit.number - 1).rstrip().endswith(".Failed"):
        return
    cursor.section(lambda line: not line.startswith(_ABOUT_THE_HOOK))
    first_line = cursor.position + 1
    output = cursor.section(lambda line: _ENDS.match(line[-200:]))
    failure = _complaint(output)._replace(assertion=False).under(hit.text)
    failure = failure._replace(category=categories.of_a_checker(failure))
    if failure.message in ("", _MODIFIED):  # that alone does not say which hook
        hook = hit.text.removeprefix(TRIGGERS[0])
        failure = failure._replace(message=f"{hook}: {failure.message.removeprefix('- ') or 'failed'}")
    yield failure.placed(first_line, phase="step")


def _complaint(output: list[str]) -> Failure:
    """What a hook could not mend says more than that it changed files."""
    failure = stacks.diagnose(output)
    if failure.message == _MODIFIED and (place := search.first(output, _POINTS_AT_CODE.match)):
        start = place - 1  # the words can stand above their place
        return stacks.diagnose(output[start:]).shifted(start)
    return failure
