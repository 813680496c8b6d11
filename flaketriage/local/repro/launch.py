"""Running the user's command under one condition, and leaving nothing of it behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import psutil

from flaketriage.local import commands
from flaketriage.local.commands import CannotStartError
from flaketriage.local.repro import load, seeds
from flaketriage.model.conditions import Condition

PLUGIN = "flaketriage_repro"
PLAN = "FLAKETRIAGE_PLAN"
_COPIES = {"tracing.py": "sitecustomize.py", "plugin.py": f"{PLUGIN}.py"}


class Launcher:
    """Starts one command again and again. Make one with `prepared`."""

    def __init__(self, command: Sequence[str], top: Path, scratch: Path) -> None:
        self.command, self.top, self.scratch = command, top, scratch
        self.is_pytest = commands.without_launcher(command)[:1] in (["pytest"], ["py.test"])
        self._plan, self._journal = scratch / "plan.json", scratch / "journal.jsonl"
        # Under this name, a frame of the probe's is never taken for the project's own.
        self._modules = scratch / "site-packages"
        self._modules.mkdir()
        for name, copy in _COPIES.items():
            (self._modules / copy).write_bytes(resources.files(__package__).joinpath("probe", name).read_bytes())

    def run(
        self,
        condition: Condition,
        limit: float | None,
        output: IO[bytes] | None = None,
        *,
        record: bool = False,
        only_collect: bool = False,
    ) -> int | None:
        """Return the command's status, or None if it reached the limit. With no `output` it has the terminal."""
        self._write_plan(condition, record=record, only_collect=only_collect)
        process = self._start(condition, output)
        try:
            with load.applied(condition.load, process.pid):
                return commands.shell_status(process.wait(limit))
        except subprocess.TimeoutExpired:
            return None
        finally:
            _end(process, has_own_group=output is not None)

    def journal(self) -> Iterator[list[Any]]:
        """Yield what the probe noted in the last run. A process that was killed can leave half a line."""
        with self._journal.open("rb") as file:
            for line in file:
                with suppress(ValueError):
                    yield json.loads(line)

    def end_strays(self) -> None:
        """End what left its process group, as a daemon does. It still has our plan in its environment."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(PLAN) == str(self._plan):
                    process.kill()

    def _write_plan(self, condition: Condition, *, record: bool, only_collect: bool) -> None:
        plan = {
            "top": f"{self.top.resolve().as_posix().rstrip('/')}/",
            "journal": str(self._journal),
            "is_pytest": self.is_pytest,
            "record": record,
            "only_collect": only_collect,
            "seeds": dict(condition.seeds),
            "tests": condition.tests,
            "delays": condition.delays,
            "load": condition.load,
        }
        self._plan.write_text(json.dumps(plan), encoding="utf-8")
        self._journal.write_bytes(b"")

    def _start(self, condition: Condition, output: IO[bytes] | None) -> subprocess.Popen[bytes]:
        arguments, environment = list(self.command), self._environment(is_quiet=output is not None)
        seeds.apply(condition.seeds, arguments, environment)
        if self.is_pytest:
            # As a variable, these come before the user's own options and leave those as they are.
            cache = (self.scratch / "cache").as_posix()
            seeds.add_options(environment, "PYTEST_ADDOPTS", f'-o "cache_dir={cache}"')
            end = [*arguments, "--"].index("--")
            arguments[end:end] = ["-p", PLUGIN]
        streams: dict[str, Any] = {}
        if output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, "start_new_session": True}
        try:
            return subprocess.Popen(arguments, executable=shutil.which(arguments[0]), env=environment, **streams)
        except OSError as error:
            raise CannotStartError(arguments[0], error) from None

    def _environment(self, *, is_quiet: bool) -> dict[str, str]:
        environment = dict(os.environ)
        environment[PLAN] = str(self._plan)
        environment["PYTHONPATH"] = os.pathsep.join([str(self._modules), *filter(None, [os.environ.get("PYTHONPATH")])])
        environment["HYPOTHESIS_STORAGE_DIRECTORY"] = str(self.scratch / "hypothesis")
        seeds.add_options(environment, "GOFLAGS", "-count=1")  # or Go would answer from its cache
        if is_quiet:
            environment.setdefault("PYTHONPYCACHEPREFIX", str(self.scratch / "bytecode"))  # not in the checkout
            environment["PYTHONUNBUFFERED"] = "1"  # so that a run which hangs shows where
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
        return environment


@contextmanager
def prepared(command: Sequence[str], top: Path) -> Iterator[Launcher]:
    """Give a launcher, and afterwards remove its files and every process that it started."""
    _forbid_core_files()
    with TemporaryDirectory(prefix="flaketriage-", ignore_cleanup_errors=True) as scratch, _ending_as_on_ctrl_c():
        launcher = Launcher(command, top, Path(scratch))
        try:
            yield launcher
        finally:
            launcher.end_strays()


@contextmanager
def _ending_as_on_ctrl_c() -> Iterator[None]:
    """The runs are in process groups of their own, so they would outlive us if a signal just ended us."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield


def _forbid_core_files() -> None:
    """Each crash would leave one in the checkout."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))


def _end(process: subprocess.Popen[bytes], *, has_own_group: bool) -> None:
    if process.poll() is None:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
    if has_own_group and sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
