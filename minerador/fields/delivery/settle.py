"""Joins the best fee and the best order value for free delivery into the shop's terms for each country."""

from collections.abc import Iterator
from dataclasses import replace

from minerador.fields.claim import OUTRANKED, Claim, Reading, best_first, group_by
from minerador.fields.delivery.value import DeliveryTerms
from minerador.money.amounts import currency_of


def settle(claims: list[Claim], reading: Reading) -> Iterator[Claim]:
    """Claims are not merged: one place may give the ordinary fee, and another an equal one for something else."""
    is_for_some = any("conditional" in claim.signs and claim.value.fee == 0 for claim in claims)
    ranked = best_first(claim.noting(free_for_some=is_for_some and claim.value.fee == 0) for claim in claims)
    by_area = group_by(_placed_by_currency(ranked, reading.country), lambda claim: claim.value.area)
    for area in sorted(by_area, key=lambda area: area != reading.country):
        yield from _of_one_area(by_area[area], currency_of(reading.country))


def _placed_by_currency(claims: list[Claim], country: str | None) -> Iterator[Claim]:
    """Terms in dollars on a British firm's site are not for Britain, if it names a country that pays in dollars."""
    areas = {currency_of(claim.value.area): claim.value.area for claim in claims if claim.is_sure_enough}
    for claim in claims:
        terms = claim.value
        is_foreign = country and terms.area == country and terms.currency not in (None, currency_of(country))
        yield replace(claim, value=replace(terms, area=areas.get(terms.currency, country))) if is_foreign else claim


def _of_one_area(ranked: list[Claim], usual_currency: str | None) -> Iterator[Claim]:
    sure = [claim for claim in ranked if claim.is_sure_enough]
    free = next((claim for claim in sure if claim.value.free_over is not None), None)
    fee = next((claim for claim in sure if claim.value.fee is not None and _agrees(claim.value, free)), None)
    if chosen := [claim for claim in (fee, free) if claim]:
        best = chosen[0]
        terms = replace(
            best.value, free_over=free and free.value.free_over, currency=best.value.currency or usual_currency
        )
        yield replace(best, value=terms, snippet=" … ".join(dict.fromkeys(claim.snippet for claim in chosen)))
    for value, (best, *_) in group_by(ranked, lambda claim: claim.value).items():
        if all(value != claim.value for claim in chosen):
            yield best.refused(OUTRANKED if best.is_sure_enough else None)


def _agrees(terms: DeliveryTerms, free: Claim | None) -> bool:
    """Where delivery is free from some value, the fee is more than nothing and less than that value."""
    return free is None or (0 < (terms.fee or 0) < free.value.free_over and terms.currency == free.value.currency)
