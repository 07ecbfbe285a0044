"""What the requests to one workbench share."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request

from minerador.errors import MineradorError
from minerador.knowledge_base import KnowledgeBase
from minerador.record.company import Company
from minerador.search.index import SearchIndex
from minerador.sources.options import CrawlOptions
from minerador.web.access import Access
from minerador.web.indexer import Indexer
from minerador.web.jobs import Jobs
from minerador.web.saved_runs import SavedRuns

MAX_QUESTIONS_AT_ONCE = 4


class Workbench:
    def __init__(self, base: KnowledgeBase, access: Access, crawl: CrawlOptions) -> None:
        self.base, self.access, self.crawl = base, access, crawl
        self.index = SearchIndex(base.store)
        self.indexer = Indexer(self.index.refresh)
        self.page_indexer = Indexer(base.index_pages)
        """It starts only when the pages' text is first wanted, as it parses every stored page."""
        self.jobs = Jobs()
        self.runs = SavedRuns(base, crawl)
        self._question_places = threading.BoundedSemaphore(MAX_QUESTIONS_AT_ONCE)
        self.listings: OrderedDict[str, tuple[str, Any]] = OrderedDict()
        """The last tables of the Records page, each with its title, kept so that they can be downloaded."""

    def company(self, site: str) -> Company:
        try:
            return self.base.company(site)
        except MineradorError as error:
            raise HTTPException(404, self.explained(error)) from error

    def explained(self, error: MineradorError) -> str:
        """A visitor does not know the knowledge base by its folder."""
        return str(error).replace(f"in {self.base.path}", "in this knowledge base")

    @contextmanager
    def question_place(self) -> Iterator[None]:
        """Questions that waited their turn would use up the threads that serve every other request."""
        if not self._question_places.acquire(blocking=False):
            raise HTTPException(429, f"{MAX_QUESTIONS_AT_ONCE} questions are being answered already; try again shortly")
        try:
            yield
        finally:
            self._question_places.release()

    def close(self) -> None:
        self.jobs.close()
        self.indexer.close()
        self.page_indexer.close()
        self.base.close()


async def _workbench(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    return workbench


Bench = Annotated[Workbench, Depends(_workbench)]
