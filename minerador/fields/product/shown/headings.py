"""Gives a name the heading that it needs: `Adult` becomes `Monthly pass Adult`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from minerador.fields.claim import Claim
from minerador.fields.product.outline import Outline
from minerador.fields.product.wording import EDGE_MARKS, has_word_for, is_furniture, is_option, is_sentence
from minerador.money.amounts import find_prices
from minerador.page.lines import Line

_MOST_WORDS = 5


def with_headings(outline: Outline, claims: Sequence[Claim]) -> list[Claim]:
    """An option needs its heading, and so does a name that comes back under another heading at another price."""
    prices: defaultdict[str | None, set[Decimal | None]] = defaultdict(set)
    for claim in claims:
        prices[claim.value.name].add(claim.value.price)
    needy = {}
    headings: defaultdict[str | None, set[str | None]] = defaultdict(set)
    for index, claim in enumerate(claims):
        name = claim.value.name
        if claim.line and not claim.value.url and (len(prices[name]) > 1 or is_option(name)):
            needy[index] = heading = heading_over(outline, claim.line)
            headings[name].add(heading)
    headed = list(claims)
    for index, heading in needy.items():
        product = claims[index].value
        if heading and heading not in product.name and (len(headings[product.name]) > 1 or is_option(product.name)):
            group = f"{heading} {product.group}" if product.group else heading if is_option(product.name) else None
            headed[index] = replace(
                claims[index], value=replace(product, name=f"{heading} {product.name}", group=group)
            )
    return headed


def heading_over(outline: Outline, line: Line) -> str | None:
    """The nearest heading, if it is short enough to be a part of a name, and more than a word such as `Prices`."""
    heading = next((each for each in outline.headings_before(line) if not find_prices(each.text, None)), None)
    text = heading.text.strip(EDGE_MARKS) if heading else ""
    if not text or text.count(" ") >= _MOST_WORDS or is_furniture(text) or is_sentence(text):
        return None
    return None if has_word_for("slogan", text) else text
