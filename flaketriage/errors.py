"""Errors that a person can act on, and the exit statuses."""

NEEDS_A_PERSON = 1
COULD_NOT = 2
PARTLY_DONE = 3


class FlaketriageError(Exception):
    """Something could not be done. The message names the cause and the remedy."""

    exit_code = COULD_NOT


class UnreadableError(FlaketriageError):
    """One input cannot be read. Others still can."""
