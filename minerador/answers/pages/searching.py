"""Finds and ranks the pages that have a search's words."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from minerador.answers.pages.index import COMPANY_SHIFT, LANGUAGE_BITS, text_at
from minerador.answers.pages.snippets import snippet_of
from minerador.answers.pages.wanted import Wanted

_IN_LANGUAGE = f"FROM stems(:words) WHERE :languages >> (rowid & {2**LANGUAGE_BITS - 1}) & 1"
_OF_COMPANIES = f"AND rowid >> {COMPANY_SHIFT} IN (SELECT value FROM json_each(:ids))"
_PAGES_A_COMPANY = 30
_BM25 = "bm25(stems, 6, 1, 0)"


@dataclass(frozen=True)
class PageSearch:
    database: sqlite3.Connection
    wanted: Wanted

    def companies(self) -> set[int]:
        """The ids of those with such a page."""
        found = self._select(f"SELECT json_group_array(rowid >> {COMPANY_SHIFT}) {_IN_LANGUAGE}")
        return {company_id for (ids,) in found for company_id in json.loads(ids)}

    def ranked(self, ids: Collection[int] | None = None, most: int | None = None) -> list[int]:
        """The keys of the pages of these companies, or of all: by BM25, in which headings count most."""
        among = "" if ids is None else _OF_COMPANIES
        statement = f"SELECT {_BM25}, rowid {_IN_LANGUAGE} {among} ORDER BY 1, 2 LIMIT :most"
        found = self._select(statement, ids=json.dumps(list(ids or ())), most=-1 if most is None else most)
        return [key for _, key in sorted(found)[:most]]

    def best_of_each(self, ids: Collection[int] | None = None, most: int | None = None) -> list[int]:
        """Each company's best page. The best few thousand pages are nearly always of enough companies."""
        for depth in (most and most * _PAGES_A_COMPANY, None):
            best: dict[int, int] = {}
            for key in (keys := self.ranked(ids, depth)):
                best.setdefault(key >> COMPANY_SHIFT, key)
            if not (depth and most) or len(keys) < depth or len(best) >= most:
                break
        return list(best.values())[:most]

    def passage(self, key: int, *, contacts: bool) -> dict[str, Any]:
        text = text_at(self.database, key)
        snippet = snippet_of(text, self.wanted, contacts=contacts)
        number = text.url.partition("#page=")[2]
        pdf_page = int(number) if number.isdecimal() else None
        return {"page": text.url, "pdf_page": pdf_page, "snippet": snippet.text, "words": snippet.words}

    def _select(self, statement: str, **values: object) -> Iterator[Any]:
        for words, languages in self.wanted.expressions().items():
            yield from self.database.execute(statement, {"words": words, "languages": languages, **values})
