"""Whether a page is about one product, and which line is its title."""

import re
from collections.abc import Sequence
from dataclasses import replace

from minerador.fields.claim import Claim
from minerador.fields.product.outline import HEADINGS
from minerador.fields.product.own_page.area import PRICE_REACH, Area
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import filled, words_of
from minerador.fields.product.shown.details import labelled
from minerador.fields.product.stated.offer import Offer, Variant, with_variants
from minerador.page.lines import Line
from minerador.page.page import Page

ALIKE = 0.5
"""The share of their words that two names of one product have in common."""
_RANK = dict.fromkeys(HEADINGS, 0.2) | {"h1": 0.55}
_OVER_A_PRICE = 0.2
_LONGEST_TITLE = 300
_BETWEEN_PARTS = re.compile(" [-–—|»] ")
_FIRST_PRICES = 10
_LINES_OVER = 4


def likeness(one: str | None, other: str | None) -> float:
    words, others = words_of(one), words_of(other)
    return len(words & others) / max(1, len(words | others))


def titles_of(page: Page) -> list[str]:
    headings = [line.text for line in page.lines if line.element.tag == "h1"][:3]
    titles = [page.title, page.meta.get("og:title", "")]
    return [*headings, *titles, *map(_subject, titles)]


def _subject(title: str) -> str:
    """What comes before the site's name."""
    return _BETWEEN_PARTS.split(title)[0]


def main_offer(page: Page, marked: Sequence[Offer], listed: Sequence[Claim]) -> Offer | None:
    """The one that the page's title names; or the only one, unless it is an entry of a list."""
    free = [offer for offer in marked if not offer.is_entry]
    if not free:
        return None
    titles = titles_of(page)
    fit = {name: max(likeness(name, title) for title in titles) for name in {each.product.name for each in free}}
    best = max(free, key=lambda offer: (fit[offer.product.name], bool(offer.product.price), len(offer.variants)))
    name = best.product.name
    if fit[name] < ALIKE:
        is_alone = {offer.product.name for offer in marked} <= {name, None}
        is_listed = len(listed) > 1 and any(likeness(name, claim.value.name) >= ALIKE for claim in listed)
        if not is_alone or (is_listed and not fit[name]):
            return None
    # Themes and plug-ins each add their own account, and some shops one for each size.
    namesakes = [offer.product for offer in free if offer.product.name in (name, None)]
    product, variants = best.product, best.variants
    for other in namesakes:
        product = filled(product, other)
    coded = {each.sku: Variant((), each) for each in namesakes if each.sku and each.price}
    if len(variants) < 2 < len(coded):
        variants = tuple(coded.values())
        product = with_variants(product, variants)
    return replace(best, product=product, variants=variants)


def title_line(page: Page, name: str | None, tags: Sequence[PriceTag]) -> Line | None:
    wanted = name or page.meta.get("og:title") or page.title
    opening = (name or page.title)[:12].lower()
    lines = (line for line in page.lines if line.element.tag in HEADINGS or line.text[:12].lower() == opening)
    over_prices = {tag.line.number - step for tag in tags for step in range(_LINES_OVER + 2)}
    merits = {
        line: likeness(line.text, wanted) + _RANK.get(str(line.element.tag), 0)
        for line in lines
        if len(line.text) < _LONGEST_TITLE
    }
    fit = [line for line in merits if merits[line] >= _RANK["h1"]]
    best = max(fit, key=lambda line: merits[line] + _OVER_A_PRICE * (line.number in over_prices), default=None)
    return best or _plain_title(page, wanted, tags)


def _plain_title(page: Page, wanted: str, tags: Sequence[PriceTag]) -> Line | None:
    """With no heading, the lines just over a price that spell out much of the page's title."""
    for tag in tags[:_FIRST_PRICES]:
        over = page.lines[max(0, tag.line.number - _LINES_OVER) : tag.line.number]
        parts = [line for line in over if words_of(line.text) and words_of(line.text) <= words_of(wanted)]
        text = " ".join(dict.fromkeys(line.text for line in parts))
        if parts and (text == _subject(page.title) or (" " in text and likeness(text, wanted) >= ALIKE)):
            return parts[0]._replace(text=text)
    return None


def offers_to_sell(area: Area) -> bool:
    """With no markup, a page is a product's if its title repeats its heading, and it has a code or a way to buy."""
    # The prices may all be in a drop-down. Prices that are not its own, or many buttons, make the page a list.
    if not area.title or (
        not area.quote and (any(area.holds(tag.line.number) for tag in area.tags) or area.sells_many)
    ):
        return False
    unlinked = {claim.value.name for claim in area.listed if "in_list" in claim.signs and not claim.value.url}
    if len(unlinked) > 2 and area.sells_many:
        return False
    page, title = area.outline.page, area.title.text
    words, named = words_of(title), words_of(page.title)
    is_under_title = any(tag.line.number - area.start <= _LINES_OVER + 2 and not tag.label for tag in area.prices[:1])
    is_only_price = len({price.amount for tag in area.tags for price in tag.prices}) == 1
    if is_under_title and ((is_only_price and len(words & named) > 1) or (area.buttons and not area.sells_many)):
        return True
    if area.quote and area.title.element.tag not in HEADINGS and title == _subject(page.title) != page.title:
        return True
    if len(words & named) < min(len(words), len(named)) / 2 or not words & named:
        return False
    if area.buttons or any(labelled("sku", [line.text for line in area.above + area.lines[: PRICE_REACH * 2]])):
        return True
    return bool(area.quote) and len(words) > 2 and words <= named and (is_under_title or any(map(str.isdigit, title)))
