"""Running a command as if we were not there, while keeping a copy of its output."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import IO, Any, NamedTuple, Self

from flaketriage.local.commands import CannotStartError, shell_status

STDIN, STDOUT, STDERR = 0, 1, 2
CHUNK = 1 << 16  # bytes
LARGEST_COPY = 2 << 30  # bytes of one attempt's output

# A server that the command left running keeps its output open for ever, so the wait for the end has a limit.
LINGER_SECONDS = 0.5
_TICK_SECONDS = 0.01

_PASSED_ON = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


class Execution(NamedTuple):
    """How one run of a command ended, before any of its output is read."""

    status: int  # as a shell would give it
    output: Path  # the copy
    began: float  # by the file system's clock, which stamps the reports that it writes
    problem: str  # why the copy is not whole


class Relay:
    """A context manager, within which signals go to the running command and not to us."""

    def __init__(self) -> None:
        self.interrupted = False
        self._is_mid_line = False
        self._child: subprocess.Popen[bytes] | None = None
        self._handlers: dict[int, Any] = {}
        self._input_start = _position_of_input()

    def __enter__(self) -> Self:
        for number in _PASSED_ON:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup, which the command must inherit
                self._handlers[number] = signal.signal(number, self._pass_on)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def run(self, command: Sequence[str], variables: Mapping[str, str], copy_path: Path) -> Execution:
        """Run a command to its end, with these further variables in its environment."""
        if self._input_start is not None:
            os.lseek(STDIN, self._input_start, os.SEEK_SET)
        with _Copy(copy_path) as copy:
            streams = [_Stream(STDOUT, copy)]
            if not _goes_to_one_place():
                streams.append(_Stream(STDERR, copy))
            status = self._wait_for(command, variables, streams)
            for stream in streams:
                stream.finish()
        self._is_mid_line = any(stream.is_mid_line for stream in streams)
        return Execution(shell_status(status), copy_path, copy.began, copy.problem)

    def on_its_own_line(self, text: str) -> str:
        """Return a text of ours, behind a line break if the command's output ended without one."""
        if self._is_mid_line:
            self._is_mid_line = False
            return f"\n{text}"
        return text

    def _wait_for(self, command: Sequence[str], variables: Mapping[str, str], streams: Sequence["_Stream"]) -> int:
        try:
            self._child = subprocess.Popen(
                command,
                executable=shutil.which(command[0]),  # Windows finds `npm.cmd` only this way
                env={**os.environ, **variables},
                stdout=streams[0].entry,
                stderr=streams[-1].entry,
                close_fds=False,  # make's job server, for one, is inherited
            )
        except OSError as error:
            raise CannotStartError(command[0], error) from None
        finally:
            for stream in streams:
                stream.start_relaying()
        return self._child.wait()

    def _pass_on(self, number: int, _: FrameType | None) -> None:
        self.interrupted = True
        if self._child and not _came_from_the_keyboard(number):
            self._child.send_signal(number)


def _came_from_the_keyboard(number: int) -> bool:
    """Ctrl-C reaches the command by itself, and a second one would cut its clean-up short."""
    if sys.platform == "win32":
        return number == signal.SIGINT
    if number not in (signal.SIGINT, signal.SIGQUIT):
        return False
    for descriptor in (STDIN, STDOUT, STDERR):
        with suppress(OSError):
            return os.tcgetpgrp(descriptor) == os.getpgrp()
    return False


def _position_of_input() -> int | None:
    """A file given as input can be read again by a retry. A pipe or a terminal cannot."""
    with suppress(OSError):
        if not os.isatty(STDIN):
            return os.lseek(STDIN, 0, os.SEEK_CUR)
    return None


def _goes_to_one_place() -> bool:
    """Then one stream carries both, which keeps their order. On Windows any two pipes look alike."""
    return sys.platform != "win32" and os.path.sameopenfile(STDOUT, STDERR)


class _Copy:
    """A file that both streams add whole lines to. Trouble with it must not disturb the command."""

    def __init__(self, path: Path) -> None:
        self.problem = ""
        self._file: IO[bytes] = path.open("wb", buffering=0)
        self._lock = threading.Lock()
        self.began = path.stat().st_mtime

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._file.close()

    def add(self, lines: bytes) -> None:
        with self._lock:
            if self.problem or self._file.closed:
                return
            try:
                _write_all(self._file.fileno(), lines)
            except OSError as error:
                self.problem = f"its output could not be kept ({error.strerror})"
            if self._file.tell() > LARGEST_COPY:
                self.problem = f"it printed more than {LARGEST_COPY >> 30} GB"


class _Stream(threading.Thread):
    """Carries what the command writes to `entry` on to one of our own streams, and to the copy."""

    def __init__(self, destination: int, copy: _Copy) -> None:
        super().__init__(daemon=True)
        self._exit, self.entry = _channel_like(destination)
        self._destination, self._copy = destination, copy
        self._unfinished_line = b""
        self._is_writing = False
        self.is_mid_line = False

    def start_relaying(self) -> None:
        os.close(self.entry)
        self.start()

    def run(self) -> None:
        # A terminal signals its end by an error. If our own reader has gone, closing passes that on to the command.
        with suppress(OSError):
            while chunk := os.read(self._exit, CHUNK):
                self._is_writing = True
                self._keep(chunk)
                _write_all(self._destination, chunk)
                self._is_writing = False
        os.close(self._exit)

    def _keep(self, chunk: bytes) -> None:
        data = self._unfinished_line + chunk
        cut = data.rfind(b"\n") + 1
        if len(data) - cut > CHUNK:
            cut = len(data)
        self._copy.add(data[:cut])
        self._unfinished_line, self.is_mid_line = data[cut:], not chunk.endswith(b"\n")

    def finish(self) -> None:
        """Wait for the last output. Time spent waiting for a slow reader of ours does not count."""
        waited = 0.0
        while self.is_alive() and waited < LINGER_SECONDS:
            self.join(_TICK_SECONDS)
            if not self._is_writing:
                waited += _TICK_SECONDS
        if self.is_mid_line:
            self._copy.add(self._unfinished_line + b"\n")


def _channel_like(destination: int) -> tuple[int, int]:
    """Open a terminal if the destination is one, since programs colour their output only for that. Else a pipe."""
    if sys.platform == "win32" or not os.isatty(destination):
        return os.pipe()
    import termios

    reading_end, writing_end = os.openpty()
    termios.tcsetwinsize(writing_end, termios.tcgetwinsize(destination))
    settings = termios.tcgetattr(writing_end)
    settings[1] &= ~termios.OPOST  # the real terminal turns a newline into two characters
    termios.tcsetattr(writing_end, termios.TCSANOW, settings)
    return reading_end, writing_end


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(descriptor, rest) :]
        except BlockingIOError:  # Node.js leaves a pipe that it shares non-blocking
            time.sleep(_TICK_SECONDS)
