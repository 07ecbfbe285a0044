"""Worker processes on this machine. One that dies or hangs is replaced, and costs at most the site it was on."""

import pickle
import queue
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from minerador.child import Child
from minerador.errors import MineradorError
from minerador.pipeline.job import Job, Mining, Result, Setup, failure
from minerador.store.outcome import Outcome

OPEN_SITES = 64
"""The sites that one worker crawls at once."""
MAX_DEATHS = 3

_SAVED_SITE_LOAD = OPEN_SITES // 8
"""A worker holds a few saved sites, so that it never waits, and is not left with the end of a run."""
_START_UP_SECONDS = 30
_Messages = queue.SimpleQueue[tuple["_Worker", object]]


class _Worker(Child):
    def __init__(self, messages: _Messages, setup: Callable[[], Setup]) -> None:
        super().__init__("minerador.pipeline.worker", {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"})
        self.jobs: dict[str, Job] = {}
        self.load = 0
        self.mining: str | None = None
        self.heard_at = time.monotonic()
        self.is_warm = False
        self.timed_out = False
        threading.Thread(target=self._listen, args=(messages,), daemon=True).start()
        self.send(setup())

    def give(self, job: Job) -> None:
        if not self.jobs:
            self.heard_at = time.monotonic()
        self.jobs[job.target.name] = job
        self.load += _load(job)
        self.send(job)

    def _listen(self, messages: _Messages) -> None:
        with suppress(EOFError, pickle.UnpicklingError, ValueError):  # The last is for a pipe that `close` has shut.
            while True:
                messages.put((self, pickle.load(self.output)))
        messages.put((self, None))


class ProcessPool:
    def __init__(self, setup: Callable[[], Setup], size: int) -> None:
        """`setup` is called once a worker is starting, since loading the ontology takes about as long."""
        self._setup = cache(setup)
        self._size = size
        self._messages: _Messages = queue.SimpleQueue()
        self._workers: list[_Worker] = []
        self._deaths: Counter[str] = Counter()
        self._failures: deque[Outcome] = deque()
        self._suspects: deque[Job] = deque()
        self._lone: _Worker | None = None
        """Gives each suspect its last try alone, so that one fatal site does not fail all those beside it."""

    def has_room(self) -> bool:
        return len(self._workers) < self._size or any(worker.load < OPEN_SITES for worker in self._workers)

    def submit(self, job: Job) -> None:
        if len(self._workers) < self._size and all(worker.jobs for worker in self._workers):
            self._workers.append(_Worker(self._messages, self._setup))
        min(self._workers, key=lambda worker: worker.load).give(job)

    def next_result(self) -> Result:
        while not self._failures:
            self._try_a_suspect()
            if self._messages.empty():
                self._stop_overdue()
            try:
                worker, message = self._messages.get(timeout=0.25)
            except queue.Empty:
                continue
            worker.heard_at = time.monotonic()
            if isinstance(message, Result):
                worker.mining = None
                worker.is_warm |= isinstance(message, Outcome)
                worker.load -= _load(worker.jobs.pop(message.site))
                return message
            if isinstance(message, MineradorError):
                raise message
            if isinstance(message, Mining):
                worker.mining = message.site
            else:
                self._replace(worker)
        return self._failures.popleft()

    def close(self) -> None:
        for worker in self._all_workers():
            worker.close()

    def _all_workers(self) -> list[_Worker]:
        return [*self._workers, self._lone] if self._lone else self._workers

    def _try_a_suspect(self) -> None:
        if self._suspects and not (self._lone and self._lone.jobs):
            self._lone = self._lone or _Worker(self._messages, self._setup)
            self._lone.give(self._suspects.popleft())

    def _stop_overdue(self) -> None:
        options = self._setup().options
        for worker in self._all_workers():
            # The crawler keeps its own deadline; this one only catches a worker that no longer runs it.
            allowed = options.seconds if worker.mining else 2 * options.site_seconds + _START_UP_SECONDS
            allowed += 0 if worker.is_warm else _START_UP_SECONDS
            if worker.jobs and time.monotonic() - worker.heard_at > allowed:
                worker.timed_out = True
                worker.kill()

    def _replace(self, worker: _Worker) -> None:
        worker.close()
        if worker is self._lone:
            self._lone = None
        else:
            self._workers.remove(worker)
        if (worker.exit_code or 0) > 0 and not (worker.is_warm or worker.mining or worker.timed_out):
            raise MineradorError(f"a worker could not start (exit code {worker.exit_code})")
        for name, job in worker.jobs.items():
            if worker.mining in (name, None):
                self._deaths[name] += 1
            if worker.timed_out and worker.mining == name:
                self._failures.append(failure(job, f"mining took more than {self._setup().options.seconds:g} s"))
            elif self._deaths[name] >= MAX_DEATHS:
                self._failures.append(failure(job, f"its worker died {MAX_DEATHS} times"))
            elif self._deaths[name] == MAX_DEATHS - 1:
                self._suspects.append(job)
            else:
                self.submit(job)


def _load(job: Job) -> int:
    return 1 if job.crawls else _SAVED_SITE_LOAD
