"""Runs every way of finding products over a page."""

from dataclasses import replace
from urllib.parse import urlsplit

from minerador.fields.claim import Claim, Reading
from minerador.fields.product.kinds.lookup import lookup_for
from minerador.fields.product.kinds.reader import ListReader
from minerador.fields.product.memory import one_site
from minerador.fields.product.outline import Outline
from minerador.fields.product.own_page import with_stated
from minerador.fields.product.prices.bare import with_bare_prices
from minerador.fields.product.prices.currency import pricing_country
from minerador.fields.product.prices.tags import PriceTag, find_tags
from minerador.fields.product.prices.tax import noted_tax
from minerador.fields.product.settle import is_kept, settle
from minerador.fields.product.shown.columns import column_claims
from minerador.fields.product.shown.headings import with_headings
from minerador.fields.product.shown.lists import card_claims
from minerador.fields.product.shown.other_money import holds_no_offers, judged_as_offers
from minerador.fields.product.shown.tables import table_claims
from minerador.fields.product.stated.feeds import feed_claims
from minerador.fields.product.stated.markup import marked_offers
from minerador.fields.product.stated.twins import one_account_each
from minerador.fields.product.value import Product
from minerador.money.amounts import currency_of
from minerador.ontology import Ontology
from minerador.page.page import Page
from minerador.wrapper.collector import collector_paused

_HEAD_NOUN_FIRST = frozenset("BR PT AO MZ CV ES MX AR CL CO PE UY FR IT".split())


@one_site()
def find(reading: Reading) -> list[Claim]:
    reader = ListReader(lookup_for(reading.ontology.product_kinds), reading.country in _HEAD_NOUN_FIRST)
    read = [_page_claims(page, reading, reader) for page in reading.pages if page.feed is None]
    sure, lost = [claim for kept, _ in read for claim in kept], [claim for _, others in read for claim in others]
    fed = [reader.with_kind(claim) for claim in feed_claims(reading, sure)]
    return _with_noted_tax(one_account_each(sure + fed), reading) + lost


@collector_paused()
def find_products(page: Page, ontology: Ontology | None = None, country: str | None = None) -> list[Product]:
    """The products of one page, in its order; on a product's own page that product comes first.

    `country` is an ISO code, which settles what `$` and `1.299` mean. By default the page's own clues decide.
    """
    from minerador.fields.country import decide_country

    site = _site_of(page)
    reading = Reading(site, (page,), ontology or Ontology(()), country or decide_country(site, (page,)))
    claims = settle(find(reading), reading)
    products: list[Product] = [claim.value for claim in claims if is_kept(claim)]
    offers = [product for product in products if product.name or product.price or product.specialization]
    return offers or products


def _page_claims(page: Page, reading: Reading, reader: ListReader) -> tuple[list[Claim], list[Claim]]:
    """The page's products, and the money that is no offer."""
    outline = Outline(page)
    marked = marked_offers(page, reading.country)
    country = pricing_country(page, marked, reading)
    tags = with_bare_prices(outline, find_tags(outline, country), country)
    shown = _shown_claims(outline, tags, country)
    if tags and not marked and holds_no_offers(page):
        shown, tags = [claim.refused("its page is an article, or about terms, jobs or the like") for claim in shown], []
    listed = [claim for claim in shown if is_kept(claim)]
    named = [_with_currency(claim, tags, country) for claim in with_stated(outline, tags, marked, listed, country)]
    lost = [claim for claim in shown if not is_kept(claim)] if len(listed) < len(shown) else []
    return list(reader.claims(outline, tags, named)), lost


def _shown_claims(outline: Outline, tags: list[PriceTag], country: str | None) -> list[Claim]:
    """Tables take their prices first, then columns; cards and sentences have the rest."""
    shown, used = table_claims(outline, tags, country)
    if not tags and not shown:
        return []
    for claim, tag in column_claims(outline, [tag for tag in tags if tag.line.number not in used]):
        shown.append(claim)
        used.add(tag.line.number)
    if rest := [tag for tag in tags if tag.line.number not in used]:
        shown += card_claims(outline, rest)
    shown.sort(key=lambda claim: claim.line.number if claim.line else 0)
    return with_headings(outline, judged_as_offers(outline, shown))


def _with_noted_tax(claims: list[Claim], reading: Reading) -> list[Claim]:
    """A note such as `All prices exclude VAT` counts for its page, and for the site if no other note denies it."""
    if not any(claim.value.price and not claim.value.tax for claim in claims):
        return claims
    of_page = {page: noted_tax(page) for page in reading.pages}
    if not (of_site := set[str]().union(*of_page.values())):
        return claims

    def taxed(claim: Claim) -> Claim:
        bases = (claim.page and of_page[claim.page]) or of_site
        if len(bases) > 1 or claim.value.tax or not claim.value.price:
            return claim
        return replace(claim, value=replace(claim.value, tax=min(bases)))

    return list(map(taxed, claims))


def _with_currency(claim: Claim, tags: list[PriceTag], country: str | None) -> Claim:
    """Markup that names no currency has that of the page's prices."""
    if claim.value.currency or not claim.value.price:
        return claim
    currency = tags[0].prices[0].currency if tags else currency_of(country)
    return replace(claim, value=replace(claim.value, currency=currency))


def _site_of(page: Page) -> str:
    """The page's host; for a saved file, the host that it names as its own."""
    for address in (page.url, page.canonical, page.meta.get("og:url", "")):
        try:
            if host := urlsplit(address).hostname:
                return host.removeprefix("www.")
        except ValueError:
            continue
    return ""
