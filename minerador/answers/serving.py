"""The matcher as the rules in kb/matching.pl see it."""

from collections.abc import Iterator
from contextlib import closing

from minerador.answers.catalogue import Catalogue
from minerador.answers.indexing import about
from minerador.answers.matching import searched_text, title
from minerador.knowledge.keys import KindNames
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.knowledge.terms import fact
from minerador.naming.lexicon import NOUNS
from minerador.naming.name import read_name
from minerador.record.company import Company
from minerador.store.store import Store


def products(store: Store, words: object) -> list[tuple[str, int | None, str]]:
    with closing(Catalogue(store)) as catalogue:
        found = catalogue.search(str(words))
        return [(offer.site, offer.key, found.verdict(offer).match.name.lower()) for offer in found.offers]


def companies(store: Store, words: object) -> list[tuple[str]]:
    with closing(Catalogue(store)) as catalogue:
        return [(site,) for site in catalogue.search(str(words)).mentioning()]


def stand_alone_facts(store: Store, kinds: KindNames, company_id: int, company: Company) -> Iterator[str]:
    """What an exported file, which has no Python to ask, matches words against."""
    yield fact("kb_company_text", company.site, kinds.searchable(about(company, store)))
    for key, product in enumerate(company.products, company_id * KEYS_PER_COMPANY):
        name = read_name(product.group or title(product))
        lesser = (term.text for term in name.terms if term.under or (term.role in NOUNS and term is not name.head))
        texts = searched_text(product), name.head and name.head.text, " ".join(lesser)
        yield fact("kb_product_text", company.site, key, *map(kinds.searchable, texts))
