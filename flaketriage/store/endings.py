"""How the jobs of a run's first attempt ended, packed into one column of the run.

A report needs that of every run, and gathering it from a million jobs took a third of its time.
"""

from collections import defaultdict
from collections.abc import Iterable

from sqlite_utils import Database

from flaketriage.model.history import JobEndings

_SEPARATOR = "\x1f"
# A letter leads each name: `p`assed, passed and `r`ead, failed with its `t`ests finished, `f`ailed, or `u`nread.
_REFRESH = """
    UPDATE runs SET endings = (
        SELECT coalesce(group_concat(
            CASE WHEN outcome = 'passed' AND EXISTS (
                     SELECT 1 FROM inputs WHERE job_id = jobs.id AND state = 'read' AND kind != 'annotations'
                 ) THEN 'r'
                 WHEN outcome = 'passed' THEN 'p'
                 WHEN outcome = 'failed' AND jobs.tests_finished THEN 't'
                 WHEN outcome = 'failed' THEN 'f'
                 ELSE 'u' END || name, char(31)), '')
        FROM jobs WHERE run_id = runs.id AND attempt = 1 AND outcome != 'neutral')
"""


def refresh(db: Database, run_id: int) -> None:
    """Bring a run's column up to date with its jobs' outcomes."""
    db.execute(f"{_REFRESH} WHERE id = ?", [run_id])


def refresh_all(db: Database) -> None:
    """Bring every run's column up to date."""
    db.execute(_REFRESH)


def unpack(packed: str, passed_later: Iterable[str]) -> JobEndings:
    """Build what a run's column holds, with the jobs that passed on a re-run."""
    names: dict[str, set[str]] = defaultdict(set)
    for each in packed.split(_SEPARATOR):
        names[each[:1]].add(each[1:])
    return JobEndings(
        passed=frozenset(names["p"] | names["r"]),
        failed=frozenset(names["t"] | names["f"]),
        unread=frozenset(names["u"]),
        finished_tests=frozenset(names["t"]),
        passed_and_read=frozenset(names["r"]),
        passed_later=frozenset(passed_later),
    )
