"""The host behind an alias in a person's SSH config."""

import subprocess

from flaketriage.patterns import pattern

SSH_SECONDS = 5

# A host cannot begin with a dash, so that ssh never takes one for an option.
_ADDRESS = pattern(r"ssh://(?:[^@/]++@)?(?P<host>\w[\w.-]*+)(?::\d++)?/(?P<path>.*)")
_SHORT_ADDRESS = pattern(r"(?:[\w.-]++@)?(?P<host>\w[\w.-]++):(?!//)/?(?P<path>.*)")
_HOSTNAME = pattern(r"(?m)^hostname (\S++)")


def with_real_host(remote_url: str) -> str:
    """Return a git remote's address with an SSH alias replaced by its host, as `gh` does. Others stay as they are."""
    address = _ADDRESS.fullmatch(remote_url) or _SHORT_ADDRESS.fullmatch(remote_url)
    if not address:
        return remote_url
    return f"ssh://git@{_real_host(address['host'])}/{address['path']}"


def _real_host(alias: str) -> str:
    """`ssh -G` only prints its settings for a host, and connects to nothing."""
    try:
        done = subprocess.run(["ssh", "-G", alias], capture_output=True, timeout=SSH_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return alias
    if found := _HOSTNAME.search(done.stdout.decode(errors="replace")):
        return found[1]
    return alias
