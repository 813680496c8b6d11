"""The Test Anything Protocol, from `node --test` or anything else."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import around, first_text
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import javascript
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

TRIGGERS = ("not ok ",)

_NOT_OK = pattern(r"\s*+not ok \d++ (?:- )?(.*\S)")
_VERDICT = pattern(r"\s*+(?:not )?ok \d")
_FIELD = pattern(r"(?P<indent>\s*+)(?P<key>\w++): ?(?P<value>.*)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed test with its YAML block, or with the comments around it."""
    not_ok = _NOT_OK.match(hit.text)
    if not not_ok or "# todo" in hit.text.lower():
        return
    if cursor.next_line().strip() != "---":
        yield _with_comments(hit, not_ok[1], cursor)
    elif failure := _in_block(cursor.section(lambda line: line.strip() == "...", limit=2000)):
        yield failure.placed(hit.number + 1, not_ok[1])


def _in_block(lines: list[str]) -> Failure | None:
    fields = _fields(lines)
    if "subtestsFailed" in "".join(fields.get("failureType", ())):
        return None
    if "error" not in fields:
        return stacks.plain(lines)
    stated = search.text_at(fields["error"], first_text(fields["error"]))
    if name := "".join(fields.get("name", ())):
        stated = f"{name}: {stated}"
    failure = javascript.parse([stated, *(f"at {frame}" for frame in fields.get("stack", ()))])
    at = search.end(lines, lambda line: line.lstrip().startswith("error:"))
    return failure._replace(excerpt=around(lines, at, before=2, after=14), line=at)


def _with_comments(hit: Line, test: str, cursor: Cursor) -> Failure:
    """Some programs explain in comments after the verdict, and some print the error before it."""
    comments = cursor.section(lambda line: not line.lstrip().startswith("#") or "Subtest" in line, limit=60)
    if any(map(clues.is_assertion, comments)) or clues.most_telling(comments) is not None:
        return stacks.plain(comments).placed(hit.number + 1, test).under(hit.text)
    before = cursor.behind(hit.number, 40)
    previous = search.last(before, _VERDICT.match)
    if previous is not None:
        before = before[previous + 1 :]
    if clues.most_telling(before) is None:
        return named(test, hit.number, hit.text)
    return stacks.diagnose(before).placed(hit.number - len(before), test).under(hit.text)


def _fields(lines: list[str]) -> dict[str, list[str]]:
    """The top level of a YAML block, each value as its lines."""
    fields: dict[str, list[str]] = {}
    margin = search.indentation(lines[0])
    value: list[str] = []
    for line in lines[1:]:
        found = _FIELD.match(line)
        if not found or len(found["indent"]) != margin:
            value.append(line.strip())
            continue
        value = fields.setdefault(found["key"], [])
        if found["value"].startswith(("'", '"')):
            value.append(found["value"][1:-1])
        elif not found["value"].startswith(("|", ">")):  # those open a block of text
            value.append(found["value"])
    return fields
