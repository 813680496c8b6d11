"""Running requests side by side, the most telling first, while one thread does all the storing."""

import heapq
import itertools
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from flaketriage.github.errors import RateLimitError, UnavailableError

WORKERS = 8
GIVE_UP_AFTER = WORKERS  # tasks in a row that got no answer

T = TypeVar("T")
Priority = tuple[int, ...]
ShowProgress = Callable[[int, int], None]  # done, and total so far
Progress = ShowProgress


class Scheduler:
    """A queue of requests, which stops when the limit is spent or nothing answers."""

    def __init__(self, progress: ShowProgress) -> None:
        self.done = 0
        self.interruption: RateLimitError | UnavailableError | None = None
        self._unanswered = self._in_a_row = 0
        self._queue: list[tuple[Priority, int, Callable[[], Any], Callable[[Any], None]]] = []
        self._running: dict[Future[Any], Callable[[Any], None]] = {}
        self._order = itertools.count()
        self._progress = progress

    def add(self, priority: Priority, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Queue `work` for a worker, where it must not touch the store, and `then` for the thread that calls `run`."""
        heapq.heappush(self._queue, (priority, next(self._order), work, then))

    def run(self, may_go_on: Callable[[], bool]) -> bool:
        """Work off the queue, and say whether all was done. The rest is dropped: the store knows what it lacks."""
        pool = ThreadPoolExecutor(WORKERS)
        self._unanswered = 0
        try:
            while self._start_more(pool, may_go_on):
                for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                    self._finish(future)
                self._progress(self.done, self.done + len(self._queue) + len(self._running))
            return not self._queue and not self._unanswered
        finally:
            self._queue.clear()
            pool.shutdown(wait=False, cancel_futures=True)

    def _start_more(self, pool: ThreadPoolExecutor, may_go_on: Callable[[], bool]) -> bool:
        stopped = isinstance(self.interruption, RateLimitError) or self._in_a_row >= GIVE_UP_AFTER
        while self._queue and len(self._running) < WORKERS and not stopped and may_go_on():
            _, _, work, then = heapq.heappop(self._queue)
            self._running[pool.submit(work)] = then
        return bool(self._running)

    def _finish(self, future: Future[Any]) -> None:
        then = self._running.pop(future)
        try:
            result = future.result()
        except (RateLimitError, UnavailableError) as error:
            if not isinstance(self.interruption, RateLimitError):
                self.interruption = error
            self._unanswered += 1
            self._in_a_row += 1
        else:
            self.done, self._in_a_row = self.done + 1, 0
            then(result)
