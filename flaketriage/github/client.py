"""One host's API: validated replies, pages and downloads."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import IO, TypeVar
from urllib.parse import urlencode, urlsplit

import msgspec
import requests

from flaketriage.errors import FlaketriageError, UnreadableError
from flaketriage.github import auth
from flaketriage.github.errors import UnavailableError
from flaketriage.github.transport import TransientError, Transport

LARGEST_DOWNLOAD = 2 << 30
DOWNLOAD_CHUNK = 1 << 18
PAGE_SIZE = 100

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
        return self._transport.request("GET", self.base + path, partial(self._decoded, shape))

    def pages(self, path: str, shape: type[T], **query: object) -> Iterator[T]:
        """Yield each page of a listing."""

        def read(reply: requests.Response) -> tuple[T, str | None]:
            return self._decoded(shape, reply), reply.links.get("next", {}).get("url")

        url: str | None = self._url(path, {"per_page": PAGE_SIZE, **query})
        while url:
            page, url = self._transport.request("GET", url, read)
            yield page
            if url and not self._transport.is_api(url):
                raise FlaketriageError(f"The next page of {path} is not under {self.base}. Check GITHUB_API_URL.")

    def items(self, path: str, shape: type[list[T]], **query: object) -> Iterator[T]:
        """Yield each item of a listing whose pages are bare arrays."""
        for page in self.pages(path, shape, **query):
            yield from page

    def create(self, path: str, body: object, shape: type[T]) -> T:
        """POST, and return what was made."""
        return self._transport.request("POST", self.base + path, partial(self._decoded, shape), body)

    def send(self, method: str, path: str, body: object = None) -> None:
        """Write something, where the reply does not matter."""
        self._transport.request(method, self.base + path, lambda reply: reply.content, body)

    def download(self, path: str, into: IO[bytes]) -> None:
        """Save the file that a path leads to."""
        self._transport.request("GET", self.base + path, partial(_save, into))

    def _url(self, path: str, query: Mapping[str, object]) -> str:
        return f"{self.base}{path}?{urlencode(query)}"

    def _decoded(self, shape: type[T], reply: requests.Response) -> T:
        try:
            return msgspec.json.decode(reply.content, type=shape)
        except msgspec.ValidationError as error:
            raise UnavailableError(
                f"{self.base} does not answer like GitHub's API ({urlsplit(reply.url).path}: {error}). "
                "Check GITHUB_API_URL and GH_HOST."
            ) from None
        except ValueError:
            raise TransientError("its reply is not JSON") from None


def _save(into: IO[bytes], reply: requests.Response) -> None:
    into.seek(0)
    into.truncate()
    for chunk in reply.iter_content(DOWNLOAD_CHUNK):
        into.write(chunk)
        if into.tell() > LARGEST_DOWNLOAD:
            raise UnreadableError(f"it is larger than {LARGEST_DOWNLOAD >> 30} GB.")
