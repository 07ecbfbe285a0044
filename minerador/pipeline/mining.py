"""What a worker does with one site once its pages are there."""

import warnings
from dataclasses import replace

from minerador.errors import MineradorError
from minerador.extract.mining import mine_site
from minerador.fields.custom import SlowPatternWarning
from minerador.page.site import Site, Status
from minerador.pipeline.job import Job, Setup, describe, failure
from minerador.record.company import Company
from minerador.sources.loading import load_saved
from minerador.store.archive import pack, unpack
from minerador.store.outcome import Outcome

_LOST = "its stored pages were missing, so only the facts of the pages read now remain"


def mine_job(job: Job, crawled: Site | None, setup: Setup) -> Outcome:
    """A job that crawls comes with its site; the others are loaded here."""
    site = crawled or _saved_site(job)
    lost = _LOST if job.has_lost_pages and site.pages and site.notes else None
    reason = "; ".join(dict.fromkeys(filter(None, (site.reason, *site.notes, _cut(job, site, setup), lost)))) or None
    outcome = Outcome(site.name, site.status, reason, reread=job.stored is not None)
    if not site.pages or site.status not in (Status.OK, Status.MOVED):
        return replace(outcome, temporary=site.temporary, retry_after=site.retry_after)
    pages, archive = len(site.pages), None if job.stored else pack(site.pages)
    only = () if job.stored else _with_companions(setup.options.only)
    try:
        company, notes = _mined(site, setup, only)
    except MineradorError:
        raise  # A damaged model, say, would fail every site alike.
    except Exception as error:
        return replace(failure(job, describe(error)), pages=pages, archive=archive)
    return replace(
        outcome, company=company, pages=pages, archive=archive, notes=notes, only=only, carried_over=site.carried_over
    )


def _cut(job: Job, site: Site, setup: Setup) -> str | None:
    options = setup.options
    if job.crawls and site.catalogue_cut and (not options.only or "products" in options.only):
        budget = f"with --max-pages above {options.max_pages} if no page failed"
        return f"the catalogue is cut short; --refresh gets more, {budget}"
    return None


def _with_companions(only: tuple[str, ...]) -> tuple[str, ...]:
    """An export can leave people's contacts out only if they are marked, and codes are chosen within the labels."""
    marks = ("personal_contacts",) if {"emails", "phones"} & set(only) else ()
    labels = ("industry", "activities") if {"naics", "cnae"} & set(only) else ()
    return tuple(dict.fromkeys((*only, *marks, *labels)))


def _saved_site(job: Job) -> Site:
    if job.stored is None:
        return load_saved(job.target)
    if pages := unpack(job.archive):
        return replace(job.stored, pages=pages)
    return Site(job.stored.name, status=Status.EMPTY, reason="its stored pages are missing or damaged; use --refresh")


def _mined(site: Site, setup: Setup, only: tuple[str, ...]) -> tuple[Company, tuple[str, ...]]:
    notes: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", SlowPatternWarning)
        company = mine_site(
            site, setup.ontology, setup.models, only=only or None, personal=setup.personal, note=notes.append
        )
    return company, (*notes, *(str(warning.message) for warning in caught))
