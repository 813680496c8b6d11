"""What a job's name says of the work that it does."""

from functools import lru_cache

from flaketriage.patterns import pattern

_FIRST_WORD = pattern(r"[^\W_]*")


@lru_cache(maxsize=4096)
def family(job_name: str) -> str:
    """Return the name's first word, which legs of one matrix share, as do `test-linux` and `test-windows`."""
    found = _FIRST_WORD.match(job_name.rpartition(" / ")[2].lower())
    assert found
    return found[0]
