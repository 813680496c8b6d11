"""The list of failed tests that ends a Surefire run, which is all that some versions and settings print."""

from collections.abc import Iterator, Sequence

from flaketriage.extract.excerpt import excerpt
from flaketriage.extract.failure import Failure, Standing
from flaketriage.patterns import pattern

_FAILURES = ("Failures: ", "Failed tests:")
HEADINGS = (*_FAILURES, "Errors: ", "Tests in error:")

# adds(a.b.CartTest): message
_BY_METHOD = pattern(r" *+(\S.{0,300}?)(?: on instance .{0,300}?)?\(((?:\w++\.)++[\w$]++)\)(?:: (.*)|\s*+)$")
# CartTest>Base.adds:17->helper:3 » IllegalState message, or a.b.CartTest: message
_BY_CLASS = pattern(
    r" *+(?:Run \d++: )?((?:[a-z]\w*+\.)++[A-Z][\w$.]*+(?=: )|[A-Z][\w$]*+(?:>[\w$]++)?\.[\w$]++(?=:\d| »|$))\S*+ ?(.*)"
)
_INHERITED = pattern(r">[\w$]++")


def failures(lines: Sequence[str], first_line: int) -> Iterator[Failure]:
    """Yield the entries of lists whose lines begin with a heading, and have no log levels."""
    asserts = False
    for index, line in enumerate(lines):
        if line.startswith(HEADINGS):
            asserts = line.startswith(_FAILURES)
            line = " " + line.partition(":")[2]  # the first entry may follow on the same line
        if line.startswith("  ") and (entry := _entry(line[:2000])):
            test, message = entry
            failure = Failure(message=message, excerpt=excerpt(lines, [index]), line=index, assertion=asserts)
            yield failure.placed(first_line, test, standing=Standing.NAMED)


def _entry(line: str) -> tuple[str, str] | None:
    if by_class := _BY_CLASS.match(line):
        return _INHERITED.sub("", by_class[1]), by_class[2].removeprefix("» ").strip()
    if by_method := _BY_METHOD.match(line):
        return f"{by_method[2]}.{by_method[1]}", (by_method[3] or "").strip()
    return None
