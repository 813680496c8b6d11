"""One request, seen through redirects, limits and retries, with the token going nowhere but the API."""

import threading
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests
import tenacity

from flaketriage import __version__
from flaketriage.errors import FlaketriageError
from flaketriage.github.errors import RefusedError, UnavailableError
from flaketriage.github.limits import Allowance
from flaketriage.github.replies import ErrorReply

TIMEOUT = (10, 60)  # seconds to connect, and between bytes
BACKOFF = (0.2, 0.5, 1.0, 3.0)  # seconds before each retry
MOST_REDIRECTS = 5
LONGEST_MESSAGE = 300  # characters of a refusal that are quoted
API_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}

T = TypeVar("T")


class TransientError(Exception):
    """One try failed, and the next may not."""


class Transport:
    """Requests to one API, from any number of threads."""

    def __init__(self, base: str, token: str) -> None:
        self.base, self._token = base, token
        api_host = urlsplit(base).hostname or ""
        self.allowance = Allowance(paced=api_host == "api.github.com" or api_host.endswith(".ghe.com"))
        self._per_thread = threading.local()
        self._sessions: list[requests.Session] = []

    def close(self) -> None:
        """Close the connections of every thread."""
        for session in self._sessions:
            session.close()

    def is_api(self, url: str) -> bool:
        """Say whether the token may go to this URL."""
        return url.startswith(f"{self.base}/")

    def request(self, method: str, url: str, read: Callable[[requests.Response], T], body: object = None) -> T:
        """Return what `read` makes of the reply.

        Each try starts from the API's URL, since a signed one lasts a minute.
        """
        try:
            return _retrying(method).wraps(self._try)(method, url, read, body)
        except TransientError as error:
            raise UnavailableError(
                f"{self.base} gave no answer ({error}). Check the network, and run this again."
            ) from None

    def _try(self, method: str, url: str, read: Callable[[requests.Response], T], body: object) -> T:
        try:
            with self._follow(method, url, body) as reply:
                return read(reply)
        except requests.RequestException as error:
            raise TransientError(type(error).__name__) from None  # its text can hold a signed URL

    def _follow(self, method: str, url: str, body: object) -> requests.Response:
        path, hops, waits = urlsplit(url).path, 0, 0
        while hops <= MOST_REDIRECTS:
            reply = self._send(method, url, body)
            if reply.status_code < HTTPStatus.MULTIPLE_CHOICES:
                return reply
            with reply:
                said = _message(reply)
            if reply.is_redirect:
                url, hops = self._redirected(method, url, reply.headers["location"]), hops + 1
            elif not self.is_api(url):
                raise _storage_error(reply, path)
            elif self.allowance.wait_out(reply.status_code, reply.headers, said, waits):
                waits += 1
            else:
                raise _api_error(reply, said, path)
        raise TransientError("too many redirects")

    def _redirected(self, method: str, url: str, location: str) -> str:
        target = urljoin(url, location)
        is_secure = urlsplit(target).scheme in ("https", urlsplit(self.base).scheme)
        if self.is_api(target) or (method == "GET" and is_secure):
            return target
        raise FlaketriageError(f"{self.base} redirected to a place that is not safe to follow. Check GITHUB_API_URL.")

    def _send(self, method: str, url: str, body: object) -> requests.Response:
        send = partial(self._session().request, method, url, timeout=TIMEOUT, stream=True, allow_redirects=False)
        if not self.is_api(url):
            return send()
        self.allowance.take_turn()
        reply = send(json=body, headers={"Authorization": f"Bearer {self._token}", **API_HEADERS})
        self.allowance.note(reply.headers)
        return reply

    def _session(self) -> requests.Session:
        if not hasattr(self._per_thread, "session"):
            self._per_thread.session = _new_session()
            self._sessions.append(self._per_thread.session)
        session: requests.Session = self._per_thread.session
        return session


def _new_session() -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = f"flaketriage/{__version__}"
    session.auth = lambda request: request  # with no auth at all, requests would add what `.netrc` holds
    return session


def _retrying(method: str) -> tenacity.Retrying:
    tries = len(BACKOFF) + 1
    if method == "POST":
        tries = 1  # it may have worked unseen
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(TransientError),
        stop=tenacity.stop_after_attempt(tries),
        wait=tenacity.wait_chain(*map(tenacity.wait_fixed, BACKOFF)),
        reraise=True,
    )


def _message(reply: requests.Response) -> str:
    try:
        return msgspec.json.decode(reply.content, type=ErrorReply).message[:LONGEST_MESSAGE]
    except ValueError:
        return reply.reason or ""


def _api_error(reply: requests.Response, said: str, path: str) -> Exception:
    if reply.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return TransientError(f"status {reply.status_code}")
    return RefusedError(reply.status_code, said, path, reply.headers.get("x-accepted-github-permissions", ""))


def _storage_error(reply: requests.Response, path: str) -> Exception:
    if reply.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return RefusedError(reply.status_code, "not in storage", path)
    return TransientError(f"status {reply.status_code}")  # a signature that has expired, or a busy server
