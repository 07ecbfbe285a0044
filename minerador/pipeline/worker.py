"""A worker process: pickled jobs come on standard input, and pickled messages go to standard output.

The messages are a Result, a Mining as work on a site starts, and a MineradorError that ends the run.
"""

import asyncio
import gc
import os
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, BinaryIO

from minerador.child import requests
from minerador.errors import MineradorError
from minerador.page.site import Site
from minerador.pipeline.job import Detour, Job, Mining, Setup, describe, failure
from minerador.pipeline.mining import mine_job
from minerador.sources.loading import HostNotHeld, SiteLoader
from minerador.store.archive import unpack

Send = Callable[[object], None]
_Ready = asyncio.Queue[tuple[Job, Site | None, float]]
"""Each job with its site and the seconds that crawling it took, if it crawls."""


async def serve(inbox: Iterator[Any], outbox: BinaryIO) -> None:
    def send(message: object) -> None:
        try:
            outbox.write(pickle.dumps(message))
            outbox.flush()
        except OSError:  # The parent is gone.
            os._exit(0)

    setup: Setup = next(inbox)
    try:
        loader = SiteLoader(setup.options)
    except MineradorError as error:
        send(error)
        return
    ready: _Ready = asyncio.Queue()

    def accept(job: Job) -> None:
        if job.crawls:
            crawls.create_task(_crawl(job, loader, setup, ready, send))
        else:
            ready.put_nowait((job, None, 0))

    async with loader, asyncio.TaskGroup() as crawls:
        threading.Thread(target=_forward, args=(inbox, asyncio.get_running_loop(), accept), daemon=True).start()
        await _mine_in_turn(ready, setup, send)


async def _mine_in_turn(ready: _Ready, setup: Setup, send: Send) -> None:
    cpu_before = None
    while True:
        job, site, seconds = await ready.get()
        send(Mining(job.target.name))
        with _reporting_errors(job, send):
            outcome = mine_job(job, site, setup)
            cpu = cpu_before and time.process_time() - cpu_before
            send(replace(outcome, crawl_seconds=seconds, cpu_seconds=cpu))
            if cpu_before or outcome.company:
                cpu_before = time.process_time()
        await asyncio.sleep(0)  # The crawls and the new jobs get their turn.


async def _crawl(job: Job, loader: SiteLoader, setup: Setup, ready: _Ready, send: Send) -> None:
    with _reporting_errors(job, send):
        if job.pauses:
            await asyncio.sleep(setup.options.delay)
        try:
            start = time.monotonic()
            site = await loader.load(job.target, unpack(job.archive), job.hosts)
            ready.put_nowait((job, site, time.monotonic() - start))
        except HostNotHeld as detour:
            send(Detour(job.target.name, detour.host))


@contextmanager
def _reporting_errors(job: Job, send: Send) -> Iterator[None]:
    try:
        yield
    except MineradorError as error:
        send(MineradorError(str(error)))
    except Exception as error:
        send(failure(job, describe(error)))


def _forward(inbox: Iterator[Any], loop: asyncio.AbstractEventLoop, accept: Callable[[Job], None]) -> None:
    for job in inbox:
        loop.call_soon_threadsafe(accept, job)


def main() -> None:
    # A stray print must not land among the messages.
    outbox = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    gc.freeze()
    gc.set_threshold(50_000, 1, 1)  # Old cycles hold whole trees: collecting them soon saves a quarter of the memory.
    asyncio.run(serve(requests(), outbox))
