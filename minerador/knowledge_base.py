"""The Python API: mine sites, open a knowledge base, read its companies and ask it questions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from minerador.answers.shortlisting import Shortlisting
from minerador.arguments import Paths, StrPath
from minerador.enriching.job import Enriched, Enriching
from minerador.export.exports import Exports
from minerador.ontology import Ontology
from minerador.pipeline.filling import Filling
from minerador.record.changes import Change
from minerador.record.company import Company
from minerador.record.history import OfferState
from minerador.store.database import FILE_NAME
from minerador.store.mending import Mending
from minerador.store.outcome import SiteStatus
from minerador.store.store import Store
from minerador.store.upkeep import discard_if_empty


class KnowledgeBase(Filling, Mending, Exports, Enriching, Shortlisting):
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

    def history(self, site: str | None = None) -> Iterator[OfferState]:
        """Each price or stock state that a product has had, by site and product, the oldest first."""
        return self.store.history(site)


@contextmanager
def creating(path: StrPath) -> Iterator[KnowledgeBase]:
    """A knowledge base, made if need be, and then removed again if the job fails before it has stored a site."""
    is_new = not Path(path, FILE_NAME).exists()
    made = [folder for folder in (Path(path), *Path(path).parents) if not folder.exists()]
    with KnowledgeBase(path, create=True) as base:
        try:
            yield base
        except BaseException:
            if is_new:
                discard_if_empty(base.store, made)
            raise


def mine(sources: Paths = (), kb: StrPath = "minerador-kb", **options: Any) -> KnowledgeBase:
    """Mine the sources into a knowledge base, made if need be, and return it. See `KnowledgeBase.mine`."""
    with creating(kb) as knowledge_base:
        knowledge_base.mine(sources, **options)
    return knowledge_base


def enrich(sheet: StrPath, out: StrPath, kb: StrPath = "minerador-kb", **options: Any) -> Enriched:
    """Fill in a sheet, through a knowledge base that is made if need be. See `KnowledgeBase.enrich`."""
    with creating(kb) as knowledge_base:
        return knowledge_base.enrich(sheet, out, **options)
