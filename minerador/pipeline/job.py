"""What passes between a run and its workers."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from minerador.ontology import Ontology
from minerador.page.site import Site, Status
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target
from minerador.store.outcome import Outcome


@dataclass(frozen=True)
class Setup:
    """What all jobs of a run share."""

    ontology: Ontology
    options: CrawlOptions
    models: Path | None
    personal: bool = True


@dataclass(frozen=True)
class Job:
    target: Target
    archive: bytes = b""
    """The stored pages: what a refresh compares with, or what `stored` is mined from."""
    stored: Site | None = None
    """Set when the site is mined again from `archive`, with no network."""
    hosts: tuple[str, ...] | None = None
    """The hosts that are kept free for this crawl. None lets it go to any."""
    pauses: bool = False
    """Whether to start with a pause, because another worker may have asked its host just now."""
    has_lost_pages: bool = False
    """Whether a refresh has nothing to fall back on, because the stored pages were deleted."""

    @property
    def crawls(self) -> bool:
        return self.stored is None and not self.target.is_saved


@dataclass(frozen=True)
class Detour:
    """A crawl was given up before its first page, because that lies on a host that was not kept free for it."""

    site: str
    host: str


@dataclass(frozen=True)
class Mining:
    """A worker starts on this site, and answers nothing else until it is done with it."""

    site: str


Result = Outcome | Detour


class Pool(Protocol):
    """Workers, on this machine or on a cluster. Every job that goes in gives one result."""

    def has_room(self) -> bool: ...

    def submit(self, job: Job) -> None: ...

    def next_result(self) -> Result: ...

    def close(self) -> None: ...


def failure(job: Job, reason: str) -> Outcome:
    return Outcome(job.target.name, Status.FAILED, reason, reread=job.stored is not None)


def describe(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:200]} ({Path(place.filename).name}:{place.lineno})"
