"""Tells offers from other money that is laid out like them: donations, limits, awards, wages, delivery charges."""

from collections import defaultdict
from collections.abc import Sequence

from minerador.fields.claim import Claim
from minerador.fields.product.outline import HEADINGS, Outline, kind_of
from minerador.fields.product.wording import has_class_for, has_word_for, phrases
from minerador.page.lines import Line

_LONGEST_HEADING = 90
_CARD_REACH = 8
_MOST_ASKED = 5
_LARGE, _HUGE, _ROUND = 500, 10_000, 50


def on_offer(outline: Outline, claims: Sequence[Claim]) -> list[Claim]:
    """The claims whose section is not about other money, less the lists of large sums that nothing calls prices."""
    if not claims:
        return []
    lists: defaultdict[object, list[Claim]] = defaultdict(list)
    for claim in claims:
        if line := claim.line:
            over = outline.headings_over(line)
            # A page's own title speaks of too much to rule out a section under it.
            sections = over[:1] + [each for each in over[1:2] if each.element.tag != "h1"]
            if not any(map(_is_other_money, sections + [line] * ("in_list" not in claim.signs))):
                lists[kind_of(line.element)].append(claim)
    return [
        claim
        for members in lists.values()
        if not all(map(_is_sum, members))
        or _are_headed_cards(members)
        or any(_is_called_price(outline, each.line) for each in members[:_MOST_ASKED] if each.line)
        for claim in members
    ]


def _is_other_money(heading: Line) -> bool:
    text = heading.text
    return len(text) < _LONGEST_HEADING and has_word_for("no_offers_section", text) and not has_word_for("free", text)


def _is_sum(claim: Claim) -> bool:
    """Limits, prizes, funds and wages are large, and have no link, lower bound or former price."""
    product = claim.value
    if not product.price or product.url or product.from_price or product.old_price or product.sku:
        return False
    if product.price < _LARGE or (product.currency or "").lower() not in phrases("dear_currencies"):
        return False
    # In a list they are round too, or huge.
    return "in_list" not in claim.signs or (not product.unit and (product.price >= _HUGE or not product.price % _ROUND))


def _are_headed_cards(members: list[Claim]) -> bool:
    return len(members) > 1 and all(each.line and each.line.element.tag in HEADINGS for each in members)


def _is_called_price(outline: Outline, line: Line) -> bool:
    page = outline.page
    near = outline.lines[max(0, line.number - 3) : line.number + _CARD_REACH]
    if any(has_class_for("price", each.element.get("class", "")) for each in near):
        return True
    texts = [each.text[:200] for each in (*outline.headings_over(line), *near)]
    said = " | ".join([page.url.rstrip("/").rpartition("/")[2].replace("_", " "), page.title, *texts])
    return has_word_for("price_list_page", said) or has_word_for("sale", said)
