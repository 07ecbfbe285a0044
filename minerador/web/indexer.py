"""Keeps an index up to date without holding a page back for long."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

_PATIENCE_SECONDS = 10
_WORTH_WAITING_FOR = 2000


@dataclass(frozen=True)
class Backlog:
    """The index is still taking in changed records, so counts and hits are incomplete."""

    done: int
    total: int


class Indexer:
    def __init__(self, refresh: Callable[[Callable[[int, int], None]], object]) -> None:
        """`refresh` tells the function that it is given how many records it has done, and of how many."""
        self._refresh_index = refresh
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="indexer")
        self._lock = threading.Lock()
        self._last: Future[None] | None = None
        self._backlog: Backlog | None = None
        self._closed = False

    def start(self) -> Future[None]:
        """A refresh that has not begun, and so will see every change made until now."""
        with self._lock:
            if self._last is None or self._last.running() or self._last.done():
                self._last = self._thread.submit(self._refresh)
            return self._last

    def catch_up(self) -> Backlog | None:
        """Wait for a few changes. For many, say how far the index has come."""
        refresh = self.start()
        for _ in range(_PATIENCE_SECONDS * 10):
            if wait([refresh], 0.1).done:
                return refresh.result()
            if (backlog := self._backlog) and backlog.total > _WORTH_WAITING_FOR:
                return backlog
        return self._backlog

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _refresh(self) -> None:
        try:
            self._refresh_index(self._note)
        finally:
            self._backlog = None

    def _note(self, done: int, total: int) -> None:
        if self._closed:
            raise CancelledError
        self._backlog = Backlog(done, total)
