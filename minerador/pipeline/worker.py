"""A worker process: pickled jobs come on standard input, and pickled messages go to standard output.

The messages are a Result, a site's name as its mining starts, and a MineradorError that ends the run.
"""

import asyncio
import gc
import os
import pickle
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import BinaryIO

import minerador.extract.mining  # noqa: F401  Loaded here, so that a broken install stops the run at once.
from minerador.errors import MineradorError
from minerador.page.site import Site, Status
from minerador.pipeline.job import Detour, Job, Setup, describe, failure, outcome_of
from minerador.sources.loading import HostNotHeld, SiteLoader, load_saved
from minerador.store.archive import unpack


async def serve(inbox: BinaryIO, outbox: BinaryIO) -> None:
    def send(message: object) -> None:
        try:
            outbox.write(pickle.dumps(message))
            outbox.flush()
        except BrokenPipeError:
            os._exit(0)

    setup: Setup = _receive(inbox)  # type: ignore[assignment]
    jobs: asyncio.Queue[Job] = asyncio.Queue()
    threading.Thread(target=_forward, args=(inbox, asyncio.get_running_loop(), jobs), daemon=True).start()
    try:
        loader = SiteLoader(setup.options)
    except MineradorError as error:
        send(error)
        os._exit(0)  # A plain return would wait on the thread that is reading standard input.
    async with loader, asyncio.TaskGroup() as tasks:
        while True:
            tasks.create_task(_do(await jobs.get(), loader, setup, send))


async def _do(job: Job, loader: SiteLoader, setup: Setup, send: Callable[[object], None]) -> None:
    try:
        if job.pauses:
            await asyncio.sleep(setup.options.delay)
        crawled = await loader.load(job.target, unpack(job.archive), job.hosts) if job.crawls else None
        send(job.target.name)
        send(outcome_of(crawled or _saved_site(job), job, setup))
    except HostNotHeld as detour:
        send(Detour(job.target.name, detour.host))
    except MineradorError as error:
        send(MineradorError(str(error)))
    except Exception as error:
        send(failure(job, describe(error)))


def _saved_site(job: Job) -> Site:
    if job.stored is None:
        return load_saved(job.target)
    if pages := unpack(job.archive):
        return replace(job.stored, pages=pages)
    return Site(job.stored.name, status=Status.EMPTY, reason="its stored pages are missing or damaged; use --refresh")


def _forward(inbox: BinaryIO, loop: asyncio.AbstractEventLoop, jobs: "asyncio.Queue[Job]") -> None:
    while True:
        loop.call_soon_threadsafe(jobs.put_nowait, _receive(inbox))  # type: ignore[arg-type]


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
