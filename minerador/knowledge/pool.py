"""Lends each question a child process of its own, so that none waits for another."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

_MOST_IDLE = 3


class Worker(Protocol):
    @property
    def alive(self) -> bool: ...

    def close(self) -> object: ...


W = TypeVar("W", bound=Worker)


class Pool(Generic[W]):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[tuple[Hashable, Hashable, W]] = []
        self._closings = 0

    @contextmanager
    def borrow(self, kind: Hashable, version: Hashable, start: Callable[[], W]) -> Iterator[W]:
        """The last used worker of this kind, or a new one. Those that hold another version of the data are closed."""
        with self._lock:
            closings = self._closings
            self._keep([entry for entry in self._idle if entry[1] == version and entry[2].alive])
            found = next((entry for entry in reversed(self._idle) if entry[0] == kind), None)
            if found:
                self._idle.remove(found)
        worker = found[2] if found else start()
        try:
            yield worker
        finally:
            with self._lock:
                self._idle.append((kind, version, worker))
                self._keep(self._idle[-_MOST_IDLE:] if closings == self._closings else self._idle[:-1])

    def close(self) -> None:
        """A worker that is busy is closed when its question ends."""
        with self._lock:
            self._closings += 1
            self._keep([])

    def _keep(self, kept: list[tuple[Hashable, Hashable, W]]) -> None:
        for entry in self._idle:
            if entry not in kept:
                entry[2].close()
        self._idle = kept
