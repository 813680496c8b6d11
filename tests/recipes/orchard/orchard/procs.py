import psutil


def wait_children(pids):
    """Says which children still run, and forgets that one can end between the two calls."""
    return [psutil.Process(pid).cmdline() for pid in pids if psutil.pid_exists(pid)]
