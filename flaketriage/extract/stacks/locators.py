"""The element that a browser test was waiting for, which its error's first line leaves out."""

from collections.abc import Sequence

from flaketriage.extract import search
from flaketriage.extract.failure import Failure
from flaketriage.patterns import pattern

# Playwright prints these in every language, under a message that is the same for any element.
_WAITED_FOR = pattern(
    r"(?:E )?\s*+(?:Locator: |(?:- )?waiting for (?=(?:frame_?)?[Ll]ocator\(|[Gg]et_?[Bb]y|selector |event ))(.*\S)"
)
_MATCHER = pattern(r"expect(?:\.soft)?\(\w++\)(?:\.\w++)++")
_UNREACHABLE = pattern(r"net::ERR_(?:NAME_NOT_RESOLVED|CONNECTION_REFUSED|ADDRESS_UNREACHABLE) at \w++://[^/\s]++")
_NAMES_ITS_ELEMENT = (
    "Expected to find element: ",
    "Expected to find content: ",
    "Finder:<",
)  # Cypress and Flutter, whose selectors look like values
_REACH = 24  # lines under the message


def told_apart(failure: Failure, lines: Sequence[str]) -> Failure:
    """Return a stack parser's result with the element as part of its identity, if the lines name one."""
    if unreachable := "net::ERR_" in failure.message and _UNREACHABLE.search(failure.message):
        return failure._replace(identity=unreachable[0], frame=None, shared=True)  # whichever page was asked for
    if any(words in failure.message for words in _NAMES_ITS_ELEMENT):
        return failure._replace(identity=failure.message)
    matcher = "expect" in failure.message and _MATCHER.search(failure.message[: search.LONGEST_MATCHED])
    if matcher:  # versions put different words around it
        failure = failure._replace(identity=matcher[0], assertion=True)
    start = failure.line or 0
    for index in range(start + 1, min(start + _REACH, len(lines))):
        may_name_it = "Locator: " in lines[index] or "waiting for " in lines[index]
        if may_name_it and (element := _WAITED_FOR.match(lines[index])):
            return failure._replace(identity=f"{failure.identity or failure.message} {element[1]}")
    return failure
