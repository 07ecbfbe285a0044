"""Runs a script shell in Chromium.

The browser has no network of its own. The site's fetcher answers each of its requests, so that robots.txt, the
private-address guard, the proxy and the limits on bytes hold for them too.
"""

import asyncio
import os
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from yarl import URL

from minerador.errors import MineradorError
from minerador.page.page import Page
from minerador.sources.browser import find_chromium
from minerador.sources.crawler.connection import user_agent
from minerador.sources.crawler.failures import FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.urls import http_url
from minerador.sources.outage import NetworkDown

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext, Playwright, Route

MAX_RENDER_SECONDS = 25
MAX_REQUESTS_PER_PAGE = 60
_PAGES_AT_ONCE = 3
_SETTLE_MILLISECONDS = 10_000
_NEEDED = ("script", "xhr", "fetch")
_HAS_TEXT = "document.body && document.body.innerText.trim().length > 40"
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
                        html = await _run(context, page, fetcher)
                finally:
                    await context.close()
                # An unchanged shell says nothing about what its scripts will fetch, so no validator is kept.
                body = html.encode("utf-8", "replace")
                return replace(page, body=body, content_type="text/html; charset=utf-8", etag=None, last_modified=None)
        return page

    async def _started(self) -> "Browser":
        from playwright.async_api import Error, async_playwright

        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                self._playwright = self._playwright or await async_playwright().start()
                try:
                    self._browser = await self._playwright.chromium.launch(
                        executable_path=find_chromium(), args=_FLAGS, chromium_sandbox=not _is_root()
                    )
                except Error as error:
                    raise MineradorError(f"Chromium did not start: {error.message.splitlines()[0]}") from error
            return self._browser


async def _run(context: "BrowserContext", page: Page, fetcher: Fetcher) -> str:
    from playwright.async_api import TimeoutError as BrowserTimeout

    await context.route("**/*", _Relay(page, fetcher).answer)
    tab = await context.new_page()
    await tab.goto(page.url, wait_until="commit")
    with suppress(BrowserTimeout):
        await tab.wait_for_load_state("networkidle", timeout=_SETTLE_MILLISECONDS)
        await tab.wait_for_function(_HAS_TEXT, timeout=_SETTLE_MILLISECONDS / 4)
    return await tab.content()


class _Relay:
    """Answers the browser's requests for one page: scripts and data, by GET."""

    def __init__(self, page: Page, fetcher: Fetcher) -> None:
        self._page = page
        self._fetcher = fetcher
        self._requests = 0

    async def answer(self, route: "Route") -> None:
        from playwright.async_api import Error

        with suppress(Error):  # The tab may have closed meanwhile.
            await self._answer(route)

    async def _answer(self, route: "Route") -> None:
        request = route.request
        url = http_url(request.url)
        if request.is_navigation_request() and url == URL(self._page.url):
            return await route.fulfill(body=self._page.source, content_type="text/html; charset=utf-8")
        if url is None or request.method != "GET" or request.resource_type not in _NEEDED:
            return await route.abort("aborted")
        self._requests += 1
        if self._requests > MAX_REQUESTS_PER_PAGE:
            return await route.abort()
        try:
            answer = await self._fetcher.browser_file(url)
        except (FetchError, NetworkDown):
            return await route.abort()
        # No Location header is passed on: the browser would follow it by itself.
        headers = {"Content-Type": answer.content_type, "Access-Control-Allow-Origin": "*"}
        return await route.fulfill(status=answer.status, headers=headers, body=answer.body)


def _is_root() -> bool:
    """Chromium's sandbox cannot start as root."""
    return hasattr(os, "geteuid") and os.geteuid() == 0
