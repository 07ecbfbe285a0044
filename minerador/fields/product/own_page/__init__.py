"""The product that a page is about, from all that the page states and shows of it."""

from collections.abc import Sequence
from decimal import Decimal

from minerador.fields.claim import Claim
from minerador.fields.product.outline import Outline
from minerador.fields.product.own_page.accounts import in_data
from minerador.fields.product.own_page.area import Area, area_of
from minerador.fields.product.own_page.choices import drop_down_offers, has_priced_options
from minerador.fields.product.own_page.claims import own_claims
from minerador.fields.product.own_page.subject import main_offer, offers_to_sell, title_line
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import words_of
from minerador.fields.product.stated.embedded import Embedded
from minerador.fields.product.stated.markup import open_graph_product
from minerador.fields.product.stated.offer import DATA, Offer
from minerador.fields.product.stated.shapes import ShapeReader
from minerador.fields.product.value import Product
from minerador.fields.product.wording import names_no_product

FEW_PRICES = 3
"""A page that shows fewer may be drawn by its scripts, so their data is read."""


def with_stated(
    outline: Outline, tags: Sequence[PriceTag], marked: Sequence[Offer], listed: list[Claim], country: str | None
) -> list[Claim]:
    """The page's own product first, if it has one; then what else it lists, and what else it states."""
    page = outline.page
    shown = {price.amount for tag in tags for price in tag.prices}
    data = Embedded(ShapeReader(page, country, DATA, frozenset(shown.union(*(offer.prices for offer in marked)))))
    main, graph = main_offer(page, marked, listed), open_graph_product(page, country)
    if not (tags or marked or graph or has_priced_options(page, country) or data.things):
        return listed
    title = title_line(page, main.product.name if main else graph.name if graph else None, tags)
    area = area_of(outline, title, tags, listed, is_stated=bool(main or graph))
    is_shell = sum(not tag.prose for tag in tags) < FEW_PRICES and not any(offer.product.price for offer in marked)
    if own := _own_product(area, main, graph, data, is_shell):
        listed = area.other_products(own)
        others = [offer for offer in marked if not main or offer.product.name != main.product.name]
    else:
        others = [*marked, *(data.products() if is_shell else ()), *drop_down_offers(outline, country)]
    named = (offer for offer in others if offer.product.name and not names_no_product(offer.product.name))
    return (
        own
        + listed
        + _unless_shown_otherwise([claim for offer in named for claim in offer.claims(page)], listed, shown)
    )


def _own_product(area: Area, main: Offer | None, graph: Product | None, data: Embedded, is_shell: bool) -> list[Claim]:
    is_own = bool(main or (graph and (graph.price or area.quote)) or offers_to_sell(area))
    asks_data = is_own or is_shell or _may_be_own(area)
    # Reading all of a heavy page's data costs more than parsing the page, so sound markup is only completed.
    if main and main.product.price and (not area.quote or area.quote.price in main.prices):
        data = Embedded(data.reader, "variants") if len(main.variants) < 2 else data
        asks_data = len(main.variants) < 2 or not all(variant.options for variant in main.variants)
    accounts = in_data(data, area, main, is_own) if asks_data else []
    return own_claims(area, main, graph, accounts, data) if is_own or accounts else []


def _may_be_own(area: Area) -> bool:
    """Whether it is worth asking the page's data. A list's page starts with linked entries."""
    first = next((claim for claim in area.listed if claim.line and claim.line.number > area.start), None)
    return bool(area.title and (area.quote or area.buttons or not first or not first.value.url))


def _unless_shown_otherwise(stated: list[Claim], listed: list[Claim], shown: set[Decimal]) -> list[Claim]:
    """Refuses a price that is nowhere on a page which lists the product at another, as a count marked up as a price."""
    doubted = {
        id(claim) for claim in stated if claim.value.price and claim.value.price not in shown and not claim.value.group
    }
    named = {_letters(claim.value.name) for claim in listed if claim.value.price} if doubted else set()
    return [
        claim.refused("the page shows it at another price")
        if id(claim) in doubted and _letters(claim.value.name) in named
        else claim
        for claim in stated
    ]


def _letters(name: str | None) -> frozenset[str]:
    return frozenset(word for word in words_of(name) if word.isalpha())
