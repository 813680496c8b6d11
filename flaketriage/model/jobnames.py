"""What a job's name says of the work that it does."""

from functools import lru_cache

from flaketriage.patterns import pattern

_FIRST_WORD = pattern(r"[^\W_]*")
_SHARD = pattern(
    r"(?i)\b(?:shard|split|chunk|partition|part|group|slice|batch)[\W_]{0,3}\d++"
    r"|(?<![\w.])\d++ ?(?:/|of) ?\d++\b"
    r"|(?<=[( ])\d(?=[,)])"  # a bare digit in a matrix is seldom a version
)


@lru_cache(maxsize=4096)
def family(job_name: str) -> str:
    """Return the name's first word, which legs of one matrix share, as do `test-linux` and `test-windows`."""
    found = _FIRST_WORD.match(job_name.rpartition(" / ")[2].lower())
    assert found
    return found[0]


def shard(job_name: str) -> list[str]:
    """Return the parts of the name that say which share of the tests the job runs."""
    return _SHARD.findall(job_name)
