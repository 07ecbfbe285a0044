"""Runs a script shell in Chromium.

The browser has no network of its own. The site's fetcher answers each of its requests, so that robots.txt, the
private-address guard, the proxy and the limits on bytes hold for them too.
"""

import asyncio
import html
import os
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import TYPE_CHECKING

from yarl import URL

from minerador.errors import MineradorError
from minerador.page.page import Page
from minerador.sources.browser import find_chromium
from minerador.sources.crawler.answers import Answer
from minerador.sources.crawler.connection import user_agent
from minerador.sources.crawler.failures import FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.urls import http_url
from minerador.sources.outage import NetworkDown

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext, Playwright, Route

MAX_RENDER_SECONDS = 25
MAX_REQUESTS_PER_PAGE = 200
_PAGES_AT_ONCE = 3
_SETTLE_MILLISECONDS = 10_000
_NEEDED = ("script", "xhr", "fetch")
_HAS_TEXT = "document.body && document.body.innerText.trim().length > 40"
_SEEMS_ONLINE = "Object.defineProperty(Navigator.prototype, 'onLine', {get: () => true})"
_NO_SANDBOX = "MINERADOR_NO_SANDBOX"
# The crawler speaks for itself: a cookie that a script has earned, as from a bot wall, never reaches the server.
_NOT_PASSED_ON = ("cookie", "user-agent", "host", "accept-encoding", "connection", "range", "sec-", "if-", "proxy-")
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Renderer:
    """The browser starts when the first shell is met."""

    def __init__(self) -> None:
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()
        self._tabs = asyncio.Semaphore(_PAGES_AT_ONCE)

    async def close(self) -> None:
        if self._browser:
            await self._browser.close()
        if self._playwright:
            await self._playwright.stop()

    async def render(self, page: Page, fetcher: Fetcher) -> Page:
        """The page as its scripts leave it, or as it was if they fail or never end."""
        from playwright.async_api import Error

        async with self._tabs:
            browser = await self._started()
            with suppress(Error, TimeoutError):
                context = await browser.new_context(
                    user_agent=user_agent(), service_workers="block", accept_downloads=False, offline=True
                )
                try:
                    async with asyncio.timeout(MAX_RENDER_SECONDS):
                        source = await _run(context, page, fetcher)
                finally:
                    await context.close()
                # An unchanged shell says nothing about what its scripts will fetch, so no validator is kept.
                body = source.encode("utf-8", "replace")
                return replace(page, body=body, content_type="text/html; charset=utf-8", etag=None, last_modified=None)
        fetcher.notes.append(f"a page's scripts failed or ran longer than {MAX_RENDER_SECONDS} seconds")
        return page

    async def _started(self) -> "Browser":
        from playwright.async_api import Error, async_playwright

        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                self._playwright = self._playwright or await async_playwright().start()
                try:
                    self._browser = await self._playwright.chromium.launch(
                        executable_path=find_chromium(), args=_FLAGS, chromium_sandbox=_has_sandbox()
                    )
                except Error as error:
                    raise MineradorError(_why_not_started(error.message)) from error
            return self._browser


async def _run(context: "BrowserContext", page: Page, fetcher: Fetcher) -> str:
    from playwright.async_api import TimeoutError as BrowserTimeout

    relay = _Relay(page, fetcher)
    await context.route("**/*", relay.answer)
    await context.add_init_script(_SEEMS_ONLINE)
    tab = await context.new_page()
    await tab.goto(page.url, wait_until="commit")
    with suppress(BrowserTimeout):
        await tab.wait_for_load_state("networkidle", timeout=_SETTLE_MILLISECONDS)
        if relay.onward is None:
            await tab.wait_for_function(_HAS_TEXT, timeout=_SETTLE_MILLISECONDS / 4)
    if relay.onward:
        # The crawler follows it like any refresh, under its own rules.
        return f'<meta http-equiv="refresh" content="0; url={html.escape(str(relay.onward))}">'
    return await tab.content()


class _Relay:
    """Answers the browser's requests for one page: scripts and data, by GET."""

    def __init__(self, page: Page, fetcher: Fetcher) -> None:
        self._page = page
        self._fetcher = fetcher
        self._requests = 0
        self.onward: URL | None = None
        """Where a script has tried to send the reader."""

    async def answer(self, route: "Route") -> None:
        from playwright.async_api import Error

        with suppress(Error):  # The tab may have closed meanwhile.
            await self._answer(route)

    async def _answer(self, route: "Route") -> None:
        request = route.request
        url = http_url(request.url)
        if request.is_navigation_request() and url == http_url(self._page.url):
            return await route.fulfill(body=self._page.source, content_type="text/html; charset=utf-8")
        if request.is_navigation_request() and request.method == "GET" and request.frame.parent_frame is None:
            self.onward = url
            return await route.fulfill(status=HTTPStatus.NO_CONTENT)
        allowing = {
            "Access-Control-Allow-Origin": request.headers.get("origin", "*"),
            "Access-Control-Allow-Credentials": "true",
        }
        if request.resource_type == "stylesheet":  # Apps wait for their styles before they draw.
            return await route.fulfill(headers=allowing, content_type="text/css", body="")
        is_needed = request.method == "GET" and request.resource_type in _NEEDED
        answer = await self._fetch(url, request.headers) if url and is_needed else None
        if answer is None:
            return await route.abort("aborted")
        # No Location header is passed on: the browser would follow it by itself.
        headers = {"Content-Type": answer.content_type, **allowing}
        return await route.fulfill(status=answer.status, headers=headers, body=answer.body)

    async def _fetch(self, url: URL, headers: dict[str, str]) -> Answer | None:
        self._requests += 1
        if self._requests > MAX_REQUESTS_PER_PAGE:
            self._fetcher.notes.append(f"a page's scripts were cut off after {MAX_REQUESTS_PER_PAGE} requests")
            return None
        own = {name: value for name, value in headers.items() if not name.startswith(_NOT_PASSED_ON)}
        with suppress(FetchError, NetworkDown):
            return await self._fetcher.browser_file(url, own)
        return None


def _has_sandbox() -> bool:
    """Chromium's sandbox cannot start as root."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get(_NO_SANDBOX) != "1"


def _why_not_started(message: str) -> str:
    if "No usable sandbox" in message or "sandboxing failed" in message:
        return (
            "Chromium did not start: it has no usable sandbox here, as in many containers and on recent Ubuntu. "
            f"Use the system's own Chromium or Chrome, or set {_NO_SANDBOX}=1 to run sites' scripts without a sandbox"
        )
    complaints = [line.partition("[err]")[2].strip() for line in message.splitlines() if "[err]" in line]
    return f"Chromium did not start: {(complaints or message.splitlines())[0]}"
