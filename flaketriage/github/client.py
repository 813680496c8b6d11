"""One host's API: validated replies, pages and downloads."""

from collections.abc import Iterator
from functools import partial
from typing import IO, TypeVar
from urllib.parse import urlencode, urlsplit

import msgspec
import requests

from flaketriage.errors import FlaketriageError, UnreadableError
from flaketriage.github import auth
from flaketriage.github.errors import UnavailableError
from flaketriage.github.transport import Outgoing, TransientError, Transport

LARGEST_DOWNLOAD = 2 << 30
DOWNLOAD_CHUNK = 1 << 18
PAGE_SIZE = 100

_WEB_PAGE = (b"<!doctype html", b"<html")

T = TypeVar("T")


class Client:
    """A `shape` is a type from `replies`, which the reply must fit."""

    def __init__(self, host: str) -> None:
        self.host, self.base = host, auth.api_base(host)
        self._transport = Transport(self.base, auth.token(host))
        self.allowance = self._transport.allowance

    def close(self) -> None:
        """Close its connections."""
        self._transport.close()

    def get(self, path: str, shape: type[T]) -> T:
        """Return one thing."""
        return self._transport.request(Outgoing("GET", self.base + path), partial(self._decoded, shape))

    def pages(self, path: str, shape: type[T], *, retry: bool = True, **query: object) -> Iterator[T]:
        """Yield each page of a listing. It ends without an error only if it is complete."""

        def read(reply: requests.Response) -> tuple[T, int, str | None]:
            return self._decoded(shape, reply), hash(reply.content), reply.links.get("next", {}).get("url")

        url: str | None = f"{self.base}{path}?{urlencode({'per_page': PAGE_SIZE, **query})}"
        seen: set[str | int] = set()  # the addresses and contents of the pages so far
        while url:
            seen.add(url)
            page, content, url = self._transport.request(Outgoing("GET", url), read, retry=retry)
            yield page
            if url and not self._transport.is_api(url):
                raise FlaketriageError(f"The next page of {path} is not under {self.base}. Check GITHUB_API_URL.")
            if url and (url in seen or content in seen):
                raise UnavailableError(f"The pages of {self.base}{path} go round in a circle. Run this again later.")
            seen.add(content)

    def items(self, path: str, shape: type[list[T]], **query: str) -> Iterator[T]:
        """Yield each item of a listing whose pages are bare arrays."""
        for page in self.pages(path, shape, retry=True, **query):
            yield from page

    def write(self, method: str, path: str, body: object, shape: type[T]) -> T:
        """Make or change something, and return it."""
        return self._transport.request(Outgoing(method, self.base + path, body), partial(self._decoded, shape))

    def trigger(self, path: str) -> None:
        """Start something that needs no body and gives none."""
        self._transport.request(Outgoing("POST", self.base + path), lambda reply: None)

    def download(self, path: str, into: IO[bytes]) -> None:
        """Save the file that a path leads to."""
        self._transport.request(Outgoing("GET", self.base + path), partial(_save, into))

    def _decoded(self, shape: type[T], reply: requests.Response) -> T:
        """msgspec's own parser would refuse a whole page for half a surrogate pair in one title."""
        try:
            return msgspec.convert(reply.json(), shape)
        except (requests.JSONDecodeError, RecursionError):
            raise TransientError(reply.url, "its reply is not JSON") from None
        except msgspec.ValidationError as error:
            raise UnavailableError(
                f"{self.base} does not answer like GitHub's API ({urlsplit(reply.url).path}: {error}). "
                "Run this again; if it stays so, check GITHUB_API_URL and GH_HOST."
            ) from None


def _save(into: IO[bytes], reply: requests.Response) -> None:
    into.seek(0)
    into.truncate()
    for chunk in reply.iter_content(DOWNLOAD_CHUNK):
        if not into.tell() and chunk[:100].lstrip().lower().startswith(_WEB_PAGE):
            raise TransientError(reply.url, "a web page came in place of the file")  # as from a proxy that blocks it
        into.write(chunk)
        if into.tell() > LARGEST_DOWNLOAD:
            raise UnreadableError(f"it is larger than {LARGEST_DOWNLOAD >> 30} GB.")
