"""One run: hands the jobs out, stores each outcome as it comes, and accounts for every input."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from minerador.pipeline.dispatch import Dispatch
from minerador.pipeline.job import Pool, Setup
from minerador.pipeline.planning import Planner, by_options, distinct, is_waiting, sampled
from minerador.pipeline.processes import ProcessPool
from minerador.pipeline.summary import KEPT_OUT, Summary, Timings, project
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target
from minerador.store.outcome import Outcome
from minerador.store.runs import begin_run, finish_run
from minerador.store.store import Store
from minerador.store.unusable_rows import placed

__all__ = ["Progress", "Run", "Summary"]

Progress = Callable[[int, int], None]
"""Called with the number of sites done and the number in all."""

_PREPARE_EVERY = 5000


@dataclass
class Run:
    """Good for one call of `over`."""

    store: Store
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those of CrawlOptions that the user gave. For the others each site has its own, from the last time."""
    workers: int | None = None
    scheduler: str | None = None
    refresh: bool = False
    reextract: bool = False
    retry: bool = False
    keeps_changes: bool = False
    """Whether the list of changes goes on, which a refresh or a re-extraction otherwise starts anew."""
    sample: int | None = None
    progress: Progress | None = None
    prepare: Callable[[], None] = lambda: None
    """Updates the caches, which is done now and then while the workers go on."""

    _summary: Summary = field(default_factory=Summary, init=False)
    _timings: Timings = field(default_factory=Timings, init=False)
    _failed: set[str] = field(default_factory=set, init=False)
    _done: int = field(default=0, init=False)
    _total: int = field(default=0, init=False)

    def over(self, inputs: Iterable[Target]) -> Summary:
        """Call it under the writer's lock."""
        given, summary = CrawlOptions(**self.options), self._summary
        if self.sample:
            sites = [target for target in distinct(inputs)[0] if not (target.refusal or self._is_blocked(target))]
            targets = sampled(sites, self.sample)
        else:
            targets, summary.repeats = distinct(placed(self.store, inputs))
        fresh_changes = (self.refresh or self.reextract) and not self.keeps_changes
        number = begin_run(self.store, self._key(targets), fresh_changes=fresh_changes)
        planner = Planner(self.store, number, given, self.refresh, self.reextract, self.retry)
        allowed = [target for target in targets if not self._is_blocked(target)]
        self._total = len(allowed)
        for own, group in by_options(self.store, allowed, self.options) if not self.reextract else [({}, allowed)]:
            self._mine(group, planner, own)
        self._report()
        finish_run(self.store, number)
        self._account_for(targets)
        if self.sample and targets:
            seconds = self._timings.seconds_for(len(sites), self._pool_size())
            summary.projection = project(self.store, [each.name for each in targets], len(sites), seconds, given.only)
        return summary

    def _is_blocked(self, target: Target) -> bool:
        return self.store.is_blocked(target.name)

    def _blocked_landings(self, outcome: Outcome) -> list[str]:
        return list(filter(self.store.is_blocked, outcome.company.aliases if outcome.company else ()))

    def _mine(self, targets: list[Target], planner: Planner, own: dict[str, Any]) -> None:
        with closing(self._pool(CrawlOptions(**{**self.options, **own}))) as pool:
            dispatch = Dispatch(planner.job, pool)
            again = self._store(dispatch.outcomes(targets, pause=False), planner.run, own)
            # What failed for a passing reason gets a second try, once everything else is done.
            due = [target for target in again if not is_waiting(self.store.find_row(target.name))]
            self._done += len(again) - len(due)
            self._done += len(self._store(dispatch.outcomes(due, pause=True), planner.run, own))

    def _store(self, outcomes: Iterable[tuple[Target, Outcome | None]], run: int, own: dict[str, Any]) -> list[Target]:
        """Returns those that failed for a passing reason."""
        again = []
        for target, outcome in outcomes:
            if outcome is None:
                self._summary.skipped += 1
            elif blocked := self._blocked_landings(outcome):
                self.store.block([*blocked, target.name])
            else:
                self.store.save(outcome, run=run, origin=target.url, cells=target.columns, options=own)
                self._count(outcome)
            if outcome and outcome.temporary:
                again.append(target)
            else:
                self._done += 1
            self._report()
        return again

    def _count(self, outcome: Outcome) -> None:
        self._summary.add(outcome, self.store.ontology())
        if outcome.company is None:
            self._failed.add(outcome.site)
        if self.sample:
            self._timings.add(outcome)
        if outcome.company and self._summary.records % _PREPARE_EVERY == 0:
            self.prepare()

    def _report(self) -> None:
        if self.progress:
            self.progress(self._done, self._total)

    def _account_for(self, targets: list[Target]) -> None:
        for target in targets:
            if self._is_blocked(target):
                self._summary.statuses[KEPT_OUT] += 1
            elif row := self.store.find_row(target.name):
                # A re-extraction answers for its own failures, not for those of the last fetch.
                is_ours = not self.reextract or target.name in self._failed
                self._summary.statuses[(is_ours and row["last_try"]) or row["status"]] += 1
                self._summary.kept += is_ours and bool(row["last_try"])
                self._summary.waiting += is_ours and is_waiting(row)

    def _pool(self, options: CrawlOptions) -> Pool:
        def setup() -> Setup:
            return Setup(self.store.ontology(), options, self.store.models.absolute(), self.store.keeps_personal())

        if self.scheduler:
            from minerador.pipeline.cluster import ClusterPool

            return ClusterPool(setup(), self.scheduler)
        return ProcessPool(setup, self._pool_size())

    def _pool_size(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or cores or 1

    def _key(self, targets: list[Target]) -> str:
        names = "\n".join(sorted(target.name for target in targets))
        mode = " ".join([str(self.refresh), str(self.reextract), *self.options.get("only", ())])
        described = f"{mode} {self.store.extensions_digest()} {names}"
        return hashlib.sha256(described.encode("utf-8", "replace")).hexdigest()
