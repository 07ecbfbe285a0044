"""The one way to start a child process, send it requests, and end it.

A child is a new interpreter: a fork is unsafe beside threads, and multiprocessing would run an unguarded script again.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

_START = "import sys; sys.path[:] = sys.argv[1:]; from {} import main; main()"


class Child:
    """Runs `main()` of a module, which reads `requests()`. It ends when it is closed or dropped, or its parent dies."""

    def __init__(self, module: str, environment: Mapping[str, str] | None = None, *, quiet: bool = False) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START.format(module), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env={**os.environ, **(environment or {})},
            # Ctrl-C is for the parent, which then ends the child. POSIX needs the first of these, Windows the second.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._input: IO[bytes] = self._process.stdin
        self.output: IO[bytes] = self._process.stdout
        self.close: Callable[[], object] = weakref.finalize(self, _end, self._process, self._input, self.output)

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    @property
    def alive(self) -> bool:
        return self.exit_code is None

    def send(self, request: object) -> None:
        """A child that has died is found out by reading its output."""
        message = pickle.dumps(request)
        with suppress(OSError):  # Windows gives EINVAL where POSIX gives a broken pipe.
            self._input.write(message)
            self._input.flush()

    def kill(self) -> None:
        """Safe from any thread. Whoever reads the output then meets its end."""
        self._process.kill()


def _end(process: "subprocess.Popen[bytes]", *pipes: IO[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in pipes:
        with suppress(OSError):
            pipe.close()


def requests() -> Iterator[Any]:
    """In the child: each request. The process ends as soon as the parent is gone, even in the middle of its work."""
    queue: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(queue,), daemon=True).start()
    while True:
        yield queue.get()


def _listen(queue: SimpleQueue[Any]) -> None:
    try:
        # Python cannot exit while a thread waits on sys.stdin itself.
        with open(sys.stdin.fileno(), "rb", closefd=False) as incoming:
            while True:
                queue.put(pickle.load(incoming))
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
