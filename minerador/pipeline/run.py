"""One run: hands the jobs out, stores each outcome as it comes, and accounts for every input."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field

from minerador.pipeline.dispatch import Dispatch
from minerador.pipeline.job import Pool, Setup
from minerador.pipeline.planning import Planner, distinct
from minerador.pipeline.processes import ProcessPool
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target
from minerador.store.outcome import Outcome
from minerador.store.runs import begin_run, finish_run
from minerador.store.store import RECORD_KEPT, Store

Progress = Callable[[int, int], None]
"""Called with the number of sites done and the number in all."""


@dataclass
class Summary:
    """`statuses` and `repeats` add up to the rows of the input."""

    statuses: Counter[str] = field(default_factory=Counter)
    repeats: int = 0
    """Rows that named a site a second time."""
    skipped: int = 0
    """Sites that an earlier run had done. They count in `statuses` too."""
    kept: int = 0
    """Sites that failed this time and keep their earlier record, with its status."""
    records: int = 0
    pages: int = 0
    filled: Counter[str] = field(default_factory=Counter)
    """How many of this run's `records` have each field."""


@dataclass(frozen=True)
class Run:
    store: Store
    options: CrawlOptions
    workers: int | None = None
    scheduler: str | None = None
    refresh: bool = False
    reextract: bool = False
    progress: Progress | None = None

    def over(self, inputs: Iterable[Target]) -> Summary:
        """Call it under the writer's lock."""
        targets, repeats = distinct(inputs)
        summary = Summary(repeats=repeats)
        number = begin_run(self.store, self._key(targets), fresh_changes=self.refresh or self.reextract)
        digest = self.store.extensions_digest()
        planner = Planner(self.store, number, digest, self.refresh, self.reextract, self.options.render)
        with closing(self._pool()) as pool:
            dispatch = Dispatch(planner.job, pool)
            # What failed for a passing reason gets a second try, once everything else is done.
            again = self._store(dispatch.outcomes(targets, pause=False), number, summary, 0, len(targets))
            self._store(dispatch.outcomes(again, pause=True), number, summary, len(targets) - len(again), len(targets))
        finish_run(self.store, number)
        for row in filter(None, (self.store.find_row(target.name) for target in targets)):
            summary.statuses[row["status"]] += 1
            summary.kept += row["last_run"] == number and (row["reason"] or "").startswith(RECORD_KEPT)
        return summary

    def _store(
        self, outcomes: Iterable[tuple[Target, Outcome | None]], run: int, summary: Summary, before: int, total: int
    ) -> list[Target]:
        again = []
        for done, (target, outcome) in enumerate(outcomes, before + 1):
            if outcome is None:
                summary.skipped += 1
            else:
                self.store.save(outcome, run=run, origin=target.url, cells=target.columns)
                self._count(outcome, summary)
                if outcome.temporary:
                    again.append(target)
            if self.progress:
                self.progress(done - len(again), total)
        if self.progress and not again:
            self.progress(total, total)
        return again

    def _count(self, outcome: Outcome, summary: Summary) -> None:
        summary.pages += outcome.pages
        if company := outcome.company:
            summary.records += 1
            fields = (field for field in self.store.ontology().fields if field.extractor or field.classifier)
            summary.filled.update({field.name: int(bool(company.values_of(field.name))) for field in fields})

    def _pool(self) -> Pool:
        if self.scheduler:
            from minerador.pipeline.cluster import ClusterPool

            return ClusterPool(self._setup(), self.scheduler)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return ProcessPool(self._setup, self.workers or cores or 1)

    def _setup(self) -> Setup:
        return Setup(self.store.ontology(), self.options, self.store.models.absolute())

    def _key(self, targets: list[Target]) -> str:
        names = "\n".join(sorted(target.name for target in targets))
        described = f"{self.refresh} {self.reextract} {self.store.extensions_digest()} {names}"
        return hashlib.sha256(described.encode("utf-8", "replace")).hexdigest()
