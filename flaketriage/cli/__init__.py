"""The command line: it parses options, calls a flow, and prints what that returns.

It never touches the store or the reader itself. Each command imports what it needs when it runs, so that `--help`
stays quick.
"""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from flaketriage import __version__
from flaketriage.errors import COULD_NOT, FlaketriageError

INTERRUPTED = 130
PIPE_CLOSED = 141

# In the order in which people meet them. Each is in the module of its name, unless another is given here.
_COMMANDS = (
    *("fetch", "report", "show", "check", "explain", "ingest"),
    *("mark", "run", "repro", "replay", "post", "init", "reindex", "prune"),
)
_MODULES = {"replay": "repro", "reindex": "upkeep", "prune": "upkeep"}
_LARGE_BLOCK = 4 << 20  # bytes


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """List the commands."""
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import the command of this name. For a mistyped name click needs them all, to suggest one."""
        for name in _COMMANDS:
            if name == cmd_name or cmd_name not in _COMMANDS:
                self.add_command(getattr(import_module(f"{__name__}.{_MODULES.get(name, name)}"), name))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        """Run a command, and turn its errors into statuses. click would give Ctrl-C status 1, which is `check`'s."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except FlaketriageError as error:
            _fail(str(error), error.exit_code)
        except KeyboardInterrupt:
            os._exit(INTERRUPTED)  # the database is closed by now; downloads in other threads are not waited for
        except BrokenPipeError:
            os._exit(PIPE_CLOSED)
        except OSError as error:
            _fail(
                f"{error.filename or 'The system'} refused: {error.strerror or error}. What was stored is safe.",
                COULD_NOT,
            )


def _fail(message: str, status: int) -> NoReturn:
    from flaketriage.cli import terminal

    terminal.note(f"Error: {message}")
    sys.exit(status)


@click.group(
    "flaketriage",
    cls=_Program,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 done; 1 a failure needs a person (check), or it happened (repro); 2 could not do it; "
    "3 partly done. run and replay exit as their command did.",
)
@click.version_option(__version__, message="flaketriage %(version)s")
def program() -> None:
    """Find out why CI went red, and rank recurring races above one-off hiccups.

    \b
    Start with:
      flaketriage fetch https://github.com/OWNER/REPO/actions/runs/123
      flaketriage report --since 30d
    """


def main() -> None:
    """Run the command that the arguments name."""
    # A history is millions of small objects with no cycles, and the collector would walk them again and again.
    gc.set_threshold(2_000_000, 50, 100)
    atexit.register(gc.freeze)  # which spares the walk at exit too
    # glibc keeps twice the largest block that was ever freed. With less, a large log's blocks are each mapped anew.
    bytes(_LARGE_BLOCK)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
            if not stream.isatty():  # on Windows a pipe is not UTF-8, and has no room for a sparkline
                stream.reconfigure(encoding="utf-8", errors="replace")
    program(prog_name="flaketriage")
