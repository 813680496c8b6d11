"""`run`: a test command, passed through. What follows a failure is in `rescue`, which is imported only then."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from flaketriage.errors import FlaketriageError
from flaketriage.local.retry.relay import Execution, Relay
from flaketriage.local.retry.request import Request
from flaketriage.model.config import Config
from flaketriage.project import config
from flaketriage.render.wording import retries


def run(request: Request, config_path: Path | None, print_line: Callable[[str], None]) -> int:
    """Run the command, and return 0 if it passed or was rescued, else its own status."""
    settings, problem = _settings(config_path)  # first, so that no test can edit it
    with TemporaryDirectory(prefix="flaketriage-", ignore_cleanup_errors=True) as scratch, Relay() as relay:

        def say(line: str) -> None:
            print_line(relay.on_its_own_line(line))

        first = relay.run(request.command, {}, Path(scratch, "first.log"))
        if first.status == 0:
            if problem:
                say(retries.warning(problem))
            return 0
        try:
            doubt = problem or _rescue(request, settings, relay, first, say)
        except Exception as error:  # a fault of ours must not replace the command's status
            doubt = retries.own_fault(error)
        if doubt:
            say(retries.status_stands(first.status, doubt))
            return first.status
        return 0


def _rescue(
    request: Request, settings: Config, relay: Relay, first: Execution, say: Callable[[str], None]
) -> str | None:
    from flaketriage.flows.rescue import Rescue

    return Rescue(request, settings, relay, say).attempt(first)


def _settings(path: Path | None) -> tuple[Config, str]:
    try:
        return config.load(path), ""
    except FlaketriageError as error:
        return Config(), str(error)
