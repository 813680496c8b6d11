"""A command that the user typed: which runner it starts, and how it can end."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from flaketriage.errors import FlaketriageError
from flaketriage.patterns import pattern

# A shell's statuses.
CANNOT_EXECUTE, NOT_FOUND, SIGNALLED = 126, 127, 128

# These start one program, with the arguments that follow, and do nothing else.
_LAUNCHER = pattern(
    r"(?:(?:uv|poetry|pdm|pipenv|hatch|pixi) run |(?:pnpm|yarn) exec |npx |bunx |node |bundle exec "
    r"|(?:python|pypy)[\d.t]* (?:-[BbuO]++ |-[XW] ?\S++ )*+-m )*+"
)
_ENDING = pattern(r"\.(?:exe|m?js)$")
_TOOLCHAIN = pattern(r"^cargo \+\S++")


class CannotStartError(FlaketriageError):
    """The command does not exist, or cannot be executed."""

    def __init__(self, program: str, error: OSError) -> None:
        super().__init__(f"{program!r} cannot be started: {error.strerror}. Check the command after `--`.")
        self.exit_code = CANNOT_EXECUTE
        if isinstance(error, FileNotFoundError):
            self.exit_code = NOT_FOUND


def shell_status(returncode: int) -> int:
    """Return a process's status as a shell gives it, and as CI logs it."""
    if returncode < 0:
        return SIGNALLED - returncode
    return returncode


def without_launcher(command: Sequence[str]) -> list[str]:
    """Return the command from its runner on, with bare names for paths: `pytest`, for `.venv/bin/python -m pytest`."""
    names = " ".join(_ENDING.sub("", Path(word).name).replace(" ", "_") for word in command) + " "
    launcher = _LAUNCHER.match(names)
    assert launcher
    return _TOOLCHAIN.sub("cargo", names[launcher.end() :]).split()


def project_python(top: Path) -> str:
    """Return the project's own Python: the active environment's, else that of one in the checkout, else PATH's."""
    for environment in filter(None, [os.environ.get("VIRTUAL_ENV"), ".venv", top / ".venv", "venv", top / "venv"]):
        for program in ("bin/python", "Scripts/python.exe"):
            if Path(environment, program).is_file():
                return str(Path(environment, program))
    if shutil.which("python"):
        return "python"
    return "python3"
