"""HTTP sessions that trust the certificates that `gh` trusts."""

import os
import ssl
from contextlib import suppress
from functools import cached_property
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter

from flaketriage import __version__


def new_session() -> requests.Session:
    """Return a session for one thread."""
    session = requests.Session()
    session.headers["User-Agent"] = f"flaketriage/{__version__}"
    session.auth = lambda request: request  # with no auth at all, requests would add what `.netrc` holds
    session.mount("https://", _SystemTrust())
    return session


class _SystemTrust(HTTPAdapter):
    """Trusts the system's store and `SSL_CERT_FILE`, as well as the roots of requests or `REQUESTS_CA_BUNDLE`."""

    @cached_property
    def _context(self) -> ssl.SSLContext:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if named := os.environ.get("SSL_CERT_FILE"):
            with suppress(OSError):  # as in gh, a file that cannot be used adds no trust
                context.load_verify_locations(named)
        return context

    def build_connection_pool_key_attributes(self, *arguments: Any, **keywords: Any) -> tuple[Any, Any]:
        """Return the settings of a connection, whether it is direct or through a proxy."""
        host, pool = super().build_connection_pool_key_attributes(*arguments, **keywords)
        return host, {**pool, "ssl_context": self._context}
