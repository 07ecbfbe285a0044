"""Products from shop grids, menus and plain rows: each card gives one, or one for each of its options."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from minerador.fields.claim import Claim
from minerador.fields.product.outline import Outline
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.anchors import find_anchors
from minerador.fields.product.shown.cards import NEAR, WITHIN_SIGHT, Card, find_cards
from minerador.fields.product.shown.details import describe, link_of
from minerador.fields.product.shown.names import TABLE, Name, Names
from minerador.fields.product.shown.options import split_option, variants_of, with_options
from minerador.fields.product.shown.sentences import sentence_claims
from minerador.fields.product.value import Product
from minerador.fields.product.wording import has_word_for, is_listed_as, is_sentence
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.visibility import is_hidden

_MOST_LINES_READ = 16
_MOST_WORDS_IN_TITLE = 5


def card_claims(outline: Outline, tags: Sequence[PriceTag]) -> Iterator[Claim]:
    """The products of the cards, and then what the sentences outside them state."""
    tags = with_options(outline, tags)
    names = Names(outline, tags)
    anchors, prose = find_anchors(outline, tags, names)
    for card in find_cards(outline, names, anchors):
        first = card.anchor.tags[0]
        if card.name and not _is_loose(outline, card, card.name):
            yield from _claims(outline, card, card.name)
        elif first.option and (card.in_list or len(card.anchor.tags) > 1):
            yield from _claims(outline, card, Name("", first.line, Signs(TABLE), 0))
        elif first.label or first.trail:
            prose.append(first)
    yield from sentence_claims(outline.page, [tag for tag in prose if not is_hidden(tag.line.element)])


def _is_loose(outline: Outline, card: Card, name: Name) -> bool:
    """A figure or two with captions under them, or a lone amount in a sentence or near plain text, has no name."""
    tag, distance = card.anchor.tags[0], card.anchor.first - name.line.number
    if distance < 0 and not name.is_set_off and ("long" in name.signs or not card.in_list):
        return True
    if tag.option and name.line.element.tag == "h1" and name.text.count(" ") >= _MOST_WORDS_IN_TITLE:
        return True
    if card.in_list or (len(card.anchor.tags) > 1 and tag.option):
        return name.score < -1 and name.line.number not in outline.span(card.element)
    if "like_sentence" in name.signs:
        return True
    if is_sentence(f"{tag.label} {tag.trail if distance else ''}") or (is_sentence(name.text) and "long" in name.signs):
        return True
    if not distance:
        return not name.is_set_off and tag.trail.count(" ") > 1
    return not name.is_set_off or not 0 < distance <= (NEAR if tag.label else WITHIN_SIGHT)


def _claims(outline: Outline, card: Card, name: Name) -> Iterator[Claim]:
    tags, line = card.anchor.tags, name.line
    lines = outline.lines[card.lines.start : card.lines.stop]
    priced = {tag.line for tag in tags}
    others = [each for each in lines if each is not line and each not in priced][:_MOST_LINES_READ]
    variants, title = variants_of(tags), name.text
    if len(variants) > 1 and not variants[0][0] and variants[1][0]:
        title, option = split_option(title)
        variants[0] = option, variants[0][1]
    details = describe(title, others, name.rest or _described_after(tags[0]), card.element)
    details["url"] = link_of(outline, line, name.text)
    signs = _signs(card, name, lines, is_linked=bool(details["url"])).plus(in_list=card.in_list or len(variants) > 1)
    for option, own in variants:
        # One size under a title is a part of the name, and several are variants.
        group = title if title and len(variants) > 1 else None
        details["name"] = f"{title} {option}".strip() if own[0].label or len(variants) > 1 else title or option
        if details["name"] and (product := quote(own, **details)):
            snippet = " | ".join(dict.fromkeys([line.text[:160], *(tag.text[:160] for tag in own[:3])]))
            product = replace(product, group=group) if group else product
            noticed = signs.plus(like_wage=True) if _is_wage(product, lines) else signs
            yield Claim("products", product, outline.page, snippet, "list", noticed, line)


def _signs(card: Card, name: Name, lines: list[Line], *, is_linked: bool) -> Signs:
    tag, is_after = card.anchor.tags[0], name.line.number > card.anchor.first
    caption = "" if name.line is tag.line else tag.label
    is_banner = name.line.element.tag == "h1" and not card.in_list
    is_other_money = (
        has_word_for("no_product", f"{caption} | {tag.trail}")
        or has_word_for("other_money", caption if card.in_list else f"{name.text} | {caption}")
        or (is_after and has_word_for("estimate", name.text))
    )
    return Signs(
        "product",
        marked_as_title=name.is_set_off,
        like_slogan=not is_linked and (is_banner or has_word_for("slogan", name.text)),
        named_after_price=is_after and not name.is_set_off,
        captioned_as_other_money=is_other_money,
        asks_for_no_purchase=any(is_listed_as("no_sale_button", each.text) for each in lines[-2:]),
    )


def _is_wage(product: Product, lines: list[Line]) -> bool:
    """A nursery too has full-time places, but not by the hour."""
    if product.url and not product.unit:
        return False
    said = " | ".join([line.text[:200] for line in lines[:_MOST_LINES_READ]])
    return has_word_for("job", said) or (is_listed_as("hour", product.unit or "") and has_word_for("job_terms", said))


def _described_after(tag: PriceTag) -> str:
    return tag.trail if tag.label and tag.trail[:1].isupper() and tag.trail.count(" ") > 2 else ""
