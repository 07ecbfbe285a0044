"""Keeps the catalogue's SQLite file in step with the records, so that a question parses no record."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from minerador.answers.following import Follower
from minerador.answers.matching import searched_text
from minerador.fields.address.value import Address
from minerador.fields.product.value import SOLD_OUT, Product
from minerador.knowledge.caches import fingerprint
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.naming.lexicon import SHORTEST_PART
from minerador.naming.tokens import tokens
from minerador.record.company import Company, Evidence
from minerador.store.store import Store

FORMAT_VERSION = 2
"""Raise it whenever a record would give other rows."""
PRODUCT_PARTS = (
    "name kind specialization features price currency sku gtin mpn brand availability url from_price unit_price unit "
    "group quantity quantity_unit tax net_price category"
).split()

_WORDS = """USING fts5(words, columnsize = 0, tokenize = "ascii tokenchars '.'")"""
_SCHEMA = (
    "TABLE kinds (kinds)",
    "TABLE companies (id INTEGER PRIMARY KEY, site, cut, card)",
    "TABLE offers (key INTEGER PRIMARY KEY, site, price, currency, sold_out, before_tax)",
    "TABLE products (key INTEGER PRIMARY KEY, parts, page, date)",
    "TABLE reversed_words (word PRIMARY KEY) WITHOUT ROWID",
    f"VIRTUAL TABLE product_words {_WORDS}",
    f"VIRTUAL TABLE company_words {_WORDS}",
    "INDEX sites ON companies (site)",
    "INDEX cut_sites ON companies (site) WHERE cut",
)
_DATE = len("2026-12-01")


def about(company: Company, store: Store) -> str:
    """All that a company itself is found by."""
    industry = store.ontology().field("industry").concept(company.industry or "")
    names = company.name, company.legal_name, company.site.rpartition(".")[0], company.description
    return " ".join(filter(None, (*names, f"{industry.english} {industry.portuguese}" if industry else None)))


def branch_phone(company: Company, address: Address) -> str | None:
    """A branch with no number of its own is never given another's."""
    taken = {each.phone for each in company.addresses}
    return address.phone or next((each for each in company.phones + company.whatsapp if each not in taken), None)


def _create(database: sqlite3.Connection, store: Store) -> None:
    from minerador.fields.product.kinds import product_kinds

    for statement in _SCHEMA:
        database.execute(f"CREATE {statement}")
    kinds = [(kind.name, *kind.synonyms) for kind in product_kinds(store.ontology())]
    database.execute("INSERT INTO kinds VALUES (?)", (json.dumps(kinds),))


def _write(database: sqlite3.Connection, store: Store, ids: Iterator[int]) -> None:
    def emptied() -> Iterator[int]:
        for company_id in ids:
            _remove(database, company_id)
            yield company_id

    words: set[str] = set()
    for company_id, company in store.records(emptied()):
        for table, row in _rows(company_id, company, store):
            columns = "(rowid, words)" if table.endswith("_words") else ""
            database.execute(f"INSERT INTO {table} {columns} VALUES ({','.join('?' * len(row))})", row)
            words.update(row[1].split() if columns else ())
    long_words = ((word[::-1],) for word in words if len(word) >= 2 * SHORTEST_PART and word.isalpha())
    database.executemany("INSERT OR IGNORE INTO reversed_words VALUES (?)", long_words)


def _remove(database: sqlite3.Connection, company_id: int) -> None:
    if database.execute("DELETE FROM companies WHERE id = ?", (company_id,)).rowcount:
        database.execute("DELETE FROM company_words WHERE rowid = ?", (company_id,))
        keys = company_id * KEYS_PER_COMPANY, (company_id + 1) * KEYS_PER_COMPANY
        for table in ("offers", "products", "product_words"):
            database.execute(f"DELETE FROM {table} WHERE rowid >= ? AND rowid < ?", keys)


def _rows(company_id: int, company: Company, store: Store) -> Iterator[tuple[str, tuple[Any, ...]]]:
    sources = {(each.field, each.value): each for each in company.evidence if each.page}
    yield "companies", (company_id, company.site, company.catalogue_cut, _card(company, list(sources.values())))
    yield "company_words", (company_id, " ".join(tokens(about(company, store))))
    for key, product in enumerate(company.products, company_id * KEYS_PER_COMPANY):
        source = sources.get(("products", str(product)), Evidence())
        price = None if product.price is None else float(product.price)
        sold_out, before_tax = product.availability in SOLD_OUT, product.tax == "excluded"
        yield "offers", (key, company.site, price, product.currency, sold_out, before_tax)
        yield "products", (key, _parts(product), source.page or product.url, _date(source))
        yield "product_words", (key, " ".join(tokens(searched_text(product))))


def _parts(product: Product) -> str:
    held = {name: value for name in PRODUCT_PARTS if (value := getattr(product, name)) not in (None, "")}
    return json.dumps(held, default=str, ensure_ascii=False, separators=(",", ":"))


def _card(company: Company, sources: list[Evidence]) -> str:
    """What `catalogue.Card` holds."""
    numbers = company.phones + company.whatsapp
    branches = [(str(address), address.city, branch_phone(company, address)) for address in company.addresses]
    source = min(sources, key=lambda each: each.field != "phones", default=Evidence())
    return json.dumps((company.name, branches, next(iter(numbers), None), source.page, _date(source)))


def _date(source: Evidence) -> str | None:
    return source.fetched_at and source.fetched_at[:_DATE]


CATALOGUE = Follower(
    "catalogue", "the catalogue", _create, lambda store: f"{FORMAT_VERSION} {fingerprint(store)}", _write
)
