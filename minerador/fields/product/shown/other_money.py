"""Notices what tells offers from other money that is laid out like them: awards, loans, wages, delivery charges."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import median_high, median_low

from minerador.fields.claim import Claim
from minerador.fields.product.outline import HEADINGS, Outline, kind_of
from minerador.fields.product.value import Product
from minerador.fields.product.wording import has_class_for, has_word_for, is_listed_as, names_no_product, phrases
from minerador.money.amounts import currency_named
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.words import words_of

_LONGEST_HEADING = 90
_LINES_BEFORE, _LINES_AFTER = 3, 6
_MOST_ASKED = 5
_TITLE_END = re.compile(r" [-–—] |[|:]")
_LARGE, _HUGE, _ROUND = 500, 50_000, 50


def holds_no_offers(page: Page) -> bool:
    """Whether its address or title makes it an article, or a page of terms, jobs, delivery charges or the like."""
    *folders, name = path_of(page.url).partition("?")[0].removesuffix("index.html").rstrip("/").split("/")
    if page.url.startswith("http") and any(is_listed_as("article_folder", folder) for folder in folders):
        return True
    # The heading counts only for delivery, since a drawer on every page may be headed `Cart`.
    first = islice((line.text for line in page.lines if line.element.tag == "h1"), 1)
    headings = [text for text in first if has_word_for("delivery", text)]
    return any(map(_names_no_offers_page, (name.partition(".")[0], _TITLE_END.split(page.title)[0], *headings)))


def _names_no_offers_page(name: str) -> bool:
    """`Shipping policy` and `Delivery details` do; `Shipping boxes` and a restaurant's `Delivery` do not."""
    first, *rest = words_of(name) or [""]
    if not is_listed_as("no_offers_page", first) and not (rest and is_listed_as("delivery", first)):
        return False
    return all(is_listed_as("no_offers_page", word) or is_listed_as("page_word", word) for word in rest[:1])


def judged_as_offers(outline: Outline, claims: Sequence[Claim]) -> list[Claim]:
    """Adds the signs of each claim's surroundings. The entries of one list under one heading are judged together."""
    lists: defaultdict[object, list[int]] = defaultdict(list)
    for index, claim in enumerate(claims):
        if line := claim.line:
            over = next((each for each in outline.headings_before(line) if each.number < line.number), None)
            lists[kind_of(line.element), over, "in_list" in claim.signs or index].append(index)
    judged = list(claims)
    usual = median_high([claim.value.price or 0 for claim in claims] or [0])
    for indexes in lists.values():
        shared = _signs_of_list(outline, [claims[index] for index in indexes])
        for index in indexes:
            product = claims[index].value
            is_other = names_no_product(product.name)
            is_add_on = (product.price or 0) < usual and not product.url and is_listed_as("add_on", product.name)
            judged[index] = claims[index].noting(**shared, named_as_other_money=is_other, like_add_on=is_add_on)
    return judged


def _signs_of_list(outline: Outline, members: list[Claim]) -> dict[str, float]:
    lines = [claim.line for claim in members[:_MOST_ASKED] if claim.line]
    products: list[Product] = [claim.value for claim in members]
    is_lone = "in_list" not in members[0].signs
    over = outline.headings_over(lines[0])
    # A page's own title speaks of too much to rule out a section under it.
    sections = over[:1] + [each for each in over[1:2] if each.element.tag != "h1"] + _titles(outline, members[0])
    is_for_sale = any(each.old_price or each.from_price or each.sku or each.availability for each in products)
    size = _usual_price(products)
    is_large = size >= _LARGE and (is_lone or size >= _HUGE or all(_is_round(each) for each in products))
    signs: dict[str, float] = {
        "stands_alone": is_lone,
        "sold_like_goods": is_for_sale,
        "linked": any(each.url for each in products),
        "large_sum": is_large,
        "huge_sum": size >= _HUGE,
        "under_other_money": any(map(_announces_other_money, sections)),
        "like_delivery": not is_for_sale and _is_delivery(products, over[:1]),
        "like_surcharges": _are_most(products, lambda name: name.endswith("+") and not name[-2:-1].isdigit()),
        "named_as_currencies": _are_most(products, lambda name: len(name) == 3 and currency_named(name) == name),
    }
    if is_large or is_lone or "named_after_price" in members[0].signs:
        near = list(dict.fromkeys(each for line in lines for each in _around(outline, line)))
        said = " | ".join(each.text[:200] for each in (*over, *near))
        about = f"{outline.page.url.rstrip('/').rpartition('/')[2]} {outline.page.title}"
        signs["beside_other_money"] = has_word_for("large_money", said) / (1 if is_large else 2)
        signs["called_price"] = (
            has_word_for("huge_goods" if size >= _HUGE else "sale", said)
            or has_word_for("price_list_page", f"{about} | {said}")
            or any(has_class_for("price", each.element.get("class", "")) for each in near)
        )
    return signs


def _are_most(products: list[Product], fits: Callable[[str], bool]) -> bool:
    """One `CUP` or `Stream+` is a name; a list of them is something else."""
    asked = products[: 2 * _MOST_ASKED]
    return sum(fits(each.name or "") for each in asked) > max(1, len(asked) / 2)


def _titles(outline: Outline, first: Claim) -> list[Line]:
    """The line that names a lone amount or some options; or the one over a list, which need be no heading."""
    if not (line := first.line) or "in_list" not in first.signs or first.value.group:
        return [line] if line else []
    is_title = line.number and line.element.tag not in HEADINGS and not outline.links_on(line.number - 1)
    return [outline.lines[line.number - 1]] if is_title else []


def _around(outline: Outline, line: Line) -> Iterator[Line]:
    return iter(outline.lines[max(0, line.number - _LINES_BEFORE) : line.number + _LINES_AFTER])


def _usual_price(products: list[Product]) -> float:
    """In a currency in which 500 is a large amount; else 0."""
    prices = [float(each.price) for each in products if each.price]
    return median_low(prices) if prices and (products[0].currency or "") in phrases("dear_currencies") else 0


def _is_round(product: Product) -> bool:
    return not product.unit and not (product.price or 0) % _ROUND


def _announces_other_money(heading: Line) -> bool:
    text = heading.text
    return len(text) < _LONGEST_HEADING and has_word_for("no_offers_section", text) and not has_word_for("free", text)


def _is_delivery(products: list[Product], over: list[Line]) -> bool:
    """Rates go by speed, carrier, zone or distance. One such name is enough under a heading about delivery."""
    names = [each.name or "" for each in products[: 2 * _MOST_ASKED]]
    rates = sum(has_word_for("delivery_rate", name) for name in names)
    if any(has_word_for("delivery", line.text) for line in over):
        return rates > 0 or all(has_word_for("delivery_zone", name) for name in names)
    return 2 * rates > len(names) > 1
