"""Whether a page's own product can be had. What the page plainly shows beats what it states for machines."""

import re
from collections.abc import Iterator

from minerador.fields.product.outline import short_text
from minerador.fields.product.own_page.area import Area
from minerador.fields.product.value import SOLD_OUT
from minerador.fields.product.wording import has_word_for, is_listed_as, is_option
from minerador.page.lines import Line
from minerador.page.visibility import is_hidden

_BETWEEN_PARTS = re.compile(r" [-–—|] |[:(]")
_CLOSE = 12
"""Lines from the title or the price, within which a note is about the product itself."""
_SAYING = {"OutOfStock": ("OutOfStock", "offer.gone"), "PreOrder": ("PreOrder",), "InStock": ("InStock",)}


def stock_of(area: Area, stated: str | None) -> str | None:
    notes = list(_notes(area))
    states = {state for state, _ in notes}
    first = next(iter(area.buttons), None)
    can_buy = bool(first and first.is_enabled)
    refusals = [line for state, line in notes if state in SOLD_OUT and _is_plain(line, area)]
    # Templates hold a badge for every state and leave the choice to a style sheet, so the button has the last word.
    is_another_button = first and any(
        line.element.tag == "button" and line.number + _CLOSE < first.line for line in refusals
    )
    if refusals and (is_another_button or (not can_buy and "InStock" not in states)):
        return stated if stated in SOLD_OUT else "OutOfStock"
    if states == {"InStock"} and can_buy and stated in SOLD_OUT:
        return "InStock"
    if stated:
        return stated
    # A button that is switched off with no word of why waits for a size, or for its script.
    if can_buy or (first and not states):
        return "PreOrder" if states == {"PreOrder"} else "InStock"
    return states.pop() if len(states) == 1 else None


def _notes(area: Area) -> Iterator[tuple[str, Line]]:
    """What the lines say, as far as the first way to buy or a little past the price."""
    anchors = [area.start, *(tag.line.number for tag in area.prices), *(each.line for each in area.buttons[:1])]
    reach = max(anchors) + _CLOSE
    for line in area.captions:
        if line.element.tag in ("button", "input") or line.number <= reach:
            states = (state for state, lists in _SAYING.items() if any(has_word_for(each, line.text) for each in lists))
            if (state := next(states, None)) and _is_seen(line, area) and not _is_of_another(line, area):
                yield state, line


def _is_plain(line: Line, area: Area) -> bool:
    """Whether it is about the whole product, now: `XL - sold out`, `if sold out` and a row of badges are not."""
    if any(is_listed_as(name, line.text.rpartition(":")[2]) for name in _SAYING["OutOfStock"]):
        return True
    pieces = (short_text(each) for each in area.outline.inlines(line.element) if not len(each))
    badges = {text for text in pieces if text and text in line.text and not any(map(str.isdigit, text))}
    is_of_option = any(map(is_option, _BETWEEN_PARTS.split(line.text)))
    return len(badges) < 2 and not is_of_option and not has_word_for("offer.condition", line.text)


def _is_seen(line: Line, area: Area) -> bool:
    hidden = (each for each in line.element.iterdescendants() if is_hidden(each))
    return area.is_seen(line.element) and not any(line.text in short_text(each) for each in hidden)


def _is_of_another(line: Line, area: Area) -> bool:
    """Whether it stands in an entry of a list, such as a size or a related product."""
    for entry in line.element.iterancestors("li", "label", "a", "tr"):
        span = area.outline.span(entry)
        is_own = area.start in span or any(tag.line.number in span for tag in area.prices)
        if len(span) > 1 and not is_own and not has_word_for("offer.stock_label", short_text(entry, " ")):
            return True
    return False
