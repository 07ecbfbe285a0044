"""A child process that answers requests, and that is killed when one of them runs past a limit.

Killing is the one way to stop any goal or query: a Prolog goal can catch an exception, and Oxigraph has no timeout.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from minerador.errors import MineradorError
from minerador.knowledge import wire
from minerador.knowledge.answers import Limits

SANDBOX_MEMORY_BYTES = 900_000_000

_ENDED = "the question ended its engine, by halting it or by using too much memory"
_ENDED_WHILE_LOADING = "the facts do not fit in memory, or the knowledge base's cache folder is damaged: delete that"
_BATCH = 5000
_PACKAGE_PARENT = Path(__file__).resolve().parents[2]
_START = "import sys; sys.path.append(sys.argv[1]); from {} import main; main()"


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


class Child:
    """Runs `main()` of a module. One thread uses it at a time."""

    def __init__(self, module: str, environment: Mapping[str, str] | None = None, *, quiet: bool = False) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START.format(module), str(_PACKAGE_PARENT)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env={**os.environ, **(environment or {})},
            start_new_session=True,  # Ctrl-C is for the parent, which then kills the child.
        )
        self.close: Callable[[], object] = weakref.finalize(self, _end, self._process)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: object, limits: Limits) -> Reply:
        """The rows and events up to the event `end`. The event `error` is raised."""
        reply, clock = Reply(), _Clock(limits.seconds, self._process.kill)
        try:
            clock.run()
            self._send(request)
            ended = self._receive(reply, limits, clock)
        except BaseException:
            self.close()
            raise
        finally:
            clock.pause()
        if not ended or clock.rang:
            self.close()
        for (message,) in reply.each("error"):
            raise MineradorError(message)
        if not ended and not reply.cut:
            if not clock.rang:
                raise MineradorError(_ENDED_WHILE_LOADING if reply.loading else _ENDED)
            reply.cut = "time"
        return reply

    def _send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # A child that has died is found out by reading.
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def _receive(self, reply: Reply, limits: Limits, clock: "_Clock") -> bool:
        assert self._process.stdout
        read, room = self._process.stdout.readline, limits.answer_bytes or sys.maxsize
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


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in (process.stdin, process.stdout):
        with suppress(OSError):
            assert pipe
            pipe.close()


def requests() -> Iterator[Any]:
    """In the child: each request. The process ends as soon as the parent is gone, even in the middle of a goal."""
    queue: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            # Python cannot exit while a thread waits on sys.stdin itself.
            with open(sys.stdin.fileno(), "rb", closefd=False) as incoming:
                while True:
                    queue.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        yield queue.get()


def limit_memory() -> None:
    """In the child, on Linux. The limit is on top of what is reserved already, which grows with the number of cores."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        reserved = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (reserved + SANDBOX_MEMORY_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
