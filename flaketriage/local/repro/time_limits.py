"""Whether a failure is only a time limit, which a long enough delay anywhere would pass."""

import linecache
from pathlib import Path

from flaketriage.model.conditions import Condition
from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern

BELOW_ANY_LIMIT = 50  # milliseconds; if so short a delay makes a test wait in vain, it missed a signal
LINES_ABOVE = 25  # a check, in which its clock may be read

_WATCHES_THE_CLOCK = pattern(
    r"\b(?:time|monotonic|perf_counter|now|utcnow|default_timer)(?:_ns)?\(|\belapsed\b"
    r"|\btimeout ?=|\bwait_for\(|\.(?:join|wait|result)\(\.?\d"
)
_DEFINITION = pattern(r"\s*+(?:async )?def ")


def may_be_only_a_time_limit(failure: Finding, condition: Condition, top: Path) -> bool:
    """Tell whether slowness alone can explain a failure: a time-out, or an assertion after a look at the clock."""
    waited = sum(each.total_milliseconds for each in condition.delays)
    if not condition.load and waited <= BELOW_ANY_LIMIT:
        return False
    location = failure.location
    if failure.category != "assertion" or location is None or location.line is None:
        return failure.category == "timeout"
    for number in range(location.line, location.line - LINES_ABOVE, -1):
        line = linecache.getline(str(top / location.path), number) or linecache.getline(location.path, number)
        if _WATCHES_THE_CLOCK.search(line):
            return True
        if _DEFINITION.match(line):
            break
    return False
