"""The one comment that `check` keeps on a pull request."""

from collections.abc import Sequence
from contextlib import suppress

from flaketriage.github import pulls, runs
from flaketriage.github.issues import Conversations
from flaketriage.github.pulls import Pull
from flaketriage.github.repository import NotFoundError, Repository
from flaketriage.model.runs import RED_RUN, Run
from flaketriage.patterns import pattern
from flaketriage.render.markdown import stamp
from flaketriage.render.markdown.comment import checked_markdown
from flaketriage.triage.blame import Checked

MOST_REMEMBERED = 50  # runs

_STAMP = pattern(stamp.CHECK + r" commit=(\w{1,64}) red=([0-9,]{0,2000}) -->")


class PullComment:
    """Its stamp remembers the red runs, so that a listing which lacks them cannot turn it green."""

    def __init__(self, repository: Repository, pull: Pull) -> None:
        self._repository, self._pull = repository, pull
        self._conversations = Conversations(repository.client, repository.name)
        self._existing = next(iter(self._conversations.own_comments(pull.number, stamp.CHECK)), None)

    def red_runs_beyond(self, found: Sequence[Run]) -> list[Run]:
        """Look up the runs of the latest commit that it last told as red, and that are not among these."""
        told = self._existing and _STAMP.match(self._existing.body)
        if not told or told[1] != self._pull.commit:
            return []
        beyond = []
        for key in set(told[2].split(",")) - {"", *(run.key for run in found)}:
            with suppress(NotFoundError):  # deleted since
                beyond.append(runs.by_key(self._repository, key))
        return beyond

    def keep(self, results: Sequence[Checked], notes: Sequence[str], *, is_whole: bool) -> str:
        """Write it when the pull request is first red, and edit it from then on. Return what was done."""
        red = [each.run.key for each in results if each.failures or each.run.conclusion in RED_RUN]
        if why_not := self._why_not(is_red=bool(red), is_whole=is_whole):
            return f"No comment was written: {why_not}."
        # One that is being re-run is not red, but has yet to pass.
        open_keys = dict.fromkeys([*red, *(each.run.key for each in results if not each.passed)])
        commit, keys = self._pull.commit, ",".join(list(open_keys)[:MOST_REMEMBERED])
        first_line = f"{stamp.CHECK} commit={commit} red={keys} -->"
        return self._write(
            checked_markdown(self._repository.name, results, first_line=first_line, commit=commit, notes=notes)
        )

    def _why_not(self, *, is_red: bool, is_whole: bool) -> str:
        if not is_red and not is_whole:
            return "GitHub did not list all of the commit's runs"
        if self._existing is None and not is_red:
            return f"nothing has failed on pull request {self._pull.number}"
        if self._existing is None and not self._pull.is_open:
            return f"pull request {self._pull.number} is closed"
        return ""

    def _write(self, body: str) -> str:
        existing, number = self._existing, self._pull.number
        if existing and existing.body == body:
            return f"The comment is up to date: {existing.url}"
        # Fetching takes a while, and the newer push may have been answered already.
        if pulls.by_number(self._repository, number).commit != self._pull.commit:
            return f"No comment was written: pull request {number} has been pushed to meanwhile."
        if existing is None:
            return f"Commented: {self._conversations.add_comment(number, body).url}"
        self._conversations.edit(existing, body)
        return f"Updated the comment: {existing.url}"
