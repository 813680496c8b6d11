"""What `post` prints."""

from dataclasses import dataclass
from typing import Literal

PostAction = Literal["created", "updated", "unchanged"]


@dataclass(frozen=True, slots=True)
class Posted:
    """Its fields are the keys of the JSON document."""

    repo: str
    dry_run: bool
    action: PostAction
    url: str | None  # None if it does not exist yet
    body: str
    comment: str | None


def posted_sentence(posted: Posted) -> str:
    """Say what was done, or would be."""
    verb = "would be" if posted.dry_run else "was"
    comment = "no comment"
    if posted.comment:
        comment = "a comment"
    return f"The report {verb} {posted.action}, with {comment} for news. {posted.url or ''}".strip()


def posted_text(posted: Posted) -> str:
    """Return all that is written: the report, then the comment."""
    if posted.comment:
        return f"{posted.body}\n{posted.comment}"
    return posted.body
