"""One request, seen through redirects, limits and retries, with the token going nowhere but the API."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests
import tenacity

from flaketriage.errors import FlaketriageError
from flaketriage.github.errors import RefusedError, UnavailableError
from flaketriage.github.limits import Allowance
from flaketriage.github.replies import ErrorReply
from flaketriage.github.sessions import new_session

TIMEOUT = (10, 60)  # seconds to connect, and between bytes
BACKOFF = (0.2, 0.5, 1.0, 3.0)  # seconds before each retry
MOST_REDIRECTS = 5
LONGEST_MESSAGE = 300  # characters of a refusal that are quoted
API_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}

# Any other redirect of a write means that it was done.
_MOVED = (HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.TEMPORARY_REDIRECT, HTTPStatus.PERMANENT_REDIRECT)

T = TypeVar("T")


class Outgoing(NamedTuple):
    """What to send."""

    method: str
    url: str
    body: object = None


class TransientError(Exception):
    """One try failed, and the next may not."""

    def __init__(self, url: str, reason: str) -> None:
        super().__init__(reason)
        self.url = url  # it can be a signed one, so it is never printed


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

    def request(self, outgoing: Outgoing, read: Callable[[requests.Response], T], *, retry: bool = True) -> T:
        """Return what `read` makes of the reply.

        Each try starts from the API's URL, since a signed one lasts a minute. A POST may have worked unseen, and is
        never sent again.
        """
        try:
            if retry and outgoing.method != "POST":
                return _retrying().wraps(self._try)(outgoing, read)
            return self._try(outgoing, read)
        except TransientError as error:
            raise UnavailableError(self._no_answer(error)) from None

    def _no_answer(self, error: TransientError) -> str:
        if self.is_api(error.url):
            return f"{self.base} gave no answer ({error}). Check the network, and run this again."
        return (
            f"{_host_of(error.url)}, where GitHub keeps logs and artifacts, gave no answer ({error}). "
            "Check that no firewall or proxy blocks that host, and run this again."
        )

    def _try(self, outgoing: Outgoing, read: Callable[[requests.Response], T]) -> T:
        path, hops, waits = urlsplit(outgoing.url).path, 0, 0
        while hops <= MOST_REDIRECTS:
            with _reaching(outgoing.url), self._send(outgoing) as reply:
                if reply.status_code < HTTPStatus.MULTIPLE_CHOICES:
                    return read(reply)
                if reply.is_redirect and (outgoing.method == "GET" or reply.status_code in _MOVED):
                    outgoing, hops = self._redirected(outgoing, reply.headers["location"]), hops + 1
                elif not self.is_api(outgoing.url):
                    raise _storage_error(outgoing, reply, path)
                elif self.allowance.wait_out(reply.status_code, reply.headers, _message(reply), waits):
                    waits += 1
                else:
                    raise _api_error(outgoing, reply, path)
        raise TransientError(outgoing.url, "too many redirects")

    def _redirected(self, outgoing: Outgoing, location: str) -> Outgoing:
        target = urljoin(outgoing.url, location)
        is_secure = urlsplit(target).scheme in ("https", urlsplit(self.base).scheme)
        if self.is_api(target) or (outgoing.method == "GET" and is_secure):
            return outgoing._replace(url=target)
        raise FlaketriageError(f"{self.base} redirected to a place that is not safe to follow. Check GITHUB_API_URL.")

    def _send(self, outgoing: Outgoing) -> requests.Response:
        method, url, body = outgoing
        send = partial(self._session().request, method, url, timeout=TIMEOUT, stream=True, allow_redirects=False)
        if not self.is_api(url):
            return send()
        self.allowance.take_turn(is_write=method != "GET")
        reply = send(json=body, headers={"Authorization": f"Bearer {self._token}", **API_HEADERS})
        self.allowance.note(reply.headers)
        if method != "GET":
            self.allowance.note_write()
        return reply

    def _session(self) -> requests.Session:
        if not hasattr(self._per_thread, "session"):
            self._per_thread.session = new_session()
            self._sessions.append(self._per_thread.session)
        session: requests.Session = self._per_thread.session
        return session


def _retrying() -> tenacity.Retrying:
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(TransientError),
        stop=tenacity.stop_after_attempt(len(BACKOFF) + 1),
        wait=tenacity.wait_chain(*map(tenacity.wait_fixed, BACKOFF)),
        reraise=True,
    )


@contextmanager
def _reaching(url: str) -> Iterator[None]:
    """The text of an error from requests can hold a signed URL, so only its kind is passed on."""
    try:
        yield
    except (requests.RequestException, ValueError) as error:  # the latter for an address that cannot be parsed
        if "SSLCertVerificationError" in repr(error):
            raise UnavailableError(
                f"The certificate of {_host_of(url)} is not trusted. If a private CA signed it, add that CA to the "
                "system's store, or name its file in SSL_CERT_FILE."
            ) from None
        raise TransientError(url, type(error).__name__) from None


def _host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _message(reply: requests.Response) -> str:
    try:
        return msgspec.json.decode(reply.content, type=ErrorReply).message[:LONGEST_MESSAGE]
    except ValueError:
        return reply.reason or ""


def _api_error(outgoing: Outgoing, reply: requests.Response, path: str) -> Exception:
    if reply.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR or reply.status_code == HTTPStatus.REQUEST_TIMEOUT:
        return TransientError(outgoing.url, f"status {reply.status_code}")
    needs = reply.headers.get("x-accepted-github-permissions", "")
    return RefusedError(reply.status_code, _message(reply), path, needs)


def _storage_error(outgoing: Outgoing, reply: requests.Response, path: str) -> Exception:
    if reply.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return RefusedError(reply.status_code, "not in storage", path)
    return TransientError(
        outgoing.url, f"status {reply.status_code}"
    )  # an expired signature, a busy server, a firewall
