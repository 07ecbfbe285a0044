"""What stands around a name and a price: codes, brand, availability, features and the link."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice

from minerador.fields.product.memory import remembered
from minerador.fields.product.outline import Outline, short_text
from minerador.fields.product.prices.quote import Details
from minerador.fields.product.wording import (
    EDGE_MARKS,
    any_of,
    has_class_for,
    is_furniture,
    phrases,
    without_fillers,
)
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.visibility import is_hidden
from minerador.text import fold
from minerador.words import words_of

MAX_FEATURES = 200
_LONGEST_NOTE = 50
_CODE = r"(?=[\w./-]{0,30}\d)\w[\w./-]{1,38}\w(?![\w%])"
_LONGEST_LABEL = 24
_DIGIT = re.compile(r"\d")
_VALUES = {"sku": _CODE, "gtin": r"\d{8,14}\b", "brand": r"\w.{0,39}$"}
_STATES = ("OutOfStock", "PreOrder", "InStock")


def describe(name: str, lines: list[Line], features: str, card: Element) -> Details:
    """What these lines of a product's card say."""
    classed = (state for state in _STATES if has_class_for(state, card.get("class", "")))
    if not lines:
        return Details(name=name, features=shortened(features), availability=next(classed, None))
    texts = [line.text for line in lines]
    short = (line for line in lines if len(line.text) < _LONGEST_NOTE)
    marked = (line.text for line in short if has_class_for("brand", line.element.get("class", "")))
    sku = next(labelled("sku", texts), None)
    brand = next(labelled("brand", texts), None) or next(marked, None)
    plain = (text for text in texts if _describes(text, name, brand) and not (sku and sku in text))
    stock = availability(line.text for line in lines if _state_in(line.text) and not _is_unseen(line))
    features = features or next(plain, "")
    return Details(
        name=name, features=shortened(features), sku=sku, brand=brand, availability=stock or next(classed, None)
    )


def _is_unseen(line: Line) -> bool:
    block = line.element
    is_all_hidden = len(block) == 1 and not (block.text or "").strip() and is_hidden(block[0])
    return is_all_hidden or any(map(is_hidden, (block, *islice(block.iterancestors(), 2))))


def labelled(label: str, texts: list[str]) -> Iterator[str]:
    """The values that follow a label such as `SKU`, on its line or the next."""
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        if len(text) < 120 and (
            value := _value_after(label, text, following[:60] if len(text) < _LONGEST_LABEL else "")
        ):
            yield value


@remembered
def _value_after(label: str, text: str, following: str) -> str | None:
    both = f"{text}\n{following}"
    if label != "brand" and not _DIGIT.search(both):
        return None
    folded = fold(both)
    if not (found := _label_pattern(label).search(folded)) or found.start() >= len(text):
        return None
    return both[found.start(1) : found.end(1)] if len(folded) == len(both) else found[1].upper()


def valid_gtin(code: str | None) -> str | None:
    if not code or not code.isascii() or not code.isdigit() or len(code) not in (8, 12, 13, 14) or not int(code):
        return None
    from stdnum import ean

    return code if ean.is_valid(code) else None


def availability(texts: Iterable[str]) -> str | None:
    states = set(filter(None, map(_state_in, texts)))
    # Templates hold every state and hide all but one.
    return states.pop() if len(states) == 1 else None


@remembered
def _state_in(text: str) -> str | None:
    """`Not in stock` is tried before `In stock`."""
    words = words_of(text) if len(text) < _LONGEST_NOTE else []
    return next((state for state in _STATES if phrases(state).among(words)), None)


def shortened(text: str | None) -> str | None:
    """Features, cut at a word if they are long."""
    text = (text or "").strip(EDGE_MARKS.replace("(", ""))
    return (text if len(text) <= MAX_FEATURES else text[:MAX_FEATURES].rpartition(" ")[0]) or None


def link_of(outline: Outline, line: Line, name: str) -> str | None:
    """Where the line of a product's name leads, or else the only link around it."""
    block = line.element
    around = list(islice(block.iterancestors(), 4))
    inside = outline.links_on(line.number)
    if len(inside) > 1:
        inside = [link for link in inside if name[:40] in short_text(link)]
    nearby = (link for each in around if len(outline.span(each)) < 12 for link in islice(each.iter("a"), 1))
    for link in chain(inside, (each for each in around if each.tag == "a"), nearby):
        href = link.get("href", "").strip()
        if href and not href.startswith("#"):
            if link not in inside and link not in around and link.find(".//img") is None:
                return None
            return web_address(outline.page.resolve(href), href)
    return None


def web_address(resolved: str | None, written: str) -> str | None:
    """A link as it can be followed. On a saved file a relative link stays as written."""
    if resolved and resolved.startswith("file:") and not written.lower().startswith("file:"):
        return written
    return resolved if resolved and resolved.startswith(("http://", "https://")) else None


def _describes(text: str, name: str, brand: str | None) -> bool:
    if len(text) < 3 or text in (name, brand) or not any(map(str.isalpha, text[:20])):
        return False
    return not is_furniture(text) and bool(without_fillers(text[:60])) and not (name and name in text[: len(name) + 5])


@cache
def _label_pattern(label: str) -> re.Pattern[str]:
    marks = r"[.:#：\s]{1,4}" if label != "brand" else r"(?: ?: ?\n?|\n)"
    start = (
        "^"
        if label == "brand"
        else "(?<![a-z])" + "".join(f"(?<!{fold(word)} )" for word in phrases("other_code").written)
    )
    return re.compile(rf"{start}{any_of(f'{label}_label')}(?:{marks}|(?<=#))({_VALUES[label]})", re.M)
