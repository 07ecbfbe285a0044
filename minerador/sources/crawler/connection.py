"""One request and its answer, within the limits on time and bytes. Each site has its own sockets and cookies."""

import asyncio
import errno
import hashlib
import os
import socket
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from importlib import metadata

import aiohttp
from aiohttp.http import HttpProcessingError
from yarl import URL

from minerador.sources.compression import CutShort, UnpackingError, unpack
from minerador.sources.crawler.answers import Answer
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.guard import Guard
from minerador.sources.crawler.leniency import MAX_HEAD_BYTES, LenientConnector
from minerador.sources.crawler.resolving import GuardedResolver
from minerador.sources.crawler.trust import Trust
from minerador.sources.crawler.urls import http_url
from minerador.sources.options import CrawlOptions
from minerador.sources.outage import NetworkDown

AGENT_NAME = "Minerador"
_CONNECT_SECONDS = 15
_MAX_HEADERS = 1000
_MAX_ERROR_BYTES = 200_000
_MAX_CERTIFICATE_BYTES = 100_000
_NO_NETWORK = (errno.ENETUNREACH, errno.ENETDOWN, errno.EMFILE, errno.ENFILE)
_UNKNOWN_ISSUER = (2, 19, 20, 21)
"""OpenSSL's codes for a chain that ends before it reaches a trusted root."""


class _Peek(aiohttp.Fingerprint):
    """Takes a server's certificate and hangs up, so that nothing is sent over the unchecked connection."""

    certificate = b""

    def check(self, transport: asyncio.Transport) -> None:
        self.certificate = transport.get_extra_info("ssl_object").getpeercert(binary_form=True) or b""
        raise aiohttp.ServerFingerprintMismatch(self.fingerprint, b"", "", 0)


@cache
def user_agent() -> str:
    return f"{AGENT_NAME}/{metadata.version('minerador')} (company-data crawler; obeys robots.txt)"


class Connection:
    def __init__(self, given_host: str, options: CrawlOptions, lookups: Executor, trust: Trust) -> None:
        self._options = options
        self._guard = Guard(given_host, proxied=options.proxy is not None)
        self._trust = trust
        self._resolver = GuardedResolver(self._guard, lookups)
        self._proxy = URL(options.proxy) if options.proxy else None
        self._session = aiohttp.ClientSession(
            connector=LenientConnector(resolver=self._resolver, ttl_dns_cache=None),
            proxy=self._proxy,
            cookie_jar=aiohttp.CookieJar(unsafe=True, quote_cookie=False),
            headers={
                "User-Agent": user_agent(),
                "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
                "Accept-Encoding": "gzip, deflate",
            },
            timeout=aiohttp.ClientTimeout(total=options.request_seconds, sock_connect=_CONNECT_SECONDS),
            auto_decompress=False,
            max_line_size=MAX_HEAD_BYTES,
            max_field_size=MAX_HEAD_BYTES,
            max_headers=_MAX_HEADERS,
        )
        self.last_answered: URL | None = None

    async def close(self) -> None:
        await self._session.close()

    def server_of(self, url: URL) -> str | None:
        """Where the name led. Behind a proxy that is not known."""
        address = self._resolver.addresses.get(url.raw_host or "")
        return address and f"{address}:{url.port}"

    async def get(
        self, url: URL, limit: int, wanted: Callable[[str], bool] | None, headers: Mapping[str, str] | None
    ) -> Answer:
        """Follows no redirect. `wanted` is asked about the content type before the body is read."""
        self._guard.check_host(url.raw_host or "")
        try:
            try:
                return await self._get(url, limit, wanted, headers)
            except aiohttp.ClientConnectorCertificateError as error:
                lacks_issuer = getattr(error.certificate_error, "verify_code", None) in _UNKNOWN_ISSUER
                if not lacks_issuer or not await self._complete_chain(url):
                    raise
            return await self._get(url, limit, wanted, headers)
        except aiohttp.ClientHttpProxyError as error:
            _check_proxy(error.status, {})
            raise _proxy_failure(error.status) from error
        except (aiohttp.ClientError, HttpProcessingError, UnpackingError, OSError, ValueError) as error:
            if self._proxy and _is_about(self._proxy, error):
                raise NetworkDown(f"the proxy at {self._proxy.host}:{self._proxy.port} cannot be reached") from error
            raise _explained(error, url, self._options) from error

    async def _get(
        self, url: URL, limit: int, wanted: Callable[[str], bool] | None, headers: Mapping[str, str] | None
    ) -> Answer:
        is_secure = url.scheme == "https"
        checks = self._trust.context if is_secure else True
        async with self._session.get(url, headers=headers, ssl=checks, allow_redirects=False) as response:
            if is_secure:
                self._trust.has_verified = True
            elif self._proxy:  # Inside a tunnel every answer is the site's own.
                _check_proxy(response.status, response.headers)
            self.last_answered = url
            body = b""
            if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                with suppress(aiohttp.ClientPayloadError, UnpackingError):  # The status says enough.
                    body = await _read(response, _MAX_ERROR_BYTES)
            elif wanted is None or wanted(response.headers.get("Content-Type", "")):
                body = await _read(response, limit)
            return Answer(url, response.status, response.headers, body)

    async def _complete_chain(self, url: URL) -> bool:
        peek = _Peek(bytes(hashlib.sha256().digest_size))
        with suppress(aiohttp.ClientError, OSError):
            await self._session.get(url, ssl=peek)
        return await self._trust.complete(url.raw_host or "", peek.certificate, self._download)

    async def _download(self, address: str) -> bytes:
        with suppress(FetchError):
            if url := http_url(address):
                return (await self.get(url, _MAX_CERTIFICATE_BYTES, None, None)).body
        return b""


def _check_proxy(status: int, headers: Mapping[str, str]) -> None:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        raise NetworkDown("the proxy wants a name and a password: give it as http://NAME:PASSWORD@HOST:PORT")
    is_gateway_error = status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)
    if is_gateway_error or (status >= HTTPStatus.INTERNAL_SERVER_ERROR and "X-Squid-Error" in headers):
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
        return FetchError(f"its certificate is not valid: {detail}", Cause.CERTIFICATE, temporary=True)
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
    if isinstance(error, UnpackingError) and not isinstance(error, CutShort):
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
