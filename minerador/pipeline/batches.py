"""Mines the sites that are ready in a worker, several small ones together where that is safe."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from minerador.errors import MineradorError
from minerador.extract.mining import mine_site, mine_sites
from minerador.fields.custom import SlowPatternWarning
from minerador.page.site import Site, Status
from minerador.pipeline.job import Job, Mining, Setup, describe, failure
from minerador.record.company import Company
from minerador.sources.loading import load_saved
from minerador.store.archive import pack, unpack
from minerador.store.outcome import Outcome

MAX_BATCHED_BYTES = 1_000_000
"""A larger site is mined on its own, so that a batch stays quick and small."""

Send = Callable[[object], None]


class _Loaded(NamedTuple):
    job: Job
    site: Site


def mine_batch(ready: Sequence[tuple[Job, Site | None]], setup: Setup, send: Send) -> None:
    """Sends an outcome for each job. A job that crawls comes with its site; the others are loaded here."""
    small: list[_Loaded] = []
    for job, crawled in ready:
        send(Mining((job.target.name,)))
        with reporting_errors(job, send):
            site = crawled or _saved_site(job)
            if not site.pages or site.status not in (Status.OK, Status.MOVED):
                send(Outcome(site.name, site.status, site.reason, site.temporary))
            elif len(ready) == 1 or job.alone or sum(len(page.body) for page in site.pages) > MAX_BATCHED_BYTES:
                send(_mined_alone(job, site, setup))
            else:
                small.append(_Loaded(job, site))
    if len(small) > 1:
        send(Mining(tuple(job.target.name for job, _ in small)))
        if outcomes := _mined_together(small, setup):
            for outcome in outcomes:
                send(outcome)
            return
    for job, site in small:
        send(Mining((job.target.name,)))
        with reporting_errors(job, send):
            send(_mined_alone(job, site, setup))


@contextmanager
def reporting_errors(job: Job, send: Send) -> Iterator[None]:
    try:
        yield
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


def _mined_together(batch: list[_Loaded], setup: Setup) -> list[Outcome] | None:
    """None if anything went wrong, since only mining each alone can tell which site is to blame."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", SlowPatternWarning)
            companies = mine_sites([site for _, site in batch], setup.ontology, setup.models)
        return [_outcome(job, site, company) for (job, site), company in zip(batch, companies, strict=True)]
    except Exception:
        return None


def _mined_alone(job: Job, site: Site, setup: Setup) -> Outcome:
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", SlowPatternWarning)
            company = mine_site(site, setup.ontology, setup.models)
    except MineradorError:
        raise  # A damaged model, say, would fail every site alike.
    except Exception as error:
        return replace(failure(job, describe(error)), pages=len(site.pages), archive=_archive(job, site))
    return _outcome(job, site, company, *(str(warning.message) for warning in caught))


def _outcome(job: Job, site: Site, company: Company, *notes: str) -> Outcome:
    reason = "; ".join(dict.fromkeys(filter(None, (site.reason, *notes)))) or None
    return Outcome(site.name, site.status, reason, False, company, len(site.pages), _archive(job, site))


def _archive(job: Job, site: Site) -> bytes | None:
    return None if job.stored else pack(site.pages)
