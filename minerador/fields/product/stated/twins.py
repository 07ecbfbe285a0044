"""A product with variants is taken from one account, since two accounts may cut it into different rows."""

from dataclasses import replace

from minerador.fields.claim import Claim
from minerador.fields.product.settle import slug_of, words_of
from minerador.fields.product.stated.offer import FEED
from minerador.fields.product.value import Product

_Rows = list[Claim]


def one_account_each(claims: list[Claim]) -> list[Claim]:
    """The feed's account wins, then the one with the most rows. The others add only what a row lacks."""
    accounts: dict[object, _Rows] = {}
    for claim in claims:
        if (claim.value.group and "in_list" not in claim.signs) or claim.method == FEED:
            key = claim.page, claim.value.group or claim.value.name, slug_of(claim.value.url)
            accounts.setdefault(key, []).append(claim)
    if not accounts:
        return claims
    winners: dict[object, _Rows] = {}
    kept: dict[int, Claim] = {}
    for rows in sorted(accounts.values(), key=lambda rows: (rows[0].method != FEED, -len(rows))):
        if rows[0].method == FEED or not _account_of(rows[0].value, winners):
            kept |= {id(row): row for row in rows}
            for known_by in (slug_of(rows[0].value.url), words_of(rows[0].value.group), *map(_name, rows)):
                winners.setdefault(known_by, rows)
    others = []
    for claim in claims:
        rows = [] if id(claim) in kept else _account_of(claim.value, winners)
        if rows and _is_outranked(claim.value, rows[0].value):
            for row in rows:
                kept[id(row)] = _completed(kept[id(row)], claim.value)
        else:
            others.append(claim)
    return [kept.get(id(claim), claim) for claim in others]


def _is_outranked(product: Product, winner: Product) -> bool:
    """Two plain accounts at one price are left to be joined later, so that each may add to the other."""
    is_priced_otherwise = bool(product.url and product.price and winner.price and product.price != winner.price)
    return bool(product.group or winner.group) or is_priced_otherwise


def _name(claim: Claim) -> frozenset[str]:
    return words_of(claim.value.name)


def _account_of(product: Product, winners: dict[object, _Rows]) -> _Rows:
    slug, words = slug_of(product.url), words_of(product.group or product.name)
    if slug and (rows := winners.get(slug)) and not words.isdisjoint(_name(rows[0])):
        return rows
    rows = winners.get(words, []) if words else []
    return rows if rows and not (slug and rows[0].value.url) else []


def _completed(row: Claim, other: Product) -> Claim:
    own = row.value
    if own.price != other.price:
        return row
    is_same = own.sku == other.sku if own.sku and other.sku else words_of(own.name) == words_of(other.name)
    codes = {part: getattr(own, part) or getattr(other, part) for part in ("sku", "gtin", "mpn") if is_same}
    terms = {part: getattr(own, part) or getattr(other, part) for part in ("tax", "net_price", "old_price", "brand")}
    return replace(row, value=replace(own, **codes, **terms))
