"""One run: hands the jobs out, stores each outcome as it comes, and accounts for every input."""

import hashlib
import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from minerador.pipeline.job import Job, Pool, Setup
from minerador.pipeline.planning import Planner, distinct
from minerador.pipeline.processes import ProcessPool
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target
from minerador.store.outcome import Outcome
from minerador.store.runs import begin_run, finish_run
from minerador.store.store import Store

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
            # What failed for a passing reason gets a second try, once everything else is done.
            again = self._pass(targets, planner, pool, summary, len(targets))
            self._pass(again, planner, pool, summary, len(targets))
        finish_run(self.store, number)
        summary.statuses.update(row["status"] for target in targets if (row := self.store.find_row(target.name)))
        return summary

    def _pass(self, targets: list[Target], planner: Planner, pool: Pool, summary: Summary, total: int) -> list[Target]:
        again = []
        for done, (target, outcome) in enumerate(_outcomes(targets, planner, pool), total - len(targets) + 1):
            if outcome is None:
                summary.skipped += 1
            else:
                self.store.save(outcome, run=planner.run, origin=target.url, cells=target.columns)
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
        setup = Setup(self.store.ontology(), self.options, (self.store.folder / "models").absolute())
        if self.scheduler:
            from minerador.pipeline.cluster import ClusterPool

            return ClusterPool(setup, self.scheduler)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return ProcessPool(setup, self.workers or cores or 1)

    def _key(self, targets: list[Target]) -> str:
        names = "\n".join(sorted(target.name for target in targets))
        described = f"{self.refresh} {self.reextract} {self.store.extensions_digest()} {names}"
        return hashlib.sha256(described.encode("utf-8", "replace")).hexdigest()


def _outcomes(targets: list[Target], planner: Planner, pool: Pool) -> Iterator[tuple[Target, Outcome | None]]:
    """Each target with its outcome, or None if it needed no work. One host is crawled for one site at a time."""
    ready = deque(targets)
    in_flight: dict[str, Job] = {}
    busy_hosts: dict[str, deque[Target]] = {}
    while ready or in_flight:
        while ready and (not in_flight or pool.has_room()):
            target = ready.popleft()
            if not target.is_saved and target.host in busy_hosts:
                busy_hosts[target.host].append(target)
            elif job := planner.job(target):
                in_flight[target.name] = job
                if job.crawls:
                    busy_hosts[target.host] = deque()
                pool.submit(job)
            else:
                yield target, None
        if in_flight:
            outcome = pool.next_outcome()
            job = in_flight.pop(outcome.site)
            if job.crawls:
                ready.extendleft(reversed(busy_hosts.pop(job.target.host)))
            yield job.target, outcome
