"""The Python API: mine sites, open a knowledge base, read its companies and ask it questions."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

from minerador.arguments import Paths, StrPath, each
from minerador.knowledge.questions import Questions
from minerador.ontology import Ontology
from minerador.record.changes import Change
from minerador.record.company import Company
from minerador.store.outcome import SiteStatus
from minerador.store.store import Store

if TYPE_CHECKING:
    from minerador.pipeline.run import Progress, Summary


class KnowledgeBase(Questions):
    """A folder of mined companies. It can be shared between threads, and read while another process mines."""

    def __init__(self, path: StrPath = "minerador-kb", *, create: bool = False) -> None:
        self.path = Path(path)
        super().__init__(Store(self.path, create=create))

    def __repr__(self) -> str:
        return f"KnowledgeBase({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the child processes and let go of the files. A later call opens them again."""
        super().close()
        self.store.close()

    @property
    def ontology(self) -> Ontology:
        """The shipped fields, and those that this knowledge base was extended with."""
        return self.store.ontology()

    def companies(self) -> Iterator[Company]:
        """Every record, in order of site."""
        return self.store.companies()

    def company(self, site: str) -> Company:
        """One record, by its site, an alias or a URL."""
        return self.store.company(site)

    def statuses(self) -> Iterator[SiteStatus]:
        """What became of every site, with or without a record."""
        return self.store.statuses()

    def changes(self) -> Iterator[Change]:
        """What has changed since the last refresh or re-extraction began."""
        return self.store.changes()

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
        sources: Paths = (),
        *,
        sites_in: Paths = (),
        url_column: str | None = None,
        domains: Iterable[str] = (),
        ontology: Paths = (),
        product_list: Paths = (),
        refresh: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: "Progress | None" = None,
        warn: Callable[[str], None] = warnings.warn,
        **crawl_options: Any,
    ) -> "Summary":
        """Mine URLs, lists of them, WARC files and folders, as `minerador mine` does.

        The crawl options are `max_pages`, `delay`, `proxy`, `focus`, `render` and `seconds`.
        With `refresh` and no source, every site that was crawled before is crawled again.
        """
        from minerador.pipeline.planning import crawled_targets
        from minerador.pipeline.run import Run
        from minerador.sources.inputs import read_sources
        from minerador.sources.options import CrawlOptions

        run = Run(self.store, CrawlOptions(**crawl_options), workers, scheduler, refresh, progress=progress)
        given, parents = each(sources), list(map(Path, each(sites_in)))
        with self.store.writing():
            self.extend(ontology, product_list)
            if refresh and not given and not parents:
                return run.over(crawled_targets(self.store))
            return run.over(
                read_sources(given, sites_in=parents, url_column=url_column, domains=each(domains), warn=warn)
            )

    def reextract(
        self,
        *,
        ontology: Paths = (),
        product_list: Paths = (),
        workers: int | None = None,
        scheduler: str | None = None,
        progress: "Progress | None" = None,
    ) -> "Summary":
        """Mine the stored pages again, with no network."""
        from minerador.pipeline.planning import archived_targets
        from minerador.pipeline.run import Run
        from minerador.sources.options import CrawlOptions

        with self.store.writing():
            self.extend(ontology, product_list)
            run = Run(self.store, CrawlOptions(), workers, scheduler, reextract=True, progress=progress)
            return run.over(archived_targets(self.store))

    def import_xml(self, files: Paths) -> int:
        """Add the records of XML files, and return their number. A faulty file changes nothing."""
        from minerador.store.importing import import_xml

        with self.store.writing(), self.store.database.transaction():
            return sum(import_xml(self.store, Path(file)) for file in each(files))

    def correct(self, site: str, field: str, value: str, *, replacing: str | None = None) -> Company:
        """Set a single-valued field, or add to a list. The correction outlives every later mining."""
        from minerador.store.correcting import correct

        return correct(self.store, site, field, add=value, remove=replacing)

    def remove(self, site: str, field: str, value: str = "") -> Company:
        """Remove a value for good; with no `value`, all that the field now holds."""
        from minerador.store.correcting import correct

        return correct(self.store, site, field, remove=value)

    def undo_corrections(self, site: str, field: str) -> Company:
        """Put a field back as it was mined."""
        from minerador.store.correcting import undo_corrections

        return undo_corrections(self.store, site, field)

    def forget(self, site: str) -> list[str]:
        """Remove a company with its record, pages and corrections. Returns its sites, aliases included."""
        with self.store.writing():
            return self.store.forget(site)

    def export(self, out: StrPath | BinaryIO, format: str, *, products: bool = False, failed: bool = False) -> None:
        """Write everything to a path or a binary file, as `minerador export` does."""
        from minerador.export.formats import export, replacing

        if isinstance(out, str | PathLike):
            with replacing(Path(out)) as file:
                export(self.store, format, file, products=products, failed=failed)
        else:
            export(self.store, format, out, products=products, failed=failed)


def mine(sources: Paths = (), kb: StrPath = "minerador-kb", **options: Any) -> KnowledgeBase:
    """Mine the sources into a knowledge base, made if need be, and return it. See `KnowledgeBase.mine`."""
    knowledge_base = KnowledgeBase(kb, create=True)
    knowledge_base.mine(sources, **options)
    return knowledge_base
