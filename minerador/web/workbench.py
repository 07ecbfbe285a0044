"""What the requests to one workbench share."""

import threading
from collections import OrderedDict
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from minerador.errors import MineradorError
from minerador.export.sheet import Sheet
from minerador.knowledge_base import KnowledgeBase
from minerador.record.company import Company
from minerador.search.index import SearchIndex
from minerador.sources.options import CrawlOptions
from minerador.web.access import Access
from minerador.web.indexer import Indexer
from minerador.web.jobs import Jobs

MAX_QUESTIONS_AT_ONCE = 4


class Workbench:
    def __init__(self, base: KnowledgeBase, access: Access, crawl: CrawlOptions) -> None:
        self.base, self.access, self.crawl = base, access, crawl
        self.index = SearchIndex(base.store)
        self.indexer = Indexer(self.index)
        self.jobs = Jobs()
        self.question_places = threading.BoundedSemaphore(MAX_QUESTIONS_AT_ONCE)
        self.listings: OrderedDict[str, tuple[str, Sheet]] = OrderedDict()
        """The last tables of the Records page, each with its title, kept so that they can be downloaded."""

    def company(self, site: str) -> Company:
        try:
            return self.base.company(site)
        except MineradorError as error:
            raise HTTPException(404, str(error).replace(f"in {self.base.path}", "in this knowledge base")) from error

    def close(self) -> None:
        self.jobs.close()
        self.indexer.close()
        self.base.close()


async def _workbench(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    return workbench


Bench = Annotated[Workbench, Depends(_workbench)]
