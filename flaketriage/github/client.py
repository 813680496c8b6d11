"""HTTP: retries, redirects and paging, with the token going nowhere but the API."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any, TypeVar
from urllib.parse import urlencode, urljoin, urlsplit

import requests

from flaketriage import __version__
from flaketriage.errors import FlaketriageError, UnreadableError
from flaketriage.github import auth
from flaketriage.github.limits import Allowance

TIMEOUT = (10, 60)  # seconds to connect, and between bytes
BACKOFF = (0.2, 0.5, 1.0, 3.0)  # seconds before each retry
MOST_REDIRECTS = 5
LARGEST_DOWNLOAD = 2 << 30
PAGE_SIZE = 100

T = TypeVar("T")
Json = Any


class RefusedError(FlaketriageError):
    """GitHub answered, and asking again will not help."""

    def __init__(self, status: int, said: str, path: str, needs: str) -> None:
        self.status, self.said = status, said
        remedy = (
            "Check GH_TOKEN, or run: gh auth login" if status == 401 else f"The token needs: {needs}." * bool(needs)
        )
        what = "rejected the token" if status == 401 else f"refused {path}"
        super().__init__(f"GitHub {what} ({status} {said.rstrip('.')}). {remedy}".strip())

    @property
    def is_gone(self) -> bool:
        return self.status in (404, 410)


class UnavailableError(FlaketriageError):
    """No usable answer, even after retries."""


class _TransientError(Exception):
    pass


class Client:
    def __init__(self, host: str) -> None:
        self.host, self.base = host, auth.api_base(host)
        self._token = auth.token(host)
        api_host = urlsplit(self.base).hostname or ""
        self.allowance = Allowance(paced=api_host == "api.github.com" or api_host.endswith(".ghe.com"))
        self._per_thread = threading.local()
        self._sessions: list[requests.Session] = []

    def close(self) -> None:
        for session in self._sessions:
            session.close()

    def get(self, path: str, **query: object) -> Json:
        return self._request("GET", self._url(path, query), _json)

    def send(self, method: str, path: str, body: Json = None) -> Json:
        return self._request(method, self.base + path, _json, body)

    def pages(self, path: str, key: str | None = None, **query: object) -> Iterator[list[Json]]:
        url: str | None = self._url(path, {"per_page": PAGE_SIZE, **query})
        while url:
            page, url = self._request("GET", url, lambda reply: (_json(reply), reply.links.get("next", {}).get("url")))
            yield page[key] if key else page
            if url and not self._is_api(url):
                raise FlaketriageError(f"The next page of {path} is not under {self.base}. Check GITHUB_API_URL.")

    def items(self, path: str, key: str | None = None, **query: object) -> Iterator[Json]:
        return (item for page in self.pages(path, key, **query) for item in page)

    def download(self, path: str, into: IO[bytes]) -> None:
        def save(reply: requests.Response) -> None:
            into.seek(0)
            into.truncate()
            for chunk in reply.iter_content(1 << 18):
                into.write(chunk)
                if into.tell() > LARGEST_DOWNLOAD:
                    raise UnreadableError(f"it is larger than {LARGEST_DOWNLOAD >> 30} GB.")

        self._request("GET", self.base + path, save)

    def _url(self, path: str, query: Mapping[str, object]) -> str:
        return self.base + path + (f"?{urlencode(query)}" if query else "")

    def _is_api(self, url: str) -> bool:
        return url.startswith(f"{self.base}/")

    def _request(self, method: str, url: str, read: Callable[[requests.Response], T], body: Json = None) -> T:
        """Each try starts from the API's URL, since a signed one lasts a minute. A POST may have worked unseen."""
        for pause in (*BACKOFF, None):
            try:
                with self._follow(method, url, body) as reply:
                    return read(reply)
            except (requests.RequestException, _TransientError) as error:
                # The text of an error from requests can hold a signed URL.
                reason = str(error) if isinstance(error, _TransientError) else type(error).__name__
                if pause is None or method == "POST":
                    break
                time.sleep(pause)
        raise UnavailableError(f"{self.base} gave no answer ({reason}). Check the network, and run this again.")

    def _follow(self, method: str, url: str, body: Json) -> requests.Response:
        path, hops, waits = urlsplit(url).path, 0, 0
        while hops <= MOST_REDIRECTS:
            reply = self._once(method, url, body)
            if reply.status_code < 300:
                return reply
            with reply:
                said = _message(reply)
            if reply.is_redirect:
                url, hops = self._redirected(method, url, reply.headers["location"]), hops + 1
            elif not self._is_api(url):
                raise _from_storage(reply.status_code, path)
            elif reply.status_code in (403, 429) and self.allowance.wait_out(
                reply.status_code, reply.headers, said, waits
            ):
                waits += 1
            elif reply.status_code >= 500:
                raise _TransientError(f"status {reply.status_code}")
            else:
                raise RefusedError(
                    reply.status_code, said, path, reply.headers.get("x-accepted-github-permissions", "")
                )
        raise _TransientError("too many redirects")

    def _redirected(self, method: str, url: str, location: str) -> str:
        target = urljoin(url, location)
        is_secure = urlsplit(target).scheme in ("https", urlsplit(self.base).scheme)
        if not self._is_api(target) and (method != "GET" or not is_secure):
            raise FlaketriageError(
                f"{self.base} redirected to a place that is not safe to follow. Check GITHUB_API_URL."
            )
        return target

    def _once(self, method: str, url: str, body: Json) -> requests.Response:
        is_api = self._is_api(url)

        def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
            """Passed even when it adds nothing, since without it requests would use `.netrc`."""
            if is_api:
                request.headers["Authorization"] = f"Bearer {self._token}"
                request.headers["Accept"] = "application/vnd.github+json"
                request.headers["X-GitHub-Api-Version"] = "2022-11-28"
            return request

        if is_api:
            self.allowance.take_turn()
        reply = self._session().request(
            method, url, json=body, auth=authorise, timeout=TIMEOUT, stream=True, allow_redirects=False
        )
        if is_api:
            self.allowance.note(reply.headers)
        return reply

    def _session(self) -> requests.Session:
        if not hasattr(self._per_thread, "session"):
            self._per_thread.session = requests.Session()
            self._per_thread.session.headers["User-Agent"] = f"flaketriage/{__version__}"
            self._sessions.append(self._per_thread.session)
        session: requests.Session = self._per_thread.session
        return session


def _json(reply: requests.Response) -> Json:
    return reply.json() if reply.content else {}


def _message(reply: requests.Response) -> str:
    try:
        return str(reply.json()["message"])[:300]
    except (ValueError, KeyError, TypeError):
        return reply.reason or ""


def _from_storage(status: int, path: str) -> Exception:
    """Any other refusal there is a signature that has expired, or a busy server."""
    return (
        RefusedError(status, "not in storage", path, "")
        if status in (404, 410)
        else _TransientError(f"status {status}")
    )
