"""The product that a page is about, from all that the page states and shows of it."""

from collections.abc import Sequence
from dataclasses import replace

from minerador.fields.claim import Claim
from minerador.fields.product.outline import Outline
from minerador.fields.product.own_page.accounts import best_variants, in_data
from minerador.fields.product.own_page.area import Area, area_of
from minerador.fields.product.own_page.choices import drop_down_offers, shown_variants
from minerador.fields.product.own_page.price import payable
from minerador.fields.product.own_page.sku import best_sku
from minerador.fields.product.own_page.stock import stock_of
from minerador.fields.product.own_page.subject import main_offer, offers_to_sell, title_line
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import filled, words_of
from minerador.fields.product.shown.details import labelled, valid_gtin, web_address
from minerador.fields.product.stated.embedded import Embedded
from minerador.fields.product.stated.markup import open_graph_product
from minerador.fields.product.stated.offer import DATA, Offer, with_variants
from minerador.fields.product.stated.shapes import ShapeReader
from minerador.fields.product.stated.terms import SOLD_OUT
from minerador.fields.product.value import Product
from minerador.fields.product.wording import names_no_product
from minerador.fields.weights import Signs

FEW_PRICES = 3
"""A page that shows fewer may be drawn by its scripts, so their data is read."""


def with_stated(
    outline: Outline, tags: Sequence[PriceTag], marked: Sequence[Offer], listed: list[Claim], country: str | None
) -> list[Claim]:
    """The page's own product first, if it has one; then what else it lists, and what else it states."""
    page = outline.page
    known = {price.amount for tag in tags for price in tag.prices}.union(*(offer.prices for offer in marked))
    data = Embedded(ShapeReader(page, country, DATA, frozenset(known)))
    is_shell = sum(not tag.prose for tag in tags) < FEW_PRICES and not any(offer.product.price for offer in marked)
    main, graph = main_offer(page, marked, listed), open_graph_product(page, country)
    if not (tags or marked or graph or "<option" in page.source or data.things):
        return listed
    title = title_line(page, main.product.name if main else graph.name if graph else None, tags)
    area = area_of(outline, title, tags, listed, is_stated=bool(main or graph))
    is_own = bool(main or (graph and (graph.price or area.quote)) or offers_to_sell(area))
    asks_data = is_own or is_shell or _may_be_own(area)
    # Reading all of a heavy page's data costs more than parsing the page.
    if main and main.product.price and (not area.quote or area.quote.price in main.prices):
        data = Embedded(data.reader, "variants") if len(main.variants) < 2 else data
        asks_data = len(main.variants) < 2 or not all(variant.options for variant in main.variants)
    accounts = in_data(data, area, main, is_own) if asks_data else []
    own = _own_claims(area, main, graph, accounts, data, country) if is_own or accounts else []
    if own:
        listed = area.other_products(own)
        marked = [each for each in marked if not main or each.product.name != main.product.name]
    elif is_shell:
        marked = [*marked, *data.products()]
    if not own:
        marked = [*marked, *drop_down_offers(outline, country)]
    stated = [offer for offer in marked if offer.product.name and not names_no_product(offer.product.name)]
    return (
        own + listed + [claim for offer in _not_shown_otherwise(stated, listed, tags) for claim in offer.claims(page)]
    )


def _own_claims(
    area: Area, main: Offer | None, graph: Product | None, accounts: list[Offer], data: Embedded, country: str | None
) -> list[Claim]:
    page = area.outline.page
    stated = [offer for offer in (main, *accounts[:1], graph and Offer(graph, "opengraph")) if offer]
    source = next((offer for offer in stated if offer.product.price), main)
    whole = Product()
    for offer in stated:
        whole = filled(whole, offer.product)
    name = _name(area, main, whole)
    if not name or names_no_product(name):
        return []
    whole = payable(replace(whole, name=name), source, graph, area)
    chosen = shown_variants(area, whole, country)
    variants = best_variants(
        whole, [main.variants if main else (), *(each.variants for each in accounts)], chosen, data
    )
    whole = _with_details(whole if whole.price else with_variants(whole, variants), area)
    if not whole.price and not main and not area.quote:
        return []
    whole = replace(whole, availability=stock_of(area, whole.availability))
    offer = Offer(
        whole, source.method if source else "product page", variants, False, bool(source and source.is_expired)
    )
    rows = offer.rows()
    if len(rows) == 1:
        rows = [replace(whole, name=rows[0].name, features=rows[0].features)]
    # First comes the variant that the page opens with.
    rows.sort(key=lambda row: (row.price != whole.price, row.availability in SOLD_OUT, row.sku != whole.sku))
    if not rows[0].sku and all(variant.terms.sku != whole.sku for variant in variants):
        rows[0] = replace(rows[0], sku=whole.sku)
    signs = (offer.signs() if source else Signs("product")).plus(own_page=True)
    shown = " | ".join([name, *(tag.text for tag in area.prices[:2])]) if area.prices and len(rows) == 1 else None
    return [Claim("products", row, page, shown or str(row), offer.method, signs, area.title) for row in rows]


def _may_be_own(area: Area) -> bool:
    """Whether it is worth asking the page's data. A list's page starts with linked entries."""
    first = next((claim for claim in area.listed if claim.line and claim.line.number > area.start), None)
    return bool(area.title and (area.quote or area.buttons or not first or not first.value.url))


def _name(area: Area, main: Offer | None, stated: Product) -> str | None:
    """Markup names a product in full where a heading may not, but also adds to it for search engines."""
    marked, title = main and main.product.name, area.title
    if not title or (marked and title.text not in marked) or title.text == marked:
        return marked or stated.name
    if area.prices and area.prices[0].line is title and area.prices[0].label:
        return area.prices[0].label
    return marked if marked and 2 * len(words_of(title.text)) < len(words_of(marked)) else title.text


def _with_details(product: Product, area: Area) -> Product:
    page, after = area.outline.page, [line.text for line in area.details]
    written = page.canonical or page.meta.get("og:url") or product.url or page.url
    address = web_address(page.resolve(written), written)
    return replace(
        product,
        sku=best_sku(area, product, address or ""),
        gtin=product.gtin or next(filter(None, map(valid_gtin, labelled("gtin", after))), None),
        brand=product.brand or next(labelled("brand", after), None),
        url=address,
    )


def _not_shown_otherwise(stated: list[Offer], listed: list[Claim], tags: Sequence[PriceTag]) -> list[Offer]:
    """Less those whose price is nowhere on a page that lists them at another, as with a count marked up as a price."""
    shown = {price.amount for tag in tags for price in tag.prices}
    doubted = any(offer.prices and shown.isdisjoint(offer.prices) for offer in stated)
    named = {_letters(claim.value.name) for claim in listed if claim.value.price} if doubted else set()
    return [
        offer
        for offer in stated
        if not offer.prices or offer.prices & shown or _letters(offer.product.name) not in named
    ]


def _letters(name: str | None) -> frozenset[str]:
    return frozenset(word for word in words_of(name) if word.isalpha())
