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
    return os.environ.get("GH_HOST", "").lower() or _runner_host()


def api_base(host: str) -> str:
    if host == _runner_host() and (given := os.environ.get("GITHUB_API_URL")):
        return given.rstrip("/")
    return f"https://api.{host}" if _is_cloud(host) else f"https://{host}/api/v3"


def _is_cloud(host: str) -> bool:
    return host == GITHUB or host.endswith(".ghe.com")


def token(host: str) -> str:
    found = next(filter(None, (os.environ.get(name, "").strip() for name in _variables(host))), None) or _from_gh(host)
    if found and found.isascii() and found.isprintable():
        return found
    if found:
        raise FlaketriageError(f"The token for {host} holds characters that no token has. Copy it again.")
    variable = "GH_TOKEN" if _is_cloud(host) else "GH_ENTERPRISE_TOKEN"
    setting = variable if _variables(host) else f"GH_HOST={host} and {variable}"
    raise FlaketriageError(
        f"No token for {host}, and GitHub gives logs only with one, even for public repositories. "
        f"Set {setting}, or run: gh auth login --hostname {host}"
    )


def _variables(host: str) -> tuple[str, ...]:
    """A pasted URL can name any host, so the environment's tokens go only to those that the environment names."""
    if host not in (GITHUB, default_host(), _runner_host()):
        return ()
    if _is_cloud(host):
        return _CLOUD_TOKENS
    return (*_SERVER_TOKENS, *_CLOUD_TOKENS) if host == _runner_host() else _SERVER_TOKENS


def _from_gh(host: str) -> str | None:
    program = shutil.which("gh")
    if not program:
        return None
    # gh would hand back a token from the environment for any host at all.
    environment = {name: value for name, value in os.environ.items() if name not in _CLOUD_TOKENS + _SERVER_TOKENS}
    try:
        command = [program, "auth", "token", "--hostname", host]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=10, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.strip() if done.returncode == 0 else None
