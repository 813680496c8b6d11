"""Staying within GitHub's rate limits."""

import threading
import time
from collections.abc import Mapping

from flaketriage import times
from flaketriage.errors import PARTLY_DONE, FlaketriageError

PER_MINUTE = 900
LONGEST_WAIT = 130  # seconds; anything longer is left to the next run
SECONDARY_WAIT = 60


class RateLimitError(FlaketriageError):
    exit_code = PARTLY_DONE

    def __init__(self, resume_at: int) -> None:
        super().__init__(f"GitHub's rate limit is spent. Run this again after {times.iso(resume_at)}.")


class Allowance:
    """What is left of the hour's requests, shared between threads."""

    def __init__(self, *, paced: bool) -> None:
        self.used = 0
        self.reset = 0
        self._share_left = 1.0
        self._interval = 60 / PER_MINUTE if paced else 0.0
        self._next_turn = 0.0
        self._spent: RateLimitError | None = None
        self._lock = threading.Lock()

    def has_more_than(self, share: float) -> bool:
        return self._share_left > share

    def take_turn(self) -> None:
        with self._lock:
            if self._spent:
                raise self._spent
            now = time.monotonic()
            turn = max(now, self._next_turn)
            self._next_turn = turn + self._interval
            self.used += 1
        time.sleep(turn - now)

    def note(self, headers: Mapping[str, str]) -> None:
        limit, remaining, reset = (_number(headers, f"x-ratelimit-{name}") for name in ("limit", "remaining", "reset"))
        if limit and remaining is not None and reset:
            with self._lock:
                # Answers arrive out of order, so within one hour the lowest figure is the true one.
                new_hour = reset > self.reset + times.HOUR // 2
                self._share_left = min(remaining / limit, 1.0 if new_hour else self._share_left)
                self.reset = max(self.reset, reset)

    def wait_out(self, status: int, headers: Mapping[str, str], message: str, tries: int) -> bool:
        """Whether this refusal was a limit. Every thread then waits for a short one; a long one raises."""
        wait = _number(headers, "retry-after")
        if wait is None and headers.get("x-ratelimit-remaining") == "0":
            wait = max(1, (_number(headers, "x-ratelimit-reset") or 0) - int(time.time()) + 1)
        elif wait is None and (status == 429 or "secondary rate limit" in message.lower()):
            wait = SECONDARY_WAIT * 2**tries
        if wait is None:
            return False
        with self._lock:
            if wait > LONGEST_WAIT or tries > 3:
                self._spent = RateLimitError(int(time.time()) + wait)
                raise self._spent
            self._next_turn = max(self._next_turn, time.monotonic() + wait)
        return True


def _number(headers: Mapping[str, str], name: str) -> int | None:
    value = headers.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) <= 10 else None
