"""Regular expressions that are compiled when first used.

The parsers hold hundreds, and one log needs few: compiling all at import would double the start-up time.
"""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self.flags = source, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self.flags), name)
        setattr(self, name, method)
        return method


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that behaves as `re.compile(source, flags)` does."""
    return cast("re.Pattern[str]", _Lazy(source, flags))


_SPECIAL = pattern(r"[][(){}.*+?|^$\\]")


def escaped(string: str) -> str:
    """Return the pattern for a plain string. `re.escape` also escapes spaces, which other engines do not take."""
    return _SPECIAL.sub(r"\\\g<0>", string)
