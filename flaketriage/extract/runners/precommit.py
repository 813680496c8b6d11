"""pre-commit, in which each hook fails by itself."""

from collections.abc import Iterator

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import categories
from flaketriage.patterns import pattern

TRIGGERS = ("- hook id: ",)

_ENDS = pattern(
    r".*\.(?:\([^)]*+\))?(?:Passed|Failed|Skipped)\s*+$|pre-commit hook\(s\) made changes|All changes made by"
)
_MODIFIED = "- files were modified by this hook"
_ABOUT_THE_HOOK = ("- duration:", "- exit code:")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the output of a hook that failed."""
    if not hit.text.startswith(TRIGGERS) or not cursor.line(hit.number - 1).rstrip().endswith(".Failed"):
        return
    cursor.section(lambda line: not line.startswith(_ABOUT_THE_HOOK))
    first_line = cursor.position + 1
    output = cursor.section(lambda line: _ENDS.match(line[-200:]))
    failure = stacks.diagnose(output)._replace(assertion=False).under(hit.text)
    failure = failure._replace(category=categories.of_a_checker(failure))
    if failure.message in ("", _MODIFIED):  # that alone does not say which hook
        hook = hit.text.removeprefix(TRIGGERS[0])
        failure = failure._replace(message=f"{hook}: {failure.message.removeprefix('- ') or 'failed'}")
    yield failure.placed(first_line, phase="step")
