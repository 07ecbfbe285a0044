"""Workers of a Dask cluster. Each task hands a batch of sites to a worker process, so the same limits hold."""

import asyncio
import logging
import queue
import tempfile
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from minerador.errors import MineradorError
from minerador.pipeline.job import Job, Result, Setup, failure
from minerador.pipeline.processes import OPEN_SITES, ProcessPool

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60


class ClusterPool:
    def __init__(self, setup: Setup, scheduler: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise MineradorError("--scheduler needs Dask: install Minerador with its `cluster` extra") from error
        self._dask: Any = distributed
        with ExitStack() as stack:
            # Dask logs a traceback for each fault that we go on to report in a line.
            stack.enter_context(self._dask.utils.silence_logging_cmgr(logging.CRITICAL))
            with _reporting(f"cannot reach the Dask scheduler at {scheduler}"):
                self._client = self._dask.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
            self._quiet = stack.pop_all()
        self._setup = setup
        # The workers do not share our disk, so the user's models travel with each task.
        self._models = {path.name: path.read_bytes() for path in setup.models.glob("*.model")} if setup.models else {}
        self._waiting: list[Job] = []
        self._running: dict[Any, list[Job]] = {}
        self._results: deque[Result] = deque()
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads = 1

    def has_room(self) -> bool:
        return len(self._waiting) + sum(map(len, self._running.values())) < 2 * self._threads * OPEN_SITES

    def submit(self, job: Job) -> None:
        self._waiting.append(job)

    def next_result(self) -> Result:
        while not self._results:
            with _reporting("lost the Dask scheduler; what was mined is kept, and the same command goes on"):
                self._count_threads()
                self._send_batches()
                with suppress(queue.Empty):
                    task = self._finished.get(timeout=5)
                    self._results.extend(self._result(task, self._running.pop(task)))
        return self._results.popleft()

    def close(self) -> None:
        with self._quiet, suppress(OSError, asyncio.CancelledError):
            self._client.close()

    def _count_threads(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_NO_WORKER_SECONDS)
        except TimeoutError as error:
            raise MineradorError(f"the Dask cluster has had no worker for {_NO_WORKER_SECONDS} s") from error
        self._threads = max(1, sum(self._client.nthreads().values()))

    def _send_batches(self) -> None:
        size = min(OPEN_SITES, max(1, -(-len(self._waiting) // self._threads)))
        while self._waiting:
            batch, self._waiting = self._waiting[:size], self._waiting[size:]
            task = self._client.submit(_run_batch, _Sealed(self._setup, self._models, batch), pure=False)
            self._running[task] = batch
            task.add_done_callback(self._finished.put)

    def _result(self, task: Any, batch: list[Job]) -> list[Result]:
        try:
            results: list[Result] = task.result()
        except self._dask.KilledWorker:
            return [replace(failure(job, "its Dask workers died"), temporary=True) for job in batch]
        except (MineradorError, CancelledError):
            raise
        except Exception as error:
            raise MineradorError(f"a Dask task failed; has each worker this version of Minerador? {error}") from error
        return results


@contextmanager
def _reporting(what: str) -> Iterator[None]:
    """Which error a dead scheduler gives depends on the moment of its death."""
    try:
        yield
    except MineradorError:
        raise
    except (Exception, asyncio.CancelledError) as error:
        cause = next(iter(str(error).splitlines()), type(error).__name__)
        raise MineradorError(f"{what}: {cause}") from error


class _Sealed:
    """Keeps Dask from searching the jobs for tasks, and from rebuilding their records."""

    def __init__(self, setup: Setup, models: dict[str, bytes], jobs: list[Job]) -> None:
        self.setup, self.models, self.jobs = setup, models, jobs


def _run_batch(batch: _Sealed) -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        for name, model in batch.models.items():
            Path(folder, name).write_bytes(model)
        with closing(ProcessPool(lambda: replace(batch.setup, models=Path(folder)), 1)) as pool:
            for job in batch.jobs:
                pool.submit(job)
            return [pool.next_result() for _ in batch.jobs]
