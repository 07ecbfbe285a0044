"""Hands jobs to the workers so that each host is crawled for one site at a time, wherever redirects lead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from minerador.pipeline.job import Detour, Job, Pool
from minerador.sources.target import Target
from minerador.store.outcome import Outcome

_MAX_HOSTS = 5
"""A crawl that has been led over this many hosts goes on unchecked, since some servers make up a name each time."""


class _Turn(NamedTuple):
    target: Target
    hosts: tuple[str, ...]
    pauses: bool


class Dispatch:
    def __init__(self, plan: Callable[[Target, Iterable[str]], Job | None], pool: Pool) -> None:
        self._plan = plan
        self._pool = pool
        self._ready: deque[_Turn] = deque()
        self._in_flight: dict[str, _Turn] = {}
        self._busy: set[str] = set()
        self._waiting: dict[str, deque[_Turn]] = {}

    def outcomes(self, targets: Iterable[Target], *, pause: bool) -> Iterator[tuple[Target, Outcome | None]]:
        """Each target with its outcome, or None if it needed no work."""
        fresh = (_Turn(target, () if target.is_saved else (target.host,), pause) for target in targets)
        while True:
            has_room = not self._in_flight or self._pool.has_room()
            if has_room and (turn := self._ready.popleft() if self._ready else next(fresh, None)):
                if not self._start_or_queue(turn):
                    yield turn.target, None
                self._wake(turn.hosts)
            elif not self._in_flight:
                return
            elif done := self._finish_one():
                yield done

    def _start_or_queue(self, turn: _Turn) -> bool:
        """False if there is nothing to do. A turn takes all its hosts or none, so two cannot wait for each other."""
        if busy := next((host for host in turn.hosts if host in self._busy), None):
            self._waiting.setdefault(busy, deque()).append(turn._replace(pauses=True))
            return True
        if (job := self._plan(turn.target, turn.hosts[1:])) is None:
            return False
        self._in_flight[turn.target.name] = turn
        self._busy.update(turn.hosts)
        hosts = turn.hosts if len(turn.hosts) < _MAX_HOSTS else None
        self._pool.submit(replace(job, hosts=hosts, pauses=turn.pauses and job.crawls))
        return True

    def _finish_one(self) -> tuple[Target, Outcome] | None:
        result = self._pool.next_result()
        turn = self._in_flight.pop(result.site)
        self._busy.difference_update(turn.hosts)
        self._wake(turn.hosts)
        if isinstance(result, Detour):
            self._ready.append(_Turn(turn.target, (*turn.hosts, result.host), pauses=True))
            return None
        return turn.target, result

    def _wake(self, hosts: Iterable[str]) -> None:
        for host in hosts:
            if host not in self._busy and (queue := self._waiting.get(host)):
                self._ready.append(queue.popleft())
                if not queue:
                    del self._waiting[host]
