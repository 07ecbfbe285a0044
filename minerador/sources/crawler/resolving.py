"""Looks up names a few at a time: a flooded name server reports live sites as dead."""

import asyncio
import socket
from concurrent.futures import Executor
from functools import partial

from aiohttp.abc import AbstractResolver, ResolveResult

from minerador.sources.crawler.guard import Guard

MAX_LOOKUPS_AT_ONCE = 12


class GuardedResolver(AbstractResolver):
    """The guard sees the very addresses that are then connected to."""

    def __init__(self, guard: Guard, lookups: Executor) -> None:
        self._guard = guard
        self._lookups = lookups
        self.addresses: dict[str, str] = {}
        """One address of each name that was looked up."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        look_up = partial(socket.getaddrinfo, host, port, family, socket.SOCK_STREAM)
        found = await asyncio.get_running_loop().run_in_executor(self._lookups, look_up)
        families = {str(address[0]): found_family for found_family, *_, address in found}
        admitted = self._guard.admitted(host, list(families))
        self.addresses[host] = min(admitted)
        flags = socket.AI_NUMERICHOST | socket.AI_NUMERICSERV
        return [
            ResolveResult(hostname=host, host=address, port=port, family=families[address], proto=0, flags=flags)
            for address in admitted
        ]

    async def close(self) -> None:
        """The threads belong to the crawler, which outlives any one site."""
