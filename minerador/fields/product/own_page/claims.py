"""Puts a page's own product together from its accounts: name, price, variants, codes and stock."""

from dataclasses import replace

from minerador.fields.claim import Claim
from minerador.fields.product.own_page.accounts import best_variants
from minerador.fields.product.own_page.area import Area
from minerador.fields.product.own_page.choices import shown_variants
from minerador.fields.product.own_page.price import payable
from minerador.fields.product.own_page.sku import best_sku
from minerador.fields.product.own_page.stock import stock_of
from minerador.fields.product.settle import filled, words_of
from minerador.fields.product.shown.details import labelled, valid_gtin, web_address
from minerador.fields.product.stated.embedded import Embedded
from minerador.fields.product.stated.offer import Offer, with_variants
from minerador.fields.product.value import SOLD_OUT, Product
from minerador.fields.product.wording import names_no_product
from minerador.fields.weights import Signs


def own_claims(
    area: Area, main: Offer | None, graph: Product | None, accounts: list[Offer], data: Embedded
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
    chosen = shown_variants(area, whole, data.reader.country)
    variants = best_variants(whole, [each.variants for each in (main, *accounts) if each], chosen, data)
    whole = _with_details(whole if whole.price else with_variants(whole, variants), area)
    if not whole.price and not main and not area.quote:
        return []
    whole = replace(whole, availability=stock_of(area, whole.availability))
    offer = replace(source or Offer(whole, "product page"), product=whole, variants=variants)
    rows = _opening_first(offer)
    signs = (offer.signs() if source else Signs("product")).plus(own_page=True)
    shown = " | ".join([name, *(tag.text for tag in area.prices[:2])]) if area.prices and len(rows) == 1 else None
    return [Claim("products", row, page, shown or str(row), offer.method, signs, area.title) for row in rows]


def _opening_first(offer: Offer) -> list[Product]:
    """Its rows, first the variant that the page opens with."""
    whole, rows = offer.product, offer.rows()
    if len(rows) == 1:
        return [replace(whole, name=rows[0].name, features=rows[0].features)]
    rows.sort(key=lambda row: (row.price != whole.price, row.availability in SOLD_OUT, row.sku != whole.sku))
    if not rows[0].sku and all(variant.terms.sku != whole.sku for variant in offer.variants):
        rows[0] = replace(rows[0], sku=whole.sku)
    return rows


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
