"""Notices when our own network is down, so that a whole list is not written off as dead."""

from collections.abc import Awaitable, Callable

from minerador.errors import MineradorError

_SUSPICIOUS_STREAK = 20


class NetworkDown(MineradorError):
    """Our own network or proxy is down, so that no site can be judged."""


class OutageWatch:
    """After many sites in a row that never answered, asks again the last few that did."""

    def __init__(self, still_answers: Callable[[str], Awaitable[bool]]) -> None:
        self._still_answers = still_answers
        self._witnesses: list[str] = []
        self._silent = 0
        self._without_network = 0

    def answered(self, url: str) -> None:
        self._witnesses = [url, *self._witnesses[:2]]
        self._silent = self._without_network = 0

    async def silent(self, *, without_network: bool) -> None:
        """`without_network` says that no name server answered or that there was no route."""
        self._silent += 1
        self._without_network = self._without_network + 1 if without_network else 0
        if self._silent % _SUSPICIOUS_STREAK == 0 and await self._is_down():
            raise NetworkDown(
                f"the network seems to be down: {self._silent} sites in a row could not be reached. "
                "Run the same command again when it is back"
            )

    async def _is_down(self) -> bool:
        if not self._witnesses:
            return self._without_network >= _SUSPICIOUS_STREAK
        for url in self._witnesses:
            if await self._still_answers(url):
                return False
        return True
