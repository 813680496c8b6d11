"""Running requests side by side, the most telling first, while one thread does all the storing."""

import heapq
import itertools
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Generic, NamedTuple, TypeVar

from flaketriage.github.errors import RateLimitError, UnavailableError

WORKERS = 8
GIVE_UP_AFTER = WORKERS  # tasks of one errand in a row that got no answer

T = TypeVar("T")
Priority = tuple[int, ...]
ShowProgress = Callable[[int, int], None]  # done, and total so far


class Task(NamedTuple, Generic[T]):
    """One thing to ask GitHub for."""

    errand: str  # tasks of one errand go to the same place, which can be down while the others are not
    work: Callable[[], T]  # runs in a worker, and must not touch the store
    then: Callable[[T], None]  # runs in the thread that called `run`


class Scheduler:
    """A queue of requests, which stops when the limit is spent, and drops an errand when nothing answers it."""

    def __init__(self, progress: ShowProgress) -> None:
        self.interruption: RateLimitError | UnavailableError | None = None
        self._done = self._unanswered = 0
        self._in_a_row: Counter[str] = Counter()
        self._queue: list[tuple[Priority, int, Task[Any]]] = []
        self._running: dict[Future[Any], Task[Any]] = {}
        self._order = itertools.count()
        self._progress = progress

    def add(self, priority: Priority, task: Task[T]) -> None:
        """Queue a task. The lowest priority goes first."""
        heapq.heappush(self._queue, (priority, next(self._order), task))

    def run(self, may_go_on: Callable[[], bool]) -> bool:
        """Work off the queue, and say whether all was done. The rest is dropped: the store knows what it lacks."""
        pool = ThreadPoolExecutor(WORKERS)
        self._unanswered = 0
        try:
            while self._start_more(pool, may_go_on):
                for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                    self._finish(future)
                self._progress(self._done, self._done + len(self._queue) + len(self._running))
            return not self._queue and not self._unanswered
        finally:
            self._queue.clear()
            pool.shutdown(wait=False, cancel_futures=True)

    def _start_more(self, pool: ThreadPoolExecutor, may_go_on: Callable[[], bool]) -> bool:
        is_spent = isinstance(self.interruption, RateLimitError)
        while self._queue and len(self._running) < WORKERS and not is_spent and may_go_on():
            _, _, task = heapq.heappop(self._queue)
            if self._in_a_row[task.errand] >= GIVE_UP_AFTER:
                self._unanswered += 1
            else:
                self._running[pool.submit(task.work)] = task
        return bool(self._running)

    def _finish(self, future: Future[Any]) -> None:
        task = self._running.pop(future)
        try:
            result = future.result()
        except (RateLimitError, UnavailableError) as error:
            if not isinstance(self.interruption, RateLimitError):
                self.interruption = error
            self._unanswered += 1
            self._in_a_row[task.errand] += 1
        else:
            self._done += 1
            self._in_a_row[task.errand] = 0
            task.then(result)
