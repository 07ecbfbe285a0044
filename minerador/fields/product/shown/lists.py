"""Products from lists and menus: each price is the anchor from which its card, and the name in it, is found."""

from collections.abc import Iterator, Sequence

from minerador.fields.claim import Claim
from minerador.fields.product.outline import Outline
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.anchors import find_anchors
from minerador.fields.product.shown.cards import Card, CardSearch
from minerador.fields.product.shown.details import describe, link_of
from minerador.fields.product.shown.sentences import sentence_claims
from minerador.fields.product.shown.titles import STRONG, Title, Titles
from minerador.fields.product.wording import (
    has_word_for,
    is_listed_as,
    names_no_product,
)
from minerador.fields.weights import Signs
from minerador.page.visibility import is_hidden

_HEADING_REACH = 8
_MOST_LINES_READ = 16


def card_claims(outline: Outline, tags: Sequence[PriceTag]) -> Iterator[Claim]:
    """The products of the cards, and then what the sentences outside them state."""
    if not tags:
        return
    titles = Titles(outline, tags)
    anchors, prose = find_anchors(outline, tags, titles)
    cards = CardSearch(outline, titles, anchors).cards()
    for card, name in _named(outline, cards, titles):
        if not names_no_product(name) and (claim := _claim(outline, titles, card, name)):
            yield claim
    named = {card.anchor.first for card in cards}
    unnamed = [anchor.tags[0] for anchor in anchors if anchor.first not in named and anchor.tags[0].label]
    seen = [tag for tag in prose + unnamed if not is_hidden(tag.line.element)]
    yield from sentence_claims(outline.page, seen)


def _named(outline: Outline, cards: list[Card], titles: Titles) -> Iterator[tuple[Card, str]]:
    """A size such as `Large` is named after the title above it, and so are the sizes that follow."""
    heading: Title | None = None
    previous = -1
    for card in cards:
        title, number, start = card.title, card.title.line.number, previous + 1
        previous = card.anchor.last
        if not title.is_variant:
            heading = title
            yield card, title.text
            continue
        above = [
            each
            for each in titles.among(range(max(start, number - 2 * _HEADING_REACH), number))
            if each.weight > (1 if number - each.line.number <= _HEADING_REACH else STRONG)
            and not outline.is_aside(each.line.element)
        ]
        if above or number - start > 2 * _HEADING_REACH:
            heading = max(reversed(above), key=lambda each: min(each.weight, STRONG), default=None)
        # A plan whose own title is `Monthly` takes a heading like `Yoga`, and can do without one like a slogan.
        if title.weight >= STRONG and not _heads_section(heading, title):
            yield card, title.text
        elif heading and not _is_page_title(heading):
            yield card, f"{heading.text} {title.text}"
        elif card.in_list:
            yield card, title.text


def _is_page_title(heading: Title) -> bool:
    return heading.line.element.tag == "h1" and heading.text.count(" ") > 4


def _heads_section(heading: Title | None, title: Title) -> bool:
    if not heading or heading.weight < STRONG or heading.text.count(" ") > 1:
        return False
    return heading.line.element.tag != title.line.element.tag


def _claim(outline: Outline, titles: Titles, card: Card, name: str) -> Claim | None:
    tags, line = card.anchor.tags, card.title.line
    caption = "" if line is tags[0].line else tags[0].label
    if has_word_for("no_product", f"{caption} | {tags[0].trail}"):
        return None
    if has_word_for("other_money", caption if card.in_list else f"{name} | {caption}"):
        return None
    lines = outline.lines[card.lines.start : card.lines.stop]
    if any(is_listed_as("no_sale_button", each.text) for each in lines[-2:]):
        return None
    others = [each for each in lines if each is not line and each.number not in titles.priced]
    details = describe(name, others[:_MOST_LINES_READ], card.title.rest or _described_after(tags[0]))
    details["url"] = link_of(outline, line, card.title.text)
    product = quote(tags, **details)
    if not product or (product.unit and has_word_for("job", " ".join(each.text for each in lines)[:600])):
        return None
    signs = Signs("product", in_list=card.in_list, beside_price=True, marked_as_title=card.title.weight >= STRONG)
    if not product.url and has_word_for("slogan", name):
        signs = Signs("product", beside_price=True, like_slogan=True)
    snippet = " | ".join(dict.fromkeys([line.text[:160], *(tag.text[:160] for tag in tags[:3])]))
    return Claim("products", product, outline.page, snippet, "list", signs, line)


def _described_after(tag: PriceTag) -> str:
    return tag.trail if tag.label and tag.trail[:1].isupper() and tag.trail.count(" ") > 2 else ""
