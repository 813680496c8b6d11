"""Treating a command as a crowded CI machine does: starving it of processor time, or stopping it now and then."""

import os
import random
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import psutil

from flaketriage.model.conditions import Load

RIVALS = 3  # busy processes for each processor that the command may use
RUN_SECONDS = (0.005, 0.06)  # between pauses
PAUSE_SECONDS = (0.02, 0.25)

# It ends by itself if we are killed, since its input then closes.
_RIVAL = """
import os, sys, threading
threading.Thread(target=lambda: (sys.stdin.read(), os._exit(0))).start()
while True: pass
"""


@contextmanager
def applied(load: Load | None, pid: int) -> Iterator[None]:
    """Put a running process, and its children, under a load."""
    with ExitStack() as stack:
        if load == "busy":
            stack.enter_context(_busy(pid))
        elif load == "pauses":
            stack.enter_context(_paused(pid))
        yield


@contextmanager
def _busy(pid: int) -> Iterator[None]:
    """Where a process can be held to one processor, only that one is made busy."""
    processors = os.cpu_count() or 1
    if sys.platform != "darwin":
        processors = 1
    command = [sys.executable, "-I", "-S", "-c", _RIVAL]
    with ExitStack() as stack:
        rivals = []
        for _ in range(RIVALS * processors):
            rivals.append(stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE)))
            stack.callback(rivals[-1].kill)
        for each in (pid, *(rival.pid for rival in rivals)):
            _hold_to_one_processor(each)
        yield


def _hold_to_one_processor(pid: int) -> None:
    if sys.platform != "darwin":
        with suppress(psutil.Error):
            psutil.Process(pid).cpu_affinity(psutil.Process().cpu_affinity()[-1:])


@contextmanager
def _paused(pid: int) -> Iterator[None]:
    done = threading.Event()

    def pause_again_and_again() -> None:
        while not done.wait(random.uniform(*RUN_SECONDS)):
            with suppress(psutil.Error):
                # One process at a time, so that they also drift apart.
                victim = random.choice([psutil.Process(pid), *psutil.Process(pid).children(recursive=True)])
                victim.suspend()
                done.wait(random.uniform(*PAUSE_SECONDS))
                victim.resume()

    pauser = threading.Thread(target=pause_again_and_again)
    pauser.start()
    try:
        yield
    finally:
        done.set()
        pauser.join()
