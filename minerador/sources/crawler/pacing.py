"""One request at a time to each host, with a pause between an answer and the next request.

The sites of one hosting platform or server share its limit, so they slow down together when it says "too many".
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from yarl import URL

from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.names import without_www

_HOSTS_REMEMBERED = 500
_FIRST_GAP, _WIDEST_GAP = 0.25, 2.0
_LONGEST_SHARED_PAUSE = 30.0
_SLOW_SECONDS = 120.0


@dataclass
class _Brake:
    """While it holds, the requests to all of a platform's sites start `gap` seconds apart."""

    gap: float
    next_start: float
    until: float


@dataclass
class _Host:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_answer: float = float("-inf")
    not_before: float = float("-inf")
    matters_until: float = float("-inf")
    users: int = 0
    platform: str | None = None


class Pacer:
    """Shared by all the sites of one crawler. Times are those of `time.monotonic`."""

    def __init__(self) -> None:
        self._hosts: dict[tuple[str, int | None], _Host] = {}
        self._brakes: dict[str | None, _Brake] = {}
        self._tidy_at = _HOSTS_REMEMBERED

    @asynccontextmanager
    async def turn(self, url: URL, delay: float, deadline: float) -> AsyncIterator[None]:
        host = self._host(url)
        host.users += 1
        try:
            async with host.lock:
                await _sleep_until(max(host.last_answer + delay, host.not_before), deadline)
                await self._wait_for_platform(host.platform, deadline)
                try:
                    yield
                finally:
                    host.last_answer = time.monotonic()
                    host.matters_until = max(host.not_before, host.last_answer + delay)
        finally:
            host.users -= 1

    def hold_off(self, url: URL, seconds: float) -> None:
        host = self._host(url)
        host.not_before = max(host.not_before, time.monotonic() + seconds)
        host.matters_until = max(host.matters_until, host.not_before)

    def place(self, url: URL, platform: str | None, server: str | None) -> None:
        """The server's address stands for a platform until an answer names one."""
        host = self._host(url)
        host.platform = platform or host.platform or server

    def platform_of(self, url: URL) -> str | None:
        return self._host(url).platform

    def slow_platform(self, url: URL, pause: float) -> None:
        if platform := self.platform_of(url):
            now = time.monotonic()
            self._brakes = {name: brake for name, brake in self._brakes.items() if brake.until > now}
            brake = self._brakes.setdefault(platform, _Brake(_FIRST_GAP / 2, now, now))
            brake.gap = min(2 * brake.gap, _WIDEST_GAP)
            brake.next_start = max(brake.next_start, now + min(pause, _LONGEST_SHARED_PAUSE))
            brake.until = brake.next_start + _SLOW_SECONDS

    async def _wait_for_platform(self, platform: str | None, deadline: float) -> None:
        brake = self._brakes.get(platform)
        if brake and brake.until > time.monotonic():
            start = max(brake.next_start, time.monotonic())
            brake.next_start = start + brake.gap
            await _sleep_until(start, deadline)

    def _host(self, url: URL) -> _Host:
        key = without_www(url.raw_host or ""), None if url.is_default_port() else url.port
        if key not in self._hosts:
            if len(self._hosts) >= self._tidy_at:
                self._forget_idle_hosts()
            self._hosts[key] = _Host()
        return self._hosts[key]

    def _forget_idle_hosts(self) -> None:
        now = time.monotonic()
        self._hosts = {key: host for key, host in self._hosts.items() if host.users or host.matters_until > now}
        self._tidy_at = len(self._hosts) + _HOSTS_REMEMBERED


async def _sleep_until(moment: float, deadline: float) -> None:
    wait = moment - time.monotonic()
    if moment >= deadline:
        reason = f"the site's time is too short for a pause of {wait:.0f} seconds"
        raise FetchError(reason, Cause.NO_TIME, temporary=True, retry_after=max(wait, 0.0))
    if wait > 0:
        await asyncio.sleep(wait)
