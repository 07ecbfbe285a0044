"""Looks up the products and companies that have a buyer's words."""

import json
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from minerador.answers.indexing import CATALOGUE
from minerador.answers.matching import Matcher
from minerador.answers.signs import SAME, Match, Verdict
from minerador.answers.synonyms import Thesaurus, trades
from minerador.answers.wanted import Wanted
from minerador.fields.product.value import Product
from minerador.naming.tokens import Phrase
from minerador.store.store import Store

_AMOUNTS = frozenset({"price", "unit_price", "quantity", "net_price"})
_LAST_CHARACTER = "\U0010ffff"


class Offer(NamedTuple):
    """As much of a product as it takes to rank it. A company that only mentions the words has no key."""

    key: int | None
    """As in Prolog."""
    site: str
    price: float | None = None
    currency: str | None = None
    sold_out: bool = False
    before_tax: bool = False


class Listing(NamedTuple):
    product: Product
    page: str | None
    date: str | None


class Card(NamedTuple):
    """What it takes to get in touch with a company."""

    name: str | None = None
    branches: Sequence[tuple[str, str | None, str | None]] = ()
    """The text, city and phone of each address."""
    phone: str | None = None
    page: str | None = None
    date: str | None = None


class Catalogue:
    """The records as they stood when this was opened. It serves one thread, and is to be closed."""

    def __init__(self, store: Store) -> None:
        self._database = CATALOGUE.connect(store)
        self._listings: dict[int, Listing] = {}

    def close(self) -> None:
        self._database.close()

    def search(self, words: str) -> "Found":
        return Found(self, Wanted(words, self._thesaurus, self._compounds))

    def offers(self, wanted: Wanted | None = None) -> list[Offer]:
        """Those that have all the words."""
        if wanted is None:
            return list(map(Offer._make, self._database.execute("SELECT * FROM offers")))
        statement = "SELECT offers.* FROM product_words(?) JOIN offers ON key = product_words.rowid"
        expression = _expression(need.phrases for need in wanted.needs)
        return list(map(Offer._make, self._database.execute(statement, (expression,))))

    def offer(self, key: int | None) -> Offer | None:
        found = self._database.execute("SELECT * FROM offers WHERE key = ?", (key,)).fetchone()
        return Offer._make(found) if found else None

    def mentioning(self, wanted: Wanted) -> list[str]:
        """The sites whose names, description and industry have all the words."""
        statement = "SELECT site FROM company_words(?) JOIN companies ON id = company_words.rowid"
        needs = (need.phrases | trades(need.phrases) for need in wanted.needs)
        return [site for (site,) in self._database.execute(statement, (_expression(needs),))]

    def listing(self, key: int) -> Listing:
        if key not in self._listings:
            self._listings[key] = self._read(key)
        return self._listings[key]

    def _read(self, key: int) -> Listing:
        parts, *source = self._database.execute(
            "SELECT parts, page, date FROM products WHERE key = ?", (key,)
        ).fetchone()
        held = {name: Decimal(value) if name in _AMOUNTS else value for name, value in json.loads(parts).items()}
        return Listing(Product(**held), *source)  # type: ignore[arg-type]

    def card(self, site: str) -> Card:
        """An empty one for a company that only the user's own facts name."""
        found = self._database.execute("SELECT card FROM companies WHERE site = ?", (site,)).fetchone()
        return Card(*json.loads(found[0])) if found else Card()

    @cached_property
    def cut_sites(self) -> set[str]:
        """Those with more products than were read."""
        return {site for (site,) in self._database.execute("SELECT site FROM companies WHERE cut")}

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return Thesaurus(json.loads(self._database.execute("SELECT kinds FROM kinds").fetchone()[0]))

    def _compounds(self, end: str) -> Iterable[str]:
        statement = "SELECT word FROM reversed_words WHERE word > ? AND word < ?"
        return [word[::-1] for (word,) in self._database.execute(statement, (end[::-1], end[::-1] + _LAST_CHARACTER))]


class Found:
    """The offers that have some words. Each is judged only when asked, since a screen shows the best of thousands."""

    def __init__(self, catalogue: Catalogue, wanted: Wanted) -> None:
        self._catalogue, self._matcher = catalogue, Matcher(wanted)
        self._verdicts: dict[int, Verdict] = {}
        self.offers = catalogue.offers(wanted)

    def mentioning(self) -> list[str]:
        return self._catalogue.mentioning(self._matcher.wanted)

    def verdict(self, offer: Offer) -> Verdict:
        """Same, likely or related."""
        verdict = self._judged(offer)
        if verdict.match is Match.DOUBTFUL:
            return verdict._replace(match=Match.RELATED if self._has_surer else Match.LIKELY)
        return verdict

    def is_sold_in(self, currency: str | None, offers: Iterable[Offer]) -> bool:
        priced = (offer for offer in offers if offer.price is not None and offer.currency == currency)
        return any(self.verdict(offer).match is not Match.RELATED for offer in priced)

    @cached_property
    def _has_surer(self) -> bool:
        return any(self._judged(offer).match < Match.DOUBTFUL for offer in self.offers)

    def _judged(self, offer: Offer) -> Verdict:
        if offer.key is None:
            return SAME
        if offer.key not in self._verdicts:
            self._verdicts[offer.key] = self._matcher.judge(self._catalogue.listing(offer.key).product)
        return self._verdicts[offer.key]


def _expression(needs: Iterable[set[Phrase]]) -> str:
    """For FTS5. A token holds only letters, digits and points, so none is read as syntax."""
    choices = (" OR ".join(f'"{" ".join(phrase)}"' for phrase in phrases) for phrases in needs)
    return " AND ".join(f"({choice})" for choice in choices) or '""'
