"""What offers cost. The rules in kb/ say which delivery terms and rates hold for each company; this adds them up."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from minerador.answers.catalogue import Offer
from minerador.answers.filters import Ask
from minerador.errors import MineradorError
from minerador.knowledge.terms import Variable, call, term
from minerador.money.currencies import currency_named, currency_of, minor_units
from minerador.text import fold

Amount = float | Decimal
Things = Callable[[str | None], bool]
"""Whether any offer in a currency is the thing asked for."""

_SERVED = (
    "findall(_Place, kb_given_freight(_, _Place, _), _Places), sort(_Places, Places), "
    "findall(_Site, kb_given_freight(_Site, _, _), _Sites), sort(_Sites, Sites)"
)
_SEVERAL_DESTINATIONS = "your freight has several destinations; choose one with --to"
_DELIVERY = "lists:member(Site, _Sites), kb_delivery(Site, _To, Fee, FreeOver, Currency, Source)"
_TAX = "lists:member(Site, _Sites), kb_tax_rate(Site, _Given, Percent)"


@dataclass(frozen=True)
class Basis:
    """What prices are brought to."""

    to: str | None = None
    currency: str | None = None
    tax_rate: Amount | None = None

    def __post_init__(self) -> None:
        if self.currency and currency_named(self.currency) != self.currency.upper():
            raise MineradorError(f"{self.currency!r} is no currency; give a code such as USD")
        if self.tax_rate is not None and not 0 <= self.tax_rate <= 100:
            raise MineradorError(f"a tax rate is a percentage, such as 20, and not {self.tax_rate}")


class Terms(NamedTuple):
    """What a company charges for one order. What is not known is None."""

    fee: float | None
    free_over: float | None
    currency: str | None
    source: str
    """`yours` or `shop`."""


class Cost(NamedTuple):
    price: float | None = None
    currency: str | None = None
    freight: float | None = None
    delivered: float | None = None
    source: str | None = None


class Costs:
    """Gives what quote/8 gives, without a trip to Prolog for each offer. A test holds the two together."""

    def __init__(self, ask: Ask, basis: Basis, offers: Sequence[Offer], things: Things, *, ceiling: bool) -> None:
        self._ask, self._basis = ask, basis
        self._rates: dict[tuple[str | None, str | None], float | None] = {}
        self._terms: dict[str, list[Terms]] = {}
        self._usable: dict[tuple[str, str | None, str | None], Terms | None] = {}
        self.warnings: list[str] = []
        self.currencies = Counter(offer.currency for offer in offers if offer.price is not None)
        self.currency = self._chosen_currency(things, "left out" if ceiling else "ranked apart")
        self.destination = basis.to or self._only_destination({offer.site for offer in offers})
        self.warnings += [row["Message"] for row in ask("kb_unplaced(_To, Message)", _To=self.destination)]
        taxed = sorted({offer.site for offer in offers if offer.before_tax})
        rows = ask(_TAX, _Sites=taxed, _Given=basis.tax_rate) if taxed else []
        self.tax_rates: dict[str, float] = {row["Site"]: row["Percent"] for row in rows}

    def look_up(self, sites: Iterable[str]) -> None:
        """Learn the delivery terms of these companies."""
        new: dict[str, list[Terms]] = {site: [] for site in sites if site not in self._terms}
        for row in self._ask(_DELIVERY, _Sites=list(new), _To=self.destination) if new else ():
            new[row["Site"]].append(Terms(row["Fee"], row["FreeOver"], row["Currency"], row["Source"]))
        self._terms |= new

    def of(self, offer: Offer) -> Cost:
        """The cost of ordering this alone."""
        if offer.price is None:
            known = next((terms for terms in self._terms.get(offer.site, ()) if terms.fee is not None), None)
            return Cost(None, known.currency, known.fee, None, known.source) if known else Cost()
        price, currency = self.price(offer)
        if (order := (offer.site, offer.currency, currency)) not in self._usable:
            self._usable[order] = self.terms(*order)
        terms = self._usable[order]
        free = terms and terms.free_over is not None and offer.price >= terms.free_over
        freight = 0 if free else terms and terms.fee
        if terms is None or freight is None:
            return Cost(price, currency)
        return Cost(price, currency, freight, rounded(price + freight, currency), terms.source)

    def price(self, offer: Offer) -> tuple[float, str | None]:
        """With tax if its rate is known, and in the chosen currency if a rate allows that."""
        price = offer.price or 0
        if offer.before_tax and offer.site in self.tax_rates:
            price = rounded(price * (1 + self.tax_rates[offer.site] / 100), offer.currency)
        converted = price if offer.currency == self.currency else self._converted(price, offer.currency, self.currency)
        return (price, offer.currency) if converted is None else (converted, self.currency)

    def terms(self, site: str, own: str | None, currency: str | None) -> Terms | None:
        """The cheapest, with the fee in `currency` and the threshold in the shop's `own`."""
        usable = (
            Terms(
                self._converted(terms.fee, terms.currency or own, currency),
                self._converted(terms.free_over, terms.currency or own, own),
                currency,
                terms.source,
            )
            for terms in self._terms[site]
        )
        return min(usable, key=lambda terms: math.inf if terms.fee is None else terms.fee, default=None)

    def unused_freight(self, sites: Collection[str]) -> list[str]:
        """A misspelt destination or a missing rate would otherwise pass for a supplier with no freight."""
        if not sites or _SEVERAL_DESTINATIONS in self.warnings:
            return []
        goal = "lists:member(Site, _Sites), once(kb_given_freight(Site, Place, Currency))"
        if not (unused := self._ask(goal, _Sites=sorted(sites))):
            return []
        example = " in ".join(str(part) for part in (unused[0]["Place"] or "anywhere", unused[0]["Currency"]) if part)
        elsewhere = f"not to {self.destination} or " if self.destination else ""
        return [
            f"{len(unused):,} of these suppliers have freight, but {elsewhere}not in the price's currency: "
            f"{unused[0]['Site']} has it to {example}"
        ]

    def _converted(self, amount: float | None, source: str | None, target: str | None) -> float | None:
        if amount is None or source == target:
            return amount
        if (source, target) not in self._rates:
            rows = self._ask(call("kb_rate", source, target, Variable("Rate")))
            self._rates[source, target] = rows[0]["Rate"] if rows else None
        rate = self._rates[source, target]
        return None if rate is None else rounded(amount * rate, target)

    def _chosen_currency(self, things: Things, fate: str) -> str | None:
        """The one asked for; else, of those that the thing is sold in, that of the destination or the commonest."""
        counts = self.currencies
        local = self._local_currency() if len(counts) > 1 else None
        commonest = sorted(counts, key=lambda code: (code is None, code != local, -counts[code], code))
        preferred = chain(filter(things, commonest), commonest)
        chosen = self._basis.currency.upper() if self._basis.currency else next(preferred, None)
        if apart := [code for code in commonest if self._converted(1, code, chosen) is None]:
            others = ", ".join(f"{counts[code]:,} in {code or 'no known currency'}" for code in apart)
            cure = f"; give exchange_rate({term(apart[0])}, {term(chosen)}, Rate) or --currency" if apart[0] else ""
            self.warnings.append(f"prices are compared in {chosen}; {others} {fate}{cure}")
        return chosen

    def _local_currency(self) -> str | None:
        goal = "kb_spots(_To, [town(_, _, Country, _, _)|_])"
        rows = self._ask(goal, _To=self._basis.to) if self._basis.to else []
        return currency_of(rows[0]["Country"]) if rows else None

    def _only_destination(self, sites: set[str]) -> str | None:
        """A freight table that knows only one place needs no telling, if it is about one of these sites."""
        [served] = self._ask(_SERVED)
        if sites.isdisjoint(served["Sites"]):
            return None
        places = {fold(str(place)): str(place) for place in served["Places"] if place is not None}
        if len(places) > 1:
            self.warnings.append(_SEVERAL_DESTINATIONS)
        return next(iter(places.values())) if len(places) == 1 else None


def rounded(amount: float, currency: str | None) -> float:
    """As rounded/3 does it."""
    units: int = 10 ** minor_units(currency)
    return math.floor(amount * units + 1e-6 + 0.5) / units


def money(amount: Amount | None, currency: str | None) -> Decimal | None:
    """With the currency's minor units, and more where the amount has them."""
    if amount is None:
        return None
    exact = Decimal(str(amount))
    usual = Decimal(f"{exact:.{minor_units(currency)}f}")
    return usual if usual == exact else exact
