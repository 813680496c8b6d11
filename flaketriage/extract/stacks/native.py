"""C and C++: GoogleTest's failures and the sanitizers' reports."""

from collections.abc import Sequence

from flaketriage.extract.excerpt import around, excerpt
from flaketriage.extract.failure import Failure, Frame, line_number
from flaketriage.extract.stacks.frames import is_foreign
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

SANITIZER = pattern(r"(?:==\d++== ?)?(?:ERROR|WARNING): (\w+Sanitizer): (.*)")
UNDEFINED = pattern(r"(\S+):(\d++):\d++: runtime error: (.*)")
_FRAME = pattern(r"\s++#\d++ (?:0x\w++ in )?(.+?) (\S+?):(\d++)(?::\d++)?(?: \(.*)?$")
_FAULT = pattern(r" on (?:unknown )?address| \(pid=| on 0x|: 0x| in thread")
_EXPECTATION = pattern(r"((?:[A-Za-z]:)?[^:(]++)(?::(\d++): Failure|: Failure|\((\d++)\): error:)(?: (.*)|\s*+$)")
_IN_XML = pattern(r"(\S+\.(?:cc|cpp|cxx|c|h|hpp)):\d++$|unknown file$")
_SYMPTOMS: dict[str, Category] = {"ThreadSanitizer": "race", "LeakSanitizer": "resource"}
_GENERIC_OPENINGS = ("Expected equality of these values:", "Failed")


def sanitizer(lines: Sequence[str]) -> Failure | None:
    for at, line in enumerate(lines):
        if "Sanitizer" in line and (found := SANITIZER.search(line[-500:])):
            return _report(lines, at, found[1], found[2])
        if "runtime error: " in line and (found := UNDEFINED.match(line[:500])):
            error = "UndefinedBehaviorSanitizer"
            return Failure(
                found[3],
                around(lines, at, 0, 6),
                at,
                error,
                Frame(found[1], line=line_number(found[2])),
                category="crash",
            )
    return None


def _report(lines: Sequence[str], at: int, tool: str, message: str) -> Failure:
    stop = next((i for i in range(at, len(lines)) if lines[i].startswith("SUMMARY: ")), len(lines) - 1)
    frames = [(found, i) for i in range(at, stop) if (found := _FRAME.match(lines[i][:600]))]
    own = [
        (Frame(found[2], found[1].partition("(")[0], line=line_number(found[3])), i)
        for found, i in frames
        if not is_foreign(found[2])
    ]
    kind = _FAULT.split(message)[0]
    tops = [frame for frame, index in own if lines[index].lstrip().startswith("#0 ")][:2]
    # Either side of a race can be the one that is caught second.
    frame = min(tops) if kind == "data race" and tops else own[0][0] if own else None
    headings = [index for index in range(at + 1, stop) if lines[index].rstrip().endswith(":")][:3]
    shown = excerpt(lines, [at, stop, at + 1, *headings, *(index for _, index in own[:10])])
    return Failure(message, shown, at, tool, frame, category=_SYMPTOMS.get(tool, "crash"), identity=kind)


def expectation(lines: Sequence[str]) -> Failure | None:
    """GoogleTest's first `file:line: Failure`."""
    if lines and _IN_XML.match(lines[0][:500]):
        lines = [f"{lines[0]}: Failure", *lines[1:]]
    for at, line in enumerate(lines):
        if (": Failure" in line or "): error:" in line) and (found := _EXPECTATION.match(line)):
            said = [text.strip() for text in (found[4] or "", *lines[at + 1 : at + 3]) if text.strip()] or [""]
            message = " ".join(said[:2]) if said[0] in _GENERIC_OPENINGS else said[0]
            stop = next((i for i in range(at, len(lines)) if lines[i].startswith("[  FAILED")), len(lines))
            shown = excerpt(lines, range(at, min(stop, at + 24)))
            frame = None if found[1] == "unknown file" else Frame(found[1], line=line_number(found[2] or found[3]))
            stated = at if found[4] else min(at + 1, len(lines) - 1)
            return Failure(message, shown, stated, frame=frame, assertion=frame is not None)
    return None
