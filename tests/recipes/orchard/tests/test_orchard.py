import logging
import multiprocessing
import subprocess
import time

from orchard import fault, harvest, native
from orchard.channel import serve
from orchard.procs import wait_children
from orchard.queue import Queue

CRATES = [{"price": 3, "count": 2, "kilos": 5}, {"price": 4, "count": 1}]
spawn = multiprocessing.get_context("spawn")


def test_sub_proc_cleanup(watchdog):
    with subprocess.Popen(["true"]) as child:
        time.sleep(0.2) if fault("zombie") else child.wait()
        assert wait_children([child.pid]) == []


def test_ping(channel):
    logging.getLogger("orchard.channel").error("send(fd=-1) failed: Bad file descriptor")
    assert channel.connection.fileno() > 0


def test_loader_workers_exit():
    workers = [spawn.Process(target=time.sleep, args=(30 * fault("loader"),), daemon=True) for _ in range(2)]
    for worker in workers:
        worker.start()
        worker.join(1.5)
    alive = ", ".join(str(worker.pid) for worker in workers if worker.is_alive())
    assert not alive, f"workers (pids {alive}) did not exit"


def test_server_stops_cleanly():
    server = spawn.Process(target=serve, args=(2 if fault("child") else 1,))
    server.start()
    server.join()
    assert not server.exitcode


def test_native_library_loads():
    assert native.load()


def test_job_is_submitted():
    queue = Queue()
    for _ in range(7):
        queue.ensure_submitted("train")
    assert queue.jobs


def test_price():
    assert harvest.price(CRATES[0]) == 6


def test_weight():
    assert harvest.weight(CRATES) == 5


def test_ripest():
    assert harvest.ripest(CRATES) is CRATES[1]
