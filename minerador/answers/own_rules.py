"""`find` matches and adds up in Python, for speed. Where the user wrote their own rule for either, that is asked."""

from collections.abc import Sequence

from minerador.answers.catalogue import Catalogue, Offer
from minerador.answers.costs import Cost, Costs
from minerador.answers.filters import Ask

_DEFINED = "lists:member(Name/_Arity, [matches/3, quote/8]), minerador_reader:user_predicate(Name, _Arity)"
_QUOTED = (
    "lists:member([Site, Product], _Offers), "
    "once(quote(Site, Product, _To, _Wanted, Price, Currency, Freight, Delivered))"
)


def own_rules(ask: Ask) -> set[str]:
    """Those of `matches` and `quote` that the user's files define."""
    return {row["Name"] for row in ask(_DEFINED)}


def matched(ask: Ask, catalogue: Catalogue, words: str) -> list[Offer]:
    rows = ask("matches(Site, _Words, Product)", _Words=words)
    return list(dict.fromkeys(catalogue.offer(row["Product"]) or Offer(None, str(row["Site"])) for row in rows))


def quoted(ask: Ask, costs: Costs, offers: Sequence[Offer]) -> dict[Offer, Cost]:
    """An offer for which the rule fails has no cost, and is no answer."""
    by_key = {(offer.site, offer.key): offer for offer in offers}
    rows = ask(_QUOTED, _Offers=[list(key) for key in by_key], _To=costs.destination, _Wanted=costs.currency)
    return {
        by_key[row["Site"], row["Product"]]: Cost(
            row["Price"], row["Currency"], row["Freight"], row["Delivered"], None if row["Freight"] is None else "yours"
        )
        for row in rows
    }
