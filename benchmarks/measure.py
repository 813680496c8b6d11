"""Timing whole processes, and their peak memory."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

FLAKETRIAGE = Path(sys.executable).with_name("flaketriage")

# A child starts with its parent's peak, so a fresh small process runs the command and reports on it.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))"""


def running(*command, **how):
    """Output goes to a pipe: grep stops at its first match if it sees /dev/null."""
    return lambda: subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True, **how)


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(one, other, pairs=5):
    """The median time of each, taken in turns after a warm-up so that both meet the same machine."""
    timings = [(seconds(one), seconds(other)) for _ in range(pairs + 1)][1:]
    return [statistics.median(column) for column in zip(*timings, strict=True)]


def peak_megabytes(*command):
    return float(running(sys.executable, "-c", _PEAK, *command)().stdout)
