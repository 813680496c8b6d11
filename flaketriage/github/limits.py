"""Staying within GitHub's rate limits."""

import threading
import time
from collections.abc import Mapping
from http import HTTPStatus

from flaketriage import times
from flaketriage.github.errors import RateLimitError

PER_MINUTE = 900
LONGEST_WAIT = 130  # seconds; anything longer is left to the next run
SECONDARY_WAIT = 60  # seconds, as GitHub asks, when a refusal names no time
WRITE_INTERVAL = 1.0  # seconds, as GitHub asks, from one write to the next
MOST_WAITS = 4  # for one request


class Allowance:
    """What is left of the hour's requests, shared between threads."""

    def __init__(self, *, paced: bool) -> None:
        self.used = 0
        self.reset = 0
        self._share_left = 1.0
        self._interval = 0.0
        if paced:
            self._interval = times.MINUTE / PER_MINUTE
        self._next_turn = self._next_write = 0.0
        self._spent: RateLimitError | None = None
        self._lock = threading.Lock()

    def has_more_than(self, share: float) -> bool:
        """Say whether more than this share of the hour's limit is left."""
        return self._share_left > share

    def take_turn(self, *, is_write: bool) -> None:
        """Wait until the next request may go. Raises RateLimitError once the limit is spent."""
        with self._lock:
            if self._spent:
                raise self._spent
            now = time.monotonic()
            turn = max(now, self._next_turn)
            if is_write:
                turn = max(turn, self._next_write)
            self._next_turn = turn + self._interval
            self.used += 1
        time.sleep(turn - now)

    def note_write(self) -> None:
        """Learn that a write has just been answered."""
        self._next_write = time.monotonic() + WRITE_INTERVAL

    def note(self, headers: Mapping[str, str]) -> None:
        """Learn what is left from a reply's headers."""
        limit, remaining, reset = (_number(headers, f"x-ratelimit-{name}") for name in ("limit", "remaining", "reset"))
        if not limit or remaining is None or not reset:
            return
        with self._lock:
            is_new_hour = reset > self.reset + times.HOUR // 2
            if is_new_hour:
                self._share_left = 1.0
            # Answers arrive out of order, so within one hour the lowest figure is the true one.
            self._share_left = min(remaining / limit, self._share_left)
            self.reset = max(self.reset, reset)

    def wait_out(self, status: int, headers: Mapping[str, str], message: str, waits: int) -> bool:
        """Say whether this refusal was a limit. Every thread then waits for a short one; a long one raises."""
        wait = _seconds_to_wait(status, headers, message, waits)
        if wait is None:
            return False
        with self._lock:
            if wait > LONGEST_WAIT or waits >= MOST_WAITS:
                self._spent = RateLimitError(int(time.time()) + wait)
                raise self._spent
            self._next_turn = max(self._next_turn, time.monotonic() + wait)
        return True


def _seconds_to_wait(status: int, headers: Mapping[str, str], message: str, waits: int) -> int | None:
    if status not in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
        return None
    if (asked := _number(headers, "retry-after")) is not None:
        return asked
    if headers.get("x-ratelimit-remaining") == "0":
        return max(1, (_number(headers, "x-ratelimit-reset") or 0) - int(time.time()) + 1)
    if status == HTTPStatus.TOO_MANY_REQUESTS or "secondary rate limit" in message.lower():
        return SECONDARY_WAIT << waits
    return None


def _number(headers: Mapping[str, str], name: str) -> int | None:
    value = headers.get(name, "")
    if value.isascii() and value.isdigit() and len(value) <= 10:
        return int(value)
    return None
