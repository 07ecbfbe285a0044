"""One request and its answer, within the limits on time and bytes. Each site has its own sockets and cookies."""

import errno
import os
import socket
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache
from importlib import metadata

import aiohttp
from aiohttp.http import HttpProcessingError
from yarl import URL

from minerador.sources.compression import UnpackingError, unpack
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.guard import Guard
from minerador.sources.crawler.resolving import GuardedResolver
from minerador.sources.options import CrawlOptions
from minerador.sources.outage import NetworkDown

AGENT_NAME = "Minerador"
_CONNECT_SECONDS = 15
_MAX_HEADER_BYTES = 65536
_MAX_ERROR_BYTES = 200_000
_REDIRECTS = (301, 302, 303, 307, 308)
_NO_NETWORK = (errno.ENETUNREACH, errno.ENETDOWN, errno.EMFILE, errno.ENFILE)


@dataclass(frozen=True)
class Answer:
    url: URL
    status: int
    headers: Mapping[str, str]
    body: bytes
    """Unpacked. Empty if its type was not wanted; one byte longer than the limit if it was cut there."""

    @property
    def content_type(self) -> str:
        return self.header("Content-Type") or ""

    @property
    def location(self) -> str | None:
        return self.headers.get("Location") if self.status in _REDIRECTS else None

    def header(self, name: str) -> str | None:
        """A header that is safe to store and to send back."""
        value = self.headers.get(name)
        return value if value and value.isascii() and value.isprintable() else None


@cache
def user_agent() -> str:
    return f"{AGENT_NAME}/{metadata.version('minerador')} (company-data crawler; obeys robots.txt)"


class Connection:
    def __init__(self, given_host: str, options: CrawlOptions, lookups: Executor) -> None:
        self._options = options
        self._guard = Guard(given_host, proxied=options.proxy is not None)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(resolver=GuardedResolver(self._guard, lookups), ttl_dns_cache=None),
            cookie_jar=aiohttp.CookieJar(unsafe=True, quote_cookie=False),
            headers={
                "User-Agent": user_agent(),
                "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
                "Accept-Encoding": "gzip, deflate",
            },
            timeout=aiohttp.ClientTimeout(total=options.request_seconds, sock_connect=_CONNECT_SECONDS),
            auto_decompress=False,
            max_line_size=_MAX_HEADER_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
        )
        self._proxy = URL(options.proxy) if options.proxy else None
        self.last_answered: URL | None = None

    async def close(self) -> None:
        await self._session.close()

    async def get(
        self, url: URL, limit: int, wanted: Callable[[str], bool] | None, headers: Mapping[str, str] | None
    ) -> Answer:
        """Follows no redirect. `wanted` is asked about the content type before the body is read."""
        self._guard.check_host(url.raw_host or "")
        try:
            async with self._session.get(url, headers=headers, proxy=self._proxy, allow_redirects=False) as response:
                self._check_proxy(response.status, response.headers)
                self.last_answered = url
                body = b""
                if response.status >= 300:
                    body = await _read(response, _MAX_ERROR_BYTES)
                elif wanted is None or wanted(response.headers.get("Content-Type", "")):
                    body = await _read(response, limit)
                return Answer(url, response.status, response.headers, body)
        except aiohttp.ClientHttpProxyError as error:
            self._check_proxy(error.status, {})
            raise _proxy_failure(error.status) from error
        except (aiohttp.ClientError, HttpProcessingError, UnpackingError, OSError, ValueError) as error:
            if self._proxy and _is_about(self._proxy, error):
                raise NetworkDown(f"the proxy at {self._proxy.host}:{self._proxy.port} cannot be reached") from error
            raise _explained(error, url, self._options) from error

    def _check_proxy(self, status: int, headers: Mapping[str, str]) -> None:
        if self._proxy is None:
            return
        if status == 407:
            raise NetworkDown("the proxy wants a name and a password: give it as http://NAME:PASSWORD@HOST:PORT")
        if status in (502, 504) or (status >= 500 and "X-Squid-Error" in headers):
            raise _proxy_failure(status)


async def _read(response: aiohttp.ClientResponse, limit: int) -> bytes:
    pieces: list[bytes] = []
    size = 0
    while size <= limit and (piece := await response.content.readany()):
        pieces.append(piece)
        size += len(piece)
    return unpack(b"".join(pieces), response.headers.get("Content-Encoding", ""), limit)[: limit + 1]


def _is_about(proxy: URL, error: Exception) -> bool:
    return isinstance(error, aiohttp.ClientProxyConnectionError) or (
        isinstance(error, aiohttp.ClientConnectorError) and (error.host, error.port) == (proxy.raw_host, proxy.port)
    )


def _proxy_failure(status: int) -> FetchError:
    return FetchError(f"the proxy could not reach it (HTTP {status})", Cause.CONNECTION, temporary=status >= 500)


def _explained(error: Exception, url: URL, options: CrawlOptions) -> FetchError:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        detail = getattr(error.certificate_error, "verify_message", "") or "not trusted"
        return FetchError(f"its certificate is not valid: {detail}", Cause.CONNECTION)
    if isinstance(error, aiohttp.ClientSSLError):
        return FetchError("no secure connection could be made", Cause.CONNECTION)
    if isinstance(error, aiohttp.ClientConnectorError):
        return _not_connected(error.os_error, url)
    if isinstance(error, aiohttp.ConnectionTimeoutError):
        return FetchError(f"no connection within {_CONNECT_SECONDS} seconds", Cause.CONNECTION, temporary=True)
    if isinstance(error, TimeoutError):
        return FetchError(f"no whole answer within {options.request_seconds:g} seconds", Cause.SLOW, temporary=True)
    if isinstance(error, aiohttp.ClientResponseError | HttpProcessingError):
        return FetchError("the answer is not valid HTTP", Cause.CONNECTION)
    if isinstance(error, UnpackingError):
        return FetchError("the answer's compression is damaged", Cause.ANSWER)
    if isinstance(error, ValueError):
        return FetchError("it leads to a malformed address", Cause.RULE)
    return FetchError("the connection broke before the answer was whole", Cause.BROKEN, temporary=True)


def _not_connected(error: OSError, url: URL) -> FetchError:
    if isinstance(error, socket.gaierror):
        if error.errno == socket.EAI_AGAIN:
            return FetchError(f"no name server answered for {url.host}", Cause.OUR_NETWORK, temporary=True)
        return FetchError(f"the name {url.host} is not known", Cause.NAME, temporary=True)
    if error.errno and error.errno in _NO_NETWORK:
        return FetchError(f"no connection: {os.strerror(error.errno)}", Cause.OUR_NETWORK, temporary=True)
    reason = "the connection was refused" if error.errno == errno.ECONNREFUSED else "no connection could be made"
    return FetchError(reason, Cause.CONNECTION, temporary=True)
