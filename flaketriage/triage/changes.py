"""Which trunk, and whose change, a run tested."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property

from flaketriage import times
from flaketriage.model.runs import Repo, Run
from flaketriage.triage import policy

_PULL_EVENTS = ("pull_request", "pull_request_target", "pull_request_review", "merge_group")
# These are reported on the default branch's tip, whatever they go on to test.
_INDIRECT_EVENTS = ("workflow_run", "issue_comment")


class Trunks:
    """The branches of one repository that changes are merged into."""

    def __init__(self, repo: Repo, configured: Sequence[str] = ()) -> None:
        defaults: Sequence[str] = policy.USUAL_DEFAULT_BRANCHES
        if repo.default_branch:
            defaults = [repo.default_branch]
        self._defaults = defaults
        self._patterns = (*defaults, *policy.TRUNK_PATTERNS, *configured)
        self._answers: dict[str, bool] = {}

    def tested_by(self, run: Run) -> str | None:
        """Return the trunk that the run tested, if any."""
        if run.fork or run.event in _PULL_EVENTS or run.event in _INDIRECT_EVENTS:
            return None
        if self._is_trunk(run.branch):
            return run.branch
        return None

    def beneath(self, run: Run) -> Sequence[str]:
        """Return the trunk that the run tested or was based on. Where that is not known, it is the default branch."""
        if trunk := self.tested_by(run):
            return [trunk]
        if run.base and self._is_trunk(run.base):
            return [run.base]
        return self._defaults

    def has_all_of(self, trunk: str | None, run: Run) -> bool:
        """Tell whether the run tested this trunk, or a merge with it. A push to another branch may lag far behind."""
        if not self.tested_by(run) and run.event not in _PULL_EVENTS:
            return False
        return not set(self.beneath(run)).isdisjoint([trunk] if trunk else self._defaults)

    def _is_trunk(self, branch: str) -> bool:
        if branch not in self._answers:
            self._answers[branch] = any(fnmatchcase(branch, each) for each in self._patterns)
        return self._answers[branch]


class Changes:
    """Tells which of a history's runs are not independent evidence."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = runs

    def tested_by(self, run: Run, trunk: str | None) -> str:
        """Return a name that the runs of one change share. `trunk` is the one that the run tested."""
        if run.event == "schedule":
            return f"scheduled day:{times.day(run.created)}"
        if trunk or run.event in _INDIRECT_EVENTS or not run.branch:
            return f"commit:{run.commit or run.key}"
        if run.event == "merge_group" and run.pull and not run.queued_branch:
            return self._by_pull_number.get(run.pull, f"pull request:{run.pull}")
        return _branch_change(run)

    @cached_property
    def _by_pull_number(self) -> dict[int, str]:
        known = [run for run in self._runs if run.event == "pull_request" or run.queued_branch]
        return {run.pull: _branch_change(run) for run in known if run.pull}


def sort_of(change: str) -> str:
    """Return what a person would call the change. A branch is taken for a pull request, which it is or will be."""
    return change.partition(":")[0]


def _branch_change(run: Run) -> str:
    return f"pull request:{run.fork}:{run.queued_branch or run.branch}"
