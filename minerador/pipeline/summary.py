"""What a run did, and what a sample promises for its whole list."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from minerador.ontology import Ontology
from minerador.pipeline.processes import OPEN_SITES
from minerador.record.company import Company
from minerador.store.outcome import Outcome
from minerador.store.store import Store

KEPT_OUT = "kept out"
"""In a summary, the status of a site that `forget --block` named."""

_Z_95 = 1.96


@dataclass(frozen=True)
class Projection:
    """For all the sites of a list, going by a sample of them."""

    sites: int
    sampled: int
    seconds: float | None
    """With as many workers. None if the sample had been mined before, so that nothing was timed."""
    bytes: int
    """Of records and pages, without caches."""
    filled: dict[str, float]
    """The share of the sites, failed ones included, that have each field."""
    margin: float
    """The most that a share is off by, 19 times in 20."""


@dataclass
class Summary:
    """`statuses` and `repeats` add up to the rows of the input, or of its sample."""

    statuses: Counter[str] = field(default_factory=Counter)
    """How each site's last try went."""
    repeats: int = 0
    """Rows that named a site a second time."""
    skipped: int = 0
    """Sites that an earlier run had done. They count in `statuses` too."""
    kept: int = 0
    """Sites that count as failed, and keep their earlier record."""
    records: int = 0
    pages: int = 0
    filled: Counter[str] = field(default_factory=Counter)
    """How many of this run's `records` have each field."""
    carried_over: int = 0
    """Those of `records` that keep the earlier facts of pages which failed."""
    cut: int = 0
    """Those of `records` whose catalogue was not read to its end."""
    waiting: int = 0
    """Failed sites that asked for a pause which is not over."""
    projection: Projection | None = None

    def add(self, outcome: Outcome, ontology: Ontology) -> None:
        self.pages += outcome.pages
        if company := outcome.company:
            self.records += 1
            self.carried_over += bool(outcome.carried_over)
            self.cut += company.catalogue_cut and (not outcome.only or "products" in outcome.only)
            self.filled.update(_filled(company, ontology, outcome.only))


@dataclass
class Timings:
    crawls: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)

    def add(self, outcome: Outcome) -> None:
        self.crawls.append(outcome.crawl_seconds)
        if outcome.cpu_seconds is not None:
            self.cpu.append(outcome.cpu_seconds)

    def seconds_for(self, sites: int, workers: int) -> float | None:
        """A run waits either for the processors or for the sites, of which each worker has many open at once."""
        if not self.cpu:
            return None
        waiting = fmean(self.crawls) / OPEN_SITES
        return max(max(fmean(self.cpu), waiting) * sites / workers, *self.crawls)


def project(store: Store, sample: Sequence[str], sites: int, seconds: float | None, only: Sequence[str]) -> Projection:
    filled: Counter[str] = Counter()
    size = 0
    for row in filter(None, map(store.find_row, sample)):
        size += store.archive.size(row["archive"])
        size += store.database.value("SELECT length(CAST(xml AS BLOB)) FROM records WHERE id = ?", row["id"]) or 0
        for _, company in store.records([row["same_as"] or row["id"]]):
            filled.update(_filled(company, store.ontology(), only))
    count = len(sample)
    margin = _Z_95 * math.sqrt(0.25 / count * (sites - count) / max(sites - 1, 1))
    shares = {name: held / count for name, held in filled.items()}
    return Projection(sites, count, seconds, size * sites // count, shares, margin)


def _filled(company: Company, ontology: Ontology, only: Sequence[str]) -> dict[str, int]:
    names = (field.name for field in ontology.fields if field.extractor or field.classifier)
    return {name: int(bool(company.values_of(name))) for name in names if not only or name in only}
