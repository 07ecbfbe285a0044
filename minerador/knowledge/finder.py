"""The common questions without Prolog: builds the goal, ranks its answers, and adds what a buyer needs to act."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from minerador.errors import MineradorError
from minerador.knowledge.answers import Answers
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.knowledge.terms import Variable, call, term
from minerador.money.currencies import currency_named, currency_of
from minerador.places.gazetteer import candidates
from minerador.record.company import Company, Evidence, Product
from minerador.store.store import Store
from minerador.text import fold

COLUMNS = tuple("site company product price currency freight delivered km city phone page date note".split())

Amount = float | Decimal
Answer = dict[str, Any]

_SITE, _PRODUCT = Variable("Site"), Variable("Product")
_COSTS = tuple(map(Variable, ("Price", "Currency", "Freight", "Delivered")))
_UNAVAILABLE = ("OutOfStock", "SoldOut", "Discontinued")
_SEVERAL_DESTINATIONS = "your freight has several destinations; choose one with --to"


@dataclass(frozen=True)
class Search:
    words: str = ""
    industry: str | None = None
    activity: str | None = None
    near: str | None = None
    within: float | None = None
    max_price: Amount | None = None
    max_delivered: Amount | None = None
    to: str | None = None
    currency: str | None = None

    def __post_init__(self) -> None:
        if self.within is not None and not self.near:
            raise MineradorError("a distance needs a place to measure from: give --near with --within")
        if self.currency and currency_named(self.currency) != self.currency.upper():
            raise MineradorError(f"{self.currency!r} is no currency; give a code such as USD")

    @property
    def has_ceiling(self) -> bool:
        return self.max_price is not None or self.max_delivered is not None


class Finder:
    def __init__(self, store: Store, search: Search, query: Callable[[str], Answers]) -> None:
        self._store, self._search, self._query = store, search, query
        self._warnings: list[str] = []

    def find(self, limit: int | None) -> Answers:
        if self._search.near:  # A wrong place is an error even when nothing else matches.
            self._query(call("coordinates", self._search.near, Variable("_"), Variable("_")))
        conditions = self._conditions()
        currency = self._currency(conditions)
        destination = self._destination()
        conditions.append(call("quote", _SITE, _PRODUCT, destination, currency, *_COSTS))
        for name, ceiling in (("Price", self._search.max_price), ("Delivered", self._search.max_delivered)):
            if ceiling is not None:
                conditions += f"Currency == {term(currency)}", f"number({name})", f"{name} =< {term(ceiling)}"
        goal = ", ".join(conditions)
        answers = self._query(goal)
        ranked = sorted(answers, key=lambda answer: _rank(answer, currency))
        cut = answers.cut or ("rows" if limit is not None and len(ranked) > limit else None)
        if _SEVERAL_DESTINATIONS not in self._warnings:
            self._explain_missing_freight(ranked[:limit], destination)
        return Answers(self._rows(ranked[:limit]), COLUMNS, cut, answers.warnings + self._warnings, goal)

    def _conditions(self) -> list[str]:
        search = self._search
        conditions = [
            call(predicate, _SITE, self._concept(predicate, text))
            for predicate, text in (("industry", search.industry), ("activity", search.activity))
            if text
        ]
        if search.words.strip():
            conditions.append(call("matches", _SITE, search.words, _PRODUCT))
        if search.near:
            conditions.append(call("nearest_branch", _SITE, search.near, Variable("Address"), Variable("Km")))
        if search.within is not None:
            conditions.append(f"Km =< {term(search.within)}")
        if search.words.strip():
            return conditions
        if search.has_ceiling:
            return [*conditions, call("product", _SITE, _PRODUCT)]
        return [*(conditions or [call("company", _SITE)]), "Product = null"]

    def _concept(self, category: str, text: str) -> str:
        field = self._store.ontology().field(category)
        named = field.concept(text)
        meant = [named] if named else [each for each in field.concepts if fold(text) in map(fold, each.synonyms)]
        if not named and (label := self._store.own_label(field, text)):
            return label
        if len(meant) != 1:
            choices = ", ".join(concept.name for concept in meant or field.concepts)
            raise MineradorError(f"{text!r} is not one {category}; choose from {choices}")
        return meant[0].name

    def _currency(self, conditions: list[str]) -> str | None:
        """The one that prices are compared in: the one asked for, else that of the place, else the commonest."""
        search = self._search
        if not (search.words.strip() or search.has_ceiling):
            return None
        priced = ", ".join([*conditions, "product_price(Site, Product, _)"])
        (row,) = self._query(
            f"findall(_Code, ({priced}, (product_currency(Site, Product, _Code) -> true ; _Code = null)), Codes)"
        ) or [{"Codes": []}]
        counts = Counter(row["Codes"])
        local = [currency_of(place.country) for place in candidates(search.to or search.near or "")[:1]]
        commonest = sorted(counts, key=lambda code: (code not in local, code is None, -counts[code], code))
        chosen: str | None = search.currency.upper() if search.currency else next(iter(commonest), None)
        for code in commonest:
            if code != chosen and not self._query(call("converted", 1, code, chosen, Variable("_"))):
                fate = "left out" if search.has_ceiling else "ranked apart"
                cure = f"; give exchange_rate({term(code)}, {term(chosen)}, Rate) or --currency" if code else ""
                self._warnings.append(
                    f"prices are compared in {chosen}; {counts[code]:,} in {code or 'no known currency'} {fate}{cure}"
                )
        return chosen

    def _destination(self) -> str | None:
        """Where the goods go. A freight table that knows only one place needs no telling."""
        if given := self._search.to or self._search.near:
            return given
        served = self._query("distinct(Place, kb_given_freight(_, Place, _))")
        places = {fold(str(row["Place"])): str(row["Place"]) for row in served if row["Place"] is not None}
        if len(places) > 1:
            self._warnings.append(_SEVERAL_DESTINATIONS)
        return next(iter(places.values())) if len(places) == 1 else None

    def _explain_missing_freight(self, answers: list[Answer], destination: str | None) -> None:
        """A misspelt destination or a missing rate would otherwise pass for a supplier with no freight."""
        sites = sorted({each["Site"] for each in answers if each["Freight"] is None and each["Price"] is not None})
        goal = f"lists:member(Site, {term(sites)}), once(kb_given_freight(Site, Place, Currency))"
        if sites and (unused := self._query(goal)):
            example = " in ".join(
                str(part) for part in (unused[0]["Place"] or "anywhere", unused[0]["Currency"]) if part
            )
            elsewhere = f"not to {destination} or " if destination else ""
            self._warnings.append(
                f"{len(unused):,} of these suppliers have freight, but {elsewhere}not in the price's currency: "
                f"{unused[0]['Site']} has it to {example}"
            )

    def _rows(self, answers: list[Answer]) -> list[dict[str, Any]]:
        """In the order of the answers, though each company's record is read once."""
        positions = defaultdict(list)
        for position, answer in enumerate(answers):
            positions[str(answer["Site"])].append(position)
        rows: dict[int, dict[str, Any]] = {}
        for site, own in positions.items():
            company = self._company(site)
            sources = {(each.field, each.value): each for each in company.evidence if each.page}
            rows.update((position, _row(answers[position], company, sources)) for position in own)
        return [rows[position] for position in range(len(answers))]

    def _company(self, site: str) -> Company:
        try:
            return self._store.company(site)
        except MineradorError:  # It is one of the user's own facts, or was forgotten a moment ago.
            return Company(site)


def _row(answer: Answer, company: Company, sources: dict[tuple[str | None, str | None], Evidence]) -> dict[str, Any]:
    product = _at(company.products, answer["Product"])
    address = _at(company.addresses, answer.get("Address", 0))
    if product:
        source = sources.get(("products", str(product)), Evidence())
    else:
        source = min(sources.values(), key=lambda each: each.field != "phones", default=Evidence())
    cells = (
        company.site,
        company.name,
        product and (product.name or " ".join(filter(None, (product.kind, product.specialization)))),
        _money(answer["Price"]),
        answer["Currency"],
        _money(answer["Freight"]),
        _money(answer["Delivered"]),
        answer.get("Km"),
        address and address.city,
        next(iter(company.phones + company.whatsapp), None),
        source.page or (product and product.url),
        source.fetched_at and source.fetched_at[:10],
        product and _note(product, answer["Currency"]),
    )
    return dict(zip(COLUMNS, cells, strict=True))


def _rank(answer: Answer, currency: str | None) -> tuple[Any, ...]:
    """Within a currency: by delivered price; then, with freight unknown, by price; then by distance."""
    apart = answer["Price"] is None, answer["Price"] is not None and answer["Currency"] != currency
    costs = (math.inf if answer.get(name) is None else answer[name] for name in ("Delivered", "Price", "Km"))
    return *apart, str(apart[1] and answer["Currency"]), *costs, str(answer["Site"])


def _at(values: tuple[Any, ...], key: object) -> Any:
    position = key % KEYS_PER_COMPANY if isinstance(key, int) else len(values)
    return values[position] if position < len(values) else None


def _money(amount: float | None) -> Decimal | None:
    if amount is None:
        return None
    exact = Decimal(str(amount))
    cents = Decimal(f"{exact:.2f}")
    return cents if cents == exact else exact


def _note(product: Product, currency: str | None) -> str | None:
    notes = (
        product.from_price and "lowest of several prices",
        product.availability in _UNAVAILABLE and "not in stock",
        product.price is not None
        and product.currency != currency
        and f"listed at {product.price:f} {product.currency}",
    )
    return "; ".join(note for note in notes if note) or None
