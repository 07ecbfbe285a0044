"""The part of the Python API that fills a knowledge base."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minerador.arguments import Paths, each
from minerador.errors import MineradorError
from minerador.pipeline.upkeep import Upkeep
from minerador.record.corrections import UNCORRECTABLE
from minerador.sources.target import Target

if TYPE_CHECKING:
    from minerador.pipeline.run import Progress, Run, Summary

_WORTH_PREPARING = 1000
"""After so many new records, the first question would otherwise wait long for the caches."""


class Filling(Upkeep):
    def extend(self, ontology: Paths = (), product_list: Paths = ()) -> None:
        """Remember ontology files and product lists. They apply to what is mined or re-extracted from now on."""
        turtles, tables = each(ontology), each(product_list)
        if turtles or tables:
            from minerador.record.extension_files import read_extensions

            with self.store.database.transaction():
                for extension in read_extensions(map(Path, turtles), map(Path, tables)):
                    self.store.add_extension(*extension)

    def extensions(self) -> list[str]:
        """The names of the remembered ontology files, product lists and installed categories."""
        return [extension.name for extension in self.store.extensions()]

    def remove_extension(self, name: str) -> None:
        """Take an extension's fields out of the records, the exports and later mining."""
        with self.store.writing():
            self.store.remove_extension(name)

    def mine(
        self,
        sources: "Paths | Iterable[Target]" = (),
        *,
        sites_in: Paths = (),
        url_column: str | None = None,
        domains: Iterable[str] = (),
        ontology: Paths = (),
        product_list: Paths = (),
        refresh: bool = False,
        retry: bool = False,
        sample: int | None = None,
        only: str | Iterable[str] = (),
        personal: bool | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: "Progress | None" = None,
        warn: Callable[[str], None] = warnings.warn,
        **crawl_options: Any,
    ) -> "Summary":
        """Mine URLs, lists of them, WARC files and folders, as `minerador mine` does.

        The crawl options are `max_pages`, `delay`, `focus`, `render` and `seconds`, which each site keeps, and `proxy`.
        With no source, `refresh` takes every site that was crawled before, and `retry` every one that failed.
        """
        from minerador.pipeline.planning import crawled_targets, failed_targets
        from minerador.pipeline.run import Run
        from minerador.sources.inputs import read_sources

        if sample is not None and sample < 1:
            raise MineradorError("a sample needs at least one site")
        given = [sources] if isinstance(sources, str | PathLike) else list(sources)
        paths, parents = [fspath(one) for one in given if not isinstance(one, Target)], list(map(Path, each(sites_in)))
        with self.store.writing():
            targets: Iterable[Target] = [one for one in given if isinstance(one, Target)]
            if given or parents:
                read = read_sources(paths, sites_in=parents, url_column=url_column, domains=each(domains), warn=warn)
                targets = chain(targets, read)
            elif refresh or retry:
                targets = failed_targets(self.store, warn) if retry else crawled_targets(self.store)
            self._set_up(ontology, product_list, personal)
            options = crawl_options | {"only": self._mined_fields(only)}
            run = Run(self.store, options, workers, scheduler, refresh, retry=retry, sample=sample, progress=progress)
            return self._carry_out(run, targets)

    def reextract(
        self,
        *,
        ontology: Paths = (),
        product_list: Paths = (),
        personal: bool | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: "Progress | None" = None,
    ) -> "Summary":
        """Mine the stored pages again, for every field, with no network."""
        from minerador.pipeline.planning import archived_targets
        from minerador.pipeline.run import Run

        with self.store.writing():
            self._set_up(ontology, product_list, personal)
            run = Run(self.store, {}, workers, scheduler, reextract=True, progress=progress)
            return self._carry_out(run, archived_targets(self.store))

    def import_xml(self, files: Paths, *, warn: Callable[[str], None] = warnings.warn) -> int:
        """Add the records of XML files, and return their number. A faulty file changes nothing."""
        from minerador.store.importing import import_xml

        with self.store.writing(), self.store.database.transaction():
            count = sum(import_xml(self.store, Path(file), warn) for file in each(files))
        self._prepare_after(count)
        return count

    def _set_up(self, ontology: Paths, product_list: Paths, personal: bool | None) -> None:
        self.extend(ontology, product_list)
        if personal is not None and personal != self.store.keeps_personal():
            self.store.set_personal(personal)
            self._clear_caches()

    def _mined_fields(self, names: str | Iterable[str]) -> tuple[str, ...]:
        words = [word.strip() for name in each(names) for word in name.split(",") if word.strip()]
        fields = [self.store.ontology().field(word.lower() if word.istitle() else word) for word in words]
        if unmined := [field.name for field in fields if field.name in UNCORRECTABLE]:
            raise MineradorError(f"{unmined[0]} is not a field that is mined")
        return tuple(dict.fromkeys(field.name for field in fields))

    def _carry_out(self, run: "Run", targets: Iterable[Target]) -> "Summary":
        run.prepare = self._try_to_prepare
        summary = run.over(targets)
        self._prepare_after(summary.records)
        return summary

    def _prepare_after(self, records: int) -> None:
        if records >= _WORTH_PREPARING:
            self._try_to_prepare()

    def _try_to_prepare(self) -> None:
        """The records are safe whatever becomes of the caches, and a question will say what is wrong with those."""
        with suppress(MineradorError, OSError):
            self.prepare()
