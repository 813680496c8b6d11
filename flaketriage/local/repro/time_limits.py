"""Whether a failure is only a time limit, which a long enough delay anywhere would pass."""

import linecache
from pathlib import Path

from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern

LINES_ABOVE = 25  # a check, in which its clock may be read

_READS_THE_CLOCK = pattern(r"\b(?:time|monotonic|perf_counter|now|utcnow|default_timer)(?:_ns)?\(|\belapsed\b")
_DEFINITION = pattern(r"\s*+(?:async )?def ")


def is_only_a_time_limit(failure: Finding, top: Path) -> bool:
    """Tell whether a failure here is a time-out, or an assertion in a function that has read the clock."""
    location = failure.location
    if failure.category != "assertion" or location is None or location.line is None:
        return failure.category == "timeout"
    for number in range(location.line, location.line - LINES_ABOVE, -1):
        line = linecache.getline(str(top / location.path), number) or linecache.getline(location.path, number)
        if _READS_THE_CLOCK.search(line):
            return True
        if _DEFINITION.match(line):
            break
    return False
