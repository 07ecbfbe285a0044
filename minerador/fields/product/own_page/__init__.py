"""The product that a page is about, from its markup and from what stands near its title."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minerador.fields.claim import Claim
from minerador.fields.product.outline import HEADINGS
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import filled, words_of
from minerador.fields.product.shown.details import availability, labelled, valid_gtin, web_address
from minerador.fields.product.stated.markup import Marked, open_graph_product
from minerador.fields.product.value import Product
from minerador.fields.product.wording import has_word_for, names_no_product
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.page import Page

_PRICE_REACH = 30
_CODE_REACH = 150
_CODE = re.compile(r"(?<![\w/.,-])[A-Za-z]{0,4}\d[\d/-]{4,18}\d(?![\w/,-]|\.\d)")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


class OwnProduct(NamedTuple):
    claims: list[Claim]
    """The product, or its variants."""
    marked_name: str | None
    """Its name in the markup."""
    lines: range
    """From its title to its prices."""

    def covers(self, other: Claim) -> bool:
        """Whether another claim only reads this product's markup, title or prices again."""
        return other.line.number in self.lines if other.line else other.value.name == self.marked_name


def own_product(
    page: Page, tags: Sequence[PriceTag], marked: Sequence[Marked], listed: Sequence[Claim], country: str | None
) -> OwnProduct | None:
    """The page's own product, or None if the page is not about one product."""
    graph = open_graph_product(page, country)
    if not (tags or marked or graph):
        return None
    main = _main_item(page, marked)
    stated = filled(main.product, graph) if main and graph else main.product if main else graph
    title = _title_line(page, stated.name if stated else None)
    near = _tags_near(title, tags, bool(stated)) if title else []
    if title and near and not _has_code(page, title) and _priced_as_entry(title, near[0], listed, bool(stated)):
        near = []
    shown = quote(near)
    if (
        not main
        and not (stated and stated.price)
        and not (title and shown and (stated or _offers_to_sell(page, title)))
    ):
        return None
    product = _with_shown_price(stated or Product(), shown)
    name = (main and main.product.name) or (title and title.text) or product.name
    if title and name and title.text != name and (title.text in name or not main):
        name = near[0].label if near and near[0].line is title and near[0].label else title.text
    if not name or names_no_product(name):
        return None
    product = _with_details(replace(product, name=name), page, title)
    method = main.item.syntax if main else "opengraph" if graph and graph.price else "product page"
    snippet = " | ".join([name, *(tag.text for tag in near[:2])]) if near else str(product)
    signs = Signs("product", own_page=True, in_markup=bool(stated), stated_price=bool(stated))
    claim = Claim("products", product, page, snippet, method, signs, title)
    numbers = [line.number for line in (title, *(tag.line for tag in near)) if line]
    return OwnProduct(
        [claim], main.product.name if main else None, range(min(numbers, default=0), max(numbers, default=-1) + 1)
    )


def _main_item(page: Page, marked: Sequence[Marked]) -> Marked | None:
    """The item that the page's title names; or the only one, unless it is an entry of a list."""
    free = [
        each for each in marked if not each.item.parent or each.item.role in ("mainEntity", "itemOffered", "object")
    ]
    if not free:
        return None
    headings = [line.text for line in page.lines if line.element.tag == "h1"][:3]
    titles = [words_of(text) for text in (*headings, page.title, page.meta.get("og:title", ""))]

    def likeness(each: Marked) -> tuple[float, bool]:
        words = words_of(each.product.name)
        return max(len(words & title) / max(1, len(words | title)) for title in titles), bool(each.product.price)

    best = max(free, key=likeness)
    alone = len({each.product.name for each in marked} - {None}) <= 1
    if likeness(best)[0] < 0.5 and not alone:
        return None
    # Themes and plug-ins each add their own description of the one product.
    product = best.product
    for each in free:
        if each.product.name in (product.name, None):
            product = filled(product, each.product)
    return Marked(product, best.item)


def _title_line(page: Page, name: str | None) -> Line | None:
    wanted = words_of(name or page.meta.get("og:title") or page.title)
    opening = (name or page.title)[:12].lower()

    def merit(line: Line) -> float:
        words = words_of(line.text)
        likeness = len(words & wanted) / max(1, len(words | wanted))
        return likeness + (0.55 if line.element.tag == "h1" else 0.2 if line.element.tag in HEADINGS else 0)

    lines = (
        line for line in page.lines if line.element.tag in HEADINGS or (opening and line.text[:12].lower() == opening)
    )
    best = max((line for line in lines if len(line.text) < 300), key=merit, default=None)
    return best if best and merit(best) >= 0.55 else None


def _tags_near(title: Line, tags: Sequence[PriceTag], or_above: bool) -> list[PriceTag]:
    """The first run of prices under the title."""
    reach = range(title.number - 3 * or_above, title.number + _PRICE_REACH)
    near = [tag for tag in tags if not tag.prose and tag.line.number in reach and quote([tag])]
    near = [tag for tag in near if tag.line.number >= title.number] or near
    run = near[:1]
    for tag in near[1:4]:
        if tag.line.number - run[-1].line.number <= 2:
            run.append(tag)
    return run


def _priced_as_entry(title: Line, tag: PriceTag, listed: Sequence[Claim], stated: bool) -> bool:
    """Whether the price belongs to an entry of a list under the title, such as a related product."""
    entries = [(claim.line, claim.value.url) for claim in listed if claim.line and "in_list" in claim.signs]
    if not stated and sum(line.element.tag == title.element.tag == "h1" for line, _ in entries) > 1:
        return True
    headed = (claim.line for claim in listed if claim.line and claim.line.element.tag in HEADINGS)
    if not stated and any(title.number < line.number == tag.line.number - 1 for line in headed):
        return True
    between = [url for line, url in entries if title.number < line.number <= tag.line.number + 1]
    return len(entries) > 2 and bool(between) and (any(between) or not stated)


def _has_code(page: Page, title: Line) -> bool:
    return any(labelled("sku", [line.text for line in page.lines[max(0, title.number - 12) : title.number + 3]]))


def _offers_to_sell(page: Page, title: Line) -> bool:
    """With no markup, a page is a product's if its title repeats its heading, and it has a code or a way to buy."""
    words = words_of(title.text)
    if len(words & words_of(page.title)) < len(words) / 2:
        return False
    texts = [line.text for line in page.lines[max(0, title.number - 12) : title.number + 2 * _PRICE_REACH]]
    if any(has_word_for("buying", text) for text in texts if len(text) < 40) or any(labelled("sku", texts)):
        return True
    return len(words) > 4 and title.text in page.title and any(map(str.isdigit, title.text))


def _with_shown_price(stated: Product, shown: Product | None) -> Product:
    """Markup wins, unless it holds the price that the page strikes out, or a misplaced point."""
    if not shown:
        return stated
    if (
        not stated.price
        or stated.price == shown.old_price
        or (shown.price and stated.price in (shown.price * 100, shown.price / 1000))
    ):
        return filled(replace(shown, currency=stated.currency or shown.currency), replace(stated, old_price=None))
    return filled(stated, shown) if stated.price == shown.price else stated


def _with_details(product: Product, page: Page, title: Line | None) -> Product:
    """The code that the page shows is the one that customers quote, so it goes before the markup's."""
    at = title.number if title else 0
    after = [line.text for line in page.lines[at : at + _CODE_REACH]]
    before = [line.text for line in page.lines[max(0, at - 20) : at]]
    written = page.canonical or page.meta.get("og:url") or product.url or page.url
    address = web_address(page.resolve(written), written)
    shown = [*labelled("sku", after[:40]), *labelled("sku", before), *labelled("sku", after[39:])]
    sku = next(iter(shown), None) or _code_in_address(after, address or "", product.sku) or product.sku
    return replace(
        product,
        sku=sku,
        gtin=product.gtin or next(filter(None, map(valid_gtin, labelled("gtin", after))), None),
        brand=product.brand or next(labelled("brand", after), None),
        availability=product.availability or availability(after[:_PRICE_REACH]),
        url=address,
    )


def _code_in_address(texts: list[str], address: str, marked: str | None) -> str | None:
    """A code that the page shows with no label that we know is still the product's if its address ends in it."""
    last = _NOT_ALPHANUMERIC.sub("", address.partition("?")[0].rstrip("/").rpartition("/")[2][-30:]).lower()
    for text in texts:
        for code in _CODE.findall(text[:200]):
            bare = _NOT_ALPHANUMERIC.sub("", code).lower()
            if len(bare) > 5 and bare in last and (not marked or bare == marked or marked not in "\n".join(texts)):
                return str(code)
    return None
