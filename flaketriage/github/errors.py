"""The ways in which a request to GitHub can come to nothing."""

from http import HTTPStatus

from flaketriage import times
from flaketriage.errors import PARTLY_DONE, FlaketriageError

_LACKS_PERMISSION = ("not accessible", "must have admin rights", "token")


class RefusedError(FlaketriageError):
    """GitHub answered, and asking again at once will not help."""

    def __init__(self, status: int, said: str, path: str, needs: str = "") -> None:
        self.status, self.said, self._path = status, said, path
        answer = f"{status} {said.rstrip('.')}"
        if status == HTTPStatus.UNAUTHORIZED:
            message = f"GitHub rejected the token ({answer}). Check GH_TOKEN, or run: gh auth login"
        elif needs:
            message = f"GitHub refused {path} ({answer}). The token needs: {needs}."
        else:
            message = f"GitHub refused {path} ({answer})."
        super().__init__(message)

    def needing(self, permission: str) -> "RefusedError":
        """Return the same refusal, with the permission that mends it."""
        return RefusedError(self.status, self.said, self._path, permission)

    @property
    def is_absent(self) -> bool:
        """Whether there is no such thing, or no longer."""
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def is_about_token(self) -> bool:
        """Whether every request of this kind will be refused, and not only this one."""
        if self.status == HTTPStatus.FORBIDDEN:
            return any(words in self.said.lower() for words in _LACKS_PERMISSION)
        return self.status == HTTPStatus.UNAUTHORIZED


class UnavailableError(FlaketriageError):
    """No usable answer came, even after retries."""


class RateLimitError(FlaketriageError):
    """The limit is spent for longer than is worth waiting."""

    exit_code = PARTLY_DONE

    def __init__(self, resume_at: int) -> None:
        super().__init__(f"GitHub's rate limit is spent. Run this again after {times.iso(resume_at)}.")
