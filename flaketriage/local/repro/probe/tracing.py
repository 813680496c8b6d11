"""Delays a line of the project, or notes which lines run. As `sitecustomize`, it reaches children too."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # importing `typing` would slow every Python that the tests start
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

PLAN = "FLAKETRIAGE_PLAN"
MAIN_PROCESS = "FLAKETRIAGE_MAIN_PROCESS"
MOST_PASSES_NOTED = 40
SHORTEST_SWITCH = 1e-6  # seconds


class Tracer:
    """Tests patch `time.sleep` and the like, and modules are emptied at exit, so this keeps its own references."""

    def __init__(self, plan: dict[str, Any], note: Any) -> None:
        import threading
        import time

        self.is_exiting = False
        self._note, self._is_recording, self._top = note, plan["record"], plan["top"]
        self._sleep, self._pid, self._environment = time.sleep, os.getpid, os.environ
        self._thread, self._count_threads = threading.get_ident, threading.active_count
        self._main_thread = threading.get_ident()
        self._delays = {tuple(site): wait for site, *wait in plan["delays"]}
        self._paths: dict[str, str] = {}
        self._passes: dict[tuple[str, int, str], int] = {}

    def start(self) -> None:
        """Follow this thread, the threads that start later, and asyncio's tasks."""
        import threading

        threading.settrace(self.on_call)
        sys.settrace(self.on_call)
        if "asyncio" in sys.modules:
            self._follow_tasks(sys.modules["asyncio"])

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Follow the lines of a function, if it is in a file that matters."""
        if self._path_of(frame):
            return self._on_line
        return None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            seconds = self._reach(frame, self._actor())
            if seconds:
                self._sleep(seconds)
        return self._on_line

    def _actor(self) -> str:
        if self._environment.get(MAIN_PROCESS) != str(self._pid()):
            return "child"
        if self._thread() != self._main_thread:
            return "thread"
        if self.is_exiting:
            return "exit"
        return "main"

    def _reach(self, frame: FrameType, actor: str) -> float:
        """Count one pass through a site, and return how long to wait there."""
        site = (self._path_of(frame), frame.f_lineno, actor)
        passes = self._passes[site] = self._passes.get(site, 0) + 1
        if self._is_recording and passes <= MOST_PASSES_NOTED:
            self._note("site", site, frame.f_code.co_name, passes, self._has_company())
        milliseconds, first_pass, last_pass = self._delays.get(site, (0, 0, 0))
        if first_pass <= passes <= last_pass:
            self._note("delayed", site)
            return float(milliseconds / 1000)
        return 0

    def _has_company(self) -> bool:
        asyncio = sys.modules.get("asyncio")
        return self._count_threads() > 1 or bool(asyncio and asyncio._get_running_loop())

    def _path_of(self, frame: FrameType) -> str:
        """Return the frame's file from the top of the checkout, or nothing if it does not matter."""
        name = frame.f_code.co_filename
        if name not in self._paths:
            self._paths[name] = ""
            path = os.path.realpath(name).replace(os.sep, "/")
            is_own = path.startswith(self._top) and path.endswith(".py") and not _is_installed(path)
            path = path[len(self._top) :]
            if is_own and (self._is_recording or any(site[0] == path for site in self._delays)):
                self._paths[name] = path
        return self._paths[name]

    def _follow_tasks(self, asyncio: Any) -> None:
        """A sleep would hold up the whole loop. To make one task late, its wake-up is put off instead."""
        call_soon = asyncio.BaseEventLoop.call_soon

        def call_soon_or_later(loop: Any, callback: Any, *arguments: Any, context: Any = None) -> Any:
            task = getattr(callback, "__self__", None)
            # Only a timer or I/O can be late. Code may rely on the order in which tasks wake one another.
            if isinstance(task, asyncio.Task) and arguments and asyncio.current_task(loop) is None:
                seconds = self._wake(task.get_coro())
                if seconds:
                    return loop.call_later(seconds, callback, *arguments, context=context)
            return call_soon(loop, callback, *arguments, context=context)

        asyncio.BaseEventLoop.call_soon = call_soon_or_later

    def _wake(self, coroutine: Any) -> float:
        seconds = 0.0
        while getattr(coroutine, "cr_frame", None):
            if self._path_of(coroutine.cr_frame):
                seconds += self._reach(coroutine.cr_frame, "task")
            coroutine = coroutine.cr_await
        return seconds


def _is_installed(path: str) -> bool:
    """An environment often lies inside the checkout."""
    return "/site-packages/" in path or "/lib/python" in path.lower() or "/dist-packages/" in path


class Probe:
    """What one process does of the plan."""

    def __init__(self, plan_path: str) -> None:
        import json

        with open(plan_path, encoding="utf-8") as file:
            self.plan: dict[str, Any] = json.load(file)
        self._dumps, self._open, self._write, self._close = json.dumps, os.open, os.write, os.close
        self.tracer = None
        if self.plan["record"] or self.plan["delays"]:
            self.tracer = Tracer(self.plan, self.note)

    def note(self, *entry: object) -> None:
        """Add to the journal at once, since the process may crash. It is opened anew, since children close files."""
        journal = self._open(self.plan["journal"], os.O_WRONLY | os.O_APPEND)
        self._write(journal, self._dumps(entry).encode() + b"\n")
        self._close(journal)

    def become_main(self) -> None:
        """Take this for the process that runs the tests. Any Python that it starts is a child."""
        os.environ[MAIN_PROCESS] = str(os.getpid())

    def start(self) -> None:
        """Begin to delay, or to note lines."""
        if self.plan["load"] == "switching":
            sys.setswitchinterval(SHORTEST_SWITCH)
        if self.tracer:
            self.tracer.start()


def _start_up(probe: Probe) -> None:
    """Under pytest the plugin starts it later, so that launchers and collection are not slowed."""
    if MAIN_PROCESS in os.environ:
        probe.start()
    elif not probe.plan["is_pytest"]:
        import random

        random.seed(probe.plan["seeds"].get("random"))
        probe.become_main()
        probe.note("python")
        probe.start()
    elif probe.tracer:
        import threading

        threading.settrace(probe.tracer.on_call)  # a module can start a thread as it is imported


def _run_the_hidden_namesake() -> None:
    """The project's own Python may have a `sitecustomize` too."""
    import importlib.machinery
    import importlib.util

    others = [each for each in sys.path if each != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if __name__ == "sitecustomize":
    _run_the_hidden_namesake()
    if PLAN in os.environ:
        PROBE = Probe(os.environ[PLAN])
        _start_up(PROBE)
