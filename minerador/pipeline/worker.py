"""A worker process: pickled jobs come on standard input, and pickled messages go to standard output.

The messages are a Result, a Mining as work on sites starts, and a MineradorError that ends the run.
"""

import asyncio
import gc
import os
import pickle
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO

from minerador.errors import MineradorError
from minerador.page.site import Site
from minerador.pipeline.batches import Send, mine_batch, reporting_errors
from minerador.pipeline.job import BATCH_SITES, Detour, Job, Setup
from minerador.sources.loading import HostNotHeld, SiteLoader
from minerador.store.archive import unpack

_Ready = asyncio.Queue[tuple[Job, Site | None]]


async def serve(inbox: BinaryIO, outbox: BinaryIO) -> None:
    def send(message: object) -> None:
        try:
            outbox.write(pickle.dumps(message))
            outbox.flush()
        except BrokenPipeError:
            os._exit(0)

    setup: Setup = _receive(inbox)  # type: ignore[assignment]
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
            ready.put_nowait((job, None))

    async with loader, asyncio.TaskGroup() as crawls:
        threading.Thread(target=_forward, args=(inbox, asyncio.get_running_loop(), accept), daemon=True).start()
        while True:
            batch = [await ready.get()]
            batch += [ready.get_nowait() for _ in range(min(ready.qsize(), BATCH_SITES - 1))]
            mine_batch(batch, setup, send)
            await asyncio.sleep(0)  # The crawls and the new jobs get their turn.


async def _crawl(job: Job, loader: SiteLoader, setup: Setup, ready: _Ready, send: Send) -> None:
    with reporting_errors(job, send):
        if job.pauses:
            await asyncio.sleep(setup.options.delay)
        try:
            ready.put_nowait((job, await loader.load(job.target, unpack(job.archive), job.hosts)))
        except HostNotHeld as detour:
            send(Detour(job.target.name, detour.host))


def _forward(inbox: BinaryIO, loop: asyncio.AbstractEventLoop, accept: Callable[[Job], None]) -> None:
    while True:
        loop.call_soon_threadsafe(accept, _receive(inbox))  # type: ignore[arg-type]


def _receive(inbox: BinaryIO) -> object:
    try:
        return pickle.load(inbox)
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)  # The parent is done, or dead.


def main() -> None:
    # A stray print must not land among the messages.
    outbox = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    gc.freeze()
    gc.set_threshold(50_000)
    asyncio.run(serve(sys.stdin.buffer, outbox))
