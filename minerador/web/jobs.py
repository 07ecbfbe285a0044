"""The one long job that may go on behind the pages: a run, or a retraining."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from fastapi import HTTPException

from minerador.enriching.job import Enriched
from minerador.errors import MineradorError
from minerador.learning.retraining import Retraining
from minerador.pipeline.run import Progress, Summary

Kind = Literal["run", "retraining"]
Result = Summary | Enriched | Retraining
Work = Callable[[Progress, Callable[[str], None]], Result]
"""Is given a function to report its progress to, and one to warn with."""

_CLOSING_SECONDS = 2


@dataclass(frozen=True)
class Job:
    kind: Kind
    state: Literal["running", "stopping", "stopped", "finished", "failed"] = "running"
    done: int = 0
    total: int | None = None
    """None until the first site is done."""
    seconds_left: int | None = None
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    result: Result | None = None
    category: str | None = None
    """The one that is retrained."""

    @property
    def is_active(self) -> bool:
        return self.state in ("running", "stopping")


class _Stopped(Exception):
    pass


class Jobs:
    def __init__(self) -> None:
        self.latest: Job | None = None
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def require_idle(self) -> None:
        if (job := self.latest) and job.is_active:
            raise HTTPException(409, f"a {job.kind} is still going on; wait for it, or stop it")

    def start(self, kind: Kind, work: Work, category: str | None = None) -> Job:
        with self._lock:
            self.require_idle()
            job = self.latest = Job(kind, category=category)
            self._thread = threading.Thread(target=self._do, args=(work, job), daemon=True)
            self._thread.start()
            return job

    def stop(self) -> None:
        """The job ends when its next site is done. What it has saved is kept."""
        with self._lock:
            if self.latest and self.latest.is_active:
                self.latest = replace(self.latest, state="stopping")

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._thread.join(_CLOSING_SECONDS)

    def _do(self, work: Work, job: Job) -> None:
        started = time.monotonic()

        def progress(done: int, total: int) -> None:
            nonlocal job
            left = round((time.monotonic() - started) / done * (total - done)) if done >= 5 else None
            job = replace(job, done=done, total=total, seconds_left=left)
            with self._lock:
                if self.latest and self.latest.state == "stopping":
                    raise _Stopped
                self.latest = job

        try:
            result = work(progress, job.warnings.append)
            job = replace(job, state="finished", result=result)
        except _Stopped:
            job = replace(job, state="stopped")
        except (MineradorError, OSError) as error:
            job = replace(job, state="failed", error=str(error))
        except Exception as error:
            logging.getLogger(__name__).exception(f"The {job.kind} failed.")
            job = replace(job, state="failed", error=f"something went wrong in Minerador: {error!r}")
        with self._lock:
            self.latest = replace(job, seconds_left=None)
