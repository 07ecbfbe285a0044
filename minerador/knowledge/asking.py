"""A child process that answers requests, and that is killed when one of them runs past a limit.

Killing is the one way to stop any goal or query: a Prolog goal can catch an exception, and Oxigraph has no timeout.
"""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minerador.child import Child
from minerador.errors import MineradorError
from minerador.knowledge import wire
from minerador.knowledge.answers import Limits

SANDBOX_MEMORY_BYTES = 900_000_000

_ENDED = "the question ended its engine, by halting it or by using too much memory"
_ENDED_WHILE_LOADING = "the facts do not fit in memory, or the knowledge base's cache folder is damaged: delete that"
_BATCH = 5000


class LoadingError(MineradorError):
    """The child failed while it loaded facts, so their cache may be damaged."""


@dataclass
class Reply:
    columns: list[str] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)
    events: list[list[Any]] = field(default_factory=list)
    cut: str | None = None
    loading: bool = False

    def each(self, name: str) -> list[list[Any]]:
        """The values of each event of this name."""
        return [event[1:] for event in self.events if event[0] == name]


class Answerer(Child):
    """One thread uses it at a time."""

    def ask(self, request: object, limits: Limits) -> Reply:
        """The rows and events up to the event `end`. The event `error` is raised."""
        reply, clock = Reply(), _Clock(limits.seconds, self.kill)
        try:
            clock.run()
            self.send(request)
            ended = self._receive(reply, limits, clock)
        except BaseException:
            self.close()
            raise
        finally:
            clock.pause()
        if not ended or clock.rang:
            self.close()
        failure = LoadingError if reply.loading else MineradorError
        for (message,) in reply.each("error"):
            raise failure(message)
        if not ended and not reply.cut:
            if not clock.rang:
                raise failure(_ENDED_WHILE_LOADING if reply.loading else _ENDED)
            reply.cut = "time"
        return reply

    def _receive(self, reply: Reply, limits: Limits, clock: "_Clock") -> bool:
        read, room = self.output.readline, limits.answer_bytes or sys.maxsize
        lines: list[bytes] = []
        ended = False
        while not ended and (line := read(room)).endswith(b"\n"):
            room -= len(line)
            if line.startswith(b"["):
                lines.append(line)
                if len(lines) == _BATCH:
                    _move_rows(lines, reply)
            elif line.startswith(wire.EVENT):
                ended = _note(wire.decode(line[1:]), reply, clock)
            else:  # From a program that the goal started.
                sys.stderr.write(line.decode(errors="replace"))
        if not ended and len(line) >= room:
            reply.cut = "size"
        _move_rows(lines, reply)
        return ended


def _move_rows(lines: list[bytes], reply: Reply) -> None:
    columns = reply.columns
    reply.rows.extend([dict(zip(columns, row, strict=True)) for row in wire.decode_rows(lines)])
    lines.clear()


def _note(event: list[Any], reply: Reply, clock: "_Clock") -> bool:
    match event:
        case ["columns", *names]:
            reply.columns = names
        case ["cut"]:
            reply.cut = "rows"
        case ["loading"]:  # Loading always ends, and is no fault of the question.
            reply.loading = True
            clock.pause()
        case ["loaded"]:
            reply.loading = False
            clock.run()
        case _:
            reply.events.append(event)
    return event == ["end"]


class _Clock:
    """Calls `alarm` once it has run for so many seconds in all."""

    def __init__(self, seconds: float | None, alarm: Callable[[], None]) -> None:
        self.rang = False
        self._left, self._alarm, self._since = seconds, alarm, 0.0
        self._timer: threading.Timer | None = None

    def run(self) -> None:
        if self._left is not None and self._timer is None:
            self._since = time.monotonic()
            self._timer = threading.Timer(min(self._left, threading.TIMEOUT_MAX), self._ring)
            self._timer.daemon = True
            self._timer.start()

    def pause(self) -> None:
        if self._left is not None and self._timer is not None:
            self._timer.cancel()
            self._timer.join()
            self._timer = None
            self._left -= time.monotonic() - self._since

    def _ring(self) -> None:
        self.rang = True
        self._alarm()


def limit_memory() -> None:
    """In the child, on Linux. The limit is on top of what is reserved already, which grows with the number of cores."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        reserved = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (reserved + SANDBOX_MEMORY_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
