"""`node --test`, with the spec or the TAP reporter; and TAP from anything else."""

from collections.abc import Iterator

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import around
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import javascript
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

TRIGGERS = ("✖ failing tests:", "not ok ")

_TITLE = pattern(r"✖ (.*?)(?: \([\d.]++ms\))?$")
_NOT_OK = pattern(r"\s*+not ok \d++ (?:- )?(.*\S)")
_VERDICT = pattern(r"\s*+(?:not )?ok \d")
_FIELD = pattern(r"(\s*+)(\w++): ?(.*)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if hit.text.startswith("✖ failing tests:"):
        yield from _spec_reports(cursor)
    elif (not_ok := _NOT_OK.match(hit.text)) and "# todo" not in hit.text.lower():
        yield from _tap_report(hit, not_ok[1], cursor)


def _spec_reports(cursor: Cursor) -> Iterator[Failure]:
    while True:
        cursor.section(lambda line: line.strip() and not line.startswith("test at "), limit=5)
        title = _TITLE.match(cursor.next_line()[:1000])
        if not title:
            return
        cursor.claim(1)
        first_line = cursor.position + 1
        failure = javascript.parse(cursor.section(lambda line: line[:1].strip()))
        yield failure._replace(message=failure.message.strip("'")).placed(first_line, title[1])


def _tap_report(hit: Line, test: str, cursor: Cursor) -> Iterator[Failure]:
    if cursor.next_line().strip() != "---":
        lines = cursor.section(lambda line: not line.lstrip().startswith("#") or "Subtest" in line, limit=60)
        yield _with_comments(hit, test, lines, cursor)
        return
    lines = cursor.section(lambda line: line.strip() == "...", limit=2000)
    fields = _fields(lines)
    if "subtestsFailed" in "".join(fields.get("failureType", ())):
        return
    if "error" not in fields:
        yield stacks.plain(lines).placed(hit.number + 1, test)
        return
    name, message = "".join(fields.get("name", ())), next(filter(None, fields["error"]), "")
    frames = [f"at {frame}" for frame in fields.get("stack", ())]
    failure = javascript.parse([f"{name}: {message}" if name else message, *frames])
    at = next(index for index, line in enumerate(lines) if line.lstrip().startswith("error:"))
    yield failure._replace(excerpt=around(lines, at, 2, 14), line=at).placed(hit.number + 1, test)


def _with_comments(hit: Line, test: str, comments: list[str], cursor: Cursor) -> Failure:
    """Some programs explain in comments after the verdict, and some print the error before it."""
    if any(map(clues.is_assertion, comments)) or clues.most_telling(comments) is not None:
        return stacks.plain(comments).placed(hit.number + 1, test).under(hit.text)
    before = cursor.behind(hit.number, 40)
    before = before[max((count for count, line in enumerate(before, 1) if _VERDICT.match(line)), default=0) :]
    if clues.most_telling(before) is None:
        return named(test, hit.number, hit.text)
    return stacks.diagnose(before).placed(hit.number - len(before), test).under(hit.text)


def _fields(lines: list[str]) -> dict[str, list[str]]:
    """The top level of a YAML block, each value as its lines."""
    fields: dict[str, list[str]] = {}
    margin = len(lines[0]) - len(lines[0].lstrip())
    value: list[str] = []
    for line in lines[1:]:
        if (found := _FIELD.match(line)) and len(found[1]) == margin:
            value = fields.setdefault(found[2], [])
            value += [] if found[3].startswith(("|", ">")) else [found[3][1:-1] if found[3][:1] in "'\"" else found[3]]
        else:
            value.append(line.strip())
    return fields
