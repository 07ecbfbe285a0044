"""The work on one site, the same on any worker."""

import traceback
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from minerador.errors import MineradorError
from minerador.page.site import Site, Status
from minerador.record.ontology import Ontology
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target
from minerador.store.archive import pack
from minerador.store.outcome import Outcome


@dataclass(frozen=True)
class Setup:
    """What all jobs of a run share."""

    ontology: Ontology
    options: CrawlOptions
    models: Path | None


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

    @property
    def crawls(self) -> bool:
        return self.stored is None and not self.target.is_saved


@dataclass(frozen=True)
class Detour:
    """A crawl was given up before its first page, because that lies on a host that was not kept free for it."""

    site: str
    host: str


Result = Outcome | Detour


class Pool(Protocol):
    """Workers, on this machine or on a cluster. Every job that goes in gives one result."""

    def has_room(self) -> bool: ...

    def submit(self, job: Job) -> None: ...

    def next_result(self) -> Result: ...

    def close(self) -> None: ...


def outcome_of(site: Site, job: Job, setup: Setup) -> Outcome:
    from minerador.extract.custom import SlowPatternWarning
    from minerador.extract.mining import mine_site

    if not site.pages or site.status not in (Status.OK, Status.MOVED):
        return Outcome(site.name, site.status, site.reason, site.temporary)
    archive = None if job.stored else pack(site.pages)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", SlowPatternWarning)
            company = mine_site(site, setup.ontology, setup.models)
    except MineradorError:
        raise  # A damaged model, say, would fail every site alike.
    except Exception as error:
        return replace(failure(job, describe(error)), pages=len(site.pages), archive=archive)
    notes = [site.reason, *(str(warning.message) for warning in caught)]
    reason = "; ".join(dict.fromkeys(filter(None, notes))) or None
    return Outcome(site.name, site.status, reason, False, company, len(site.pages), archive)


def failure(job: Job, reason: str) -> Outcome:
    return Outcome(job.target.name, Status.FAILED, reason)


def describe(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:200]} ({Path(place.filename).name}:{place.lineno})"
