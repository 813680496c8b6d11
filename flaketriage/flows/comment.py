"""The one comment that `check` keeps on a pull request."""

from collections.abc import Sequence

from flaketriage.github import pulls
from flaketriage.github.issues import Conversations
from flaketriage.github.pulls import Pull
from flaketriage.github.repository import Repository
from flaketriage.model.runs import RED_RUN
from flaketriage.render.markdown import stamp
from flaketriage.render.markdown.comment import checked_markdown
from flaketriage.triage.blame import Checked


def keep(repository: Repository, pull: Pull, results: Sequence[Checked], notes: Sequence[str]) -> str:
    """Write the comment when a pull request is first red, and edit it from then on. Return what was done."""
    conversations = Conversations(repository.client, repository.name)
    existing = next(iter(conversations.own_comments(pull.number, stamp.CHECK)), None)
    body = checked_markdown(repository.name, results, first_line=f"{stamp.CHECK} -->", commit=pull.commit, notes=notes)
    if existing is None and not any(each.failures or each.run.conclusion in RED_RUN for each in results):
        return f"No comment was written: nothing has failed on pull request {pull.number}."
    if existing and existing.body == body:
        return f"The comment is up to date: {existing.url}"
    # Fetching takes a while, and the newer push may have been answered already.
    if pulls.by_number(repository, pull.number).commit != pull.commit:
        return f"No comment was written: pull request {pull.number} has been pushed to meanwhile."
    if existing is None:
        return f"Commented: {conversations.add_comment(pull.number, body).url}"
    conversations.edit(existing, body)
    return f"Updated the comment: {existing.url}"
