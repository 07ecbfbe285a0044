"""One request at a time to each host, with a pause between an answer and the next request."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from yarl import URL

from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.names import without_www

_HOSTS_REMEMBERED = 500


@dataclass
class _Host:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_answer: float = float("-inf")
    not_before: float = float("-inf")
    matters_until: float = float("-inf")
    users: int = 0


class Pacer:
    """Shared by all the sites of one crawler. Times are those of `time.monotonic`."""

    def __init__(self) -> None:
        self._hosts: dict[tuple[str, int | None], _Host] = {}
        self._tidy_at = _HOSTS_REMEMBERED

    @asynccontextmanager
    async def turn(self, url: URL, delay: float, deadline: float) -> AsyncIterator[None]:
        host = self._host(url)
        host.users += 1
        try:
            async with host.lock:
                await _sleep_until(max(host.last_answer + delay, host.not_before), deadline)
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


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, given as a number or as a date."""
    if not header:
        return None
    if header.replace(".", "", 1).isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


async def _sleep_until(moment: float, deadline: float) -> None:
    wait = moment - time.monotonic()
    if moment >= deadline:
        raise FetchError(f"the site's time is too short for a pause of {wait:.0f} seconds", Cause.NO_TIME)
    if wait > 0:
        await asyncio.sleep(wait)
