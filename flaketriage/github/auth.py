"""Which API a host has, and which token is meant for it. Tokens are found as `gh` finds them."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

from flaketriage.errors import FlaketriageError

GITHUB = "github.com"
_CLOUD_TOKENS = ("GH_TOKEN", "GITHUB_TOKEN")
_SERVER_TOKENS = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")


def _runner_host() -> str:
    return urlsplit(os.environ.get("GITHUB_SERVER_URL", "")).netloc.lower() or GITHUB


def default_host() -> str:
    """Return the host that is meant when none is named."""
    return os.environ.get("GH_HOST", "").lower() or _runner_host()


def api_base(host: str) -> str:
    """Return the address of a host's API, without a final slash."""
    if host == _runner_host() and (given := os.environ.get("GITHUB_API_URL")):
        return given.rstrip("/")
    if _is_cloud(host):
        return f"https://api.{host}"
    return f"https://{host}/api/v3"


def _is_cloud(host: str) -> bool:
    return host == GITHUB or host.endswith(".ghe.com")


def token(host: str) -> str:
    """Return the token for a host, from the environment or else from `gh`."""
    found = _from_environment(host) or _from_gh(host)
    if not found:
        raise FlaketriageError(
            f"No token for {host}, and GitHub gives logs only with one, even for public repositories. "
            f"Set {_what_to_set(host)}, or run: gh auth login --hostname {host}"
        )
    if not (found.isascii() and found.isprintable()):
        raise FlaketriageError(f"The token for {host} holds characters that no token has. Copy it again.")
    return found


def _what_to_set(host: str) -> str:
    if variables := _variables(host):
        return variables[0]
    if _is_cloud(host):
        return f"GH_HOST={host} and GH_TOKEN"
    return f"GH_HOST={host} and GH_ENTERPRISE_TOKEN"


def _from_environment(host: str) -> str | None:
    for name in _variables(host):
        if value := os.environ.get(name, "").strip():
            return value
    return None


def _variables(host: str) -> tuple[str, ...]:
    """A pasted URL can name any host, so the environment's tokens go only to those that the environment names."""
    if host not in (GITHUB, default_host(), _runner_host()):
        return ()
    if _is_cloud(host):
        return _CLOUD_TOKENS
    if host == _runner_host():
        return *_SERVER_TOKENS, *_CLOUD_TOKENS  # a server's own runners call their token GITHUB_TOKEN too
    return _SERVER_TOKENS


def _from_gh(host: str) -> str | None:
    program = shutil.which("gh")
    if not program:
        return None
    # gh would hand back a token from the environment for any host at all.
    environment = {name: value for name, value in os.environ.items() if name not in _CLOUD_TOKENS + _SERVER_TOKENS}
    try:
        command = [program, "auth", "token", "--hostname", host]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.strip()
