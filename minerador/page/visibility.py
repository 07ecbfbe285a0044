"""What a reader does not see, and what is struck out, as far as the HTML alone can say."""

import re
from functools import cache

from minerador.page.dom import Element
from minerador.words import any_pattern

UNSEEN_TAGS = frozenset("script style template title svg select textarea iframe datalist object canvas".split())

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_FOR_SCREEN_READERS = re.compile(
    r"sr(?<![a-z]sr)-?(?:only|text|label)|visually[-_]?hidden|screen-?reader|off-?screen|"
    r"show-for-sr|accessible-text|assistive"
)
_HIDING_CLASSES = frozenset(("hidden", "hide", "d-none", "is-hidden", "u-hidden", "ng-hide", "invisible"))
# `hidden md:block` and `d-none d-lg-flex` show on a wide screen.
_SHOWN_WHEN_WIDE = re.compile(r"(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")
_STRIKING_TAGS = frozenset(("del", "s", "strike"))


def is_hidden(element: Element) -> bool:
    """Whether the element itself is hidden, or meant for screen readers only. Its ancestors are not asked."""
    return hides(element.get("class")) or is_switched_off(element)


def is_switched_off(element: Element) -> bool:
    """Whether the `hidden` attribute or an inline style hides the element."""
    names = element.keys()
    return "hidden" in names or ("style" in names and bool(_HIDING_STYLE.search(element.get("style", ""))))


def hides(classes: str | None) -> bool:
    """Whether a `class` attribute holds one of the names that style sheets commonly hide by."""
    if not classes:
        return False
    if _FOR_SCREEN_READERS.search(classes.lower()):
        return "not-sr-only" not in classes
    return not _HIDING_CLASSES.isdisjoint(classes.split()) and not _SHOWN_WHEN_WIDE.search(classes)


def is_struck(element: Element) -> bool:
    """Whether the element itself is drawn with a line through it, or classed as a former price."""
    return strikes(str(element.tag), element.get("class", ""), element.get("style", ""))


def strikes(tag: str, classes: str, style: str = "") -> bool:
    return (
        tag in _STRIKING_TAGS
        or "line-through" in style
        or bool(classes and _striking_classes().search(classes.lower()))
    )


@cache
def _striking_classes() -> re.Pattern[str]:
    former, price = any_pattern("style.former"), any_pattern("style.price")
    # In `price-list-item` and `price-old-new` the word belongs to what follows it.
    return re.compile(
        rf"(?<![a-z])(?<!price[-_]){former}[-_]*(?:at[-_]*)?{price}"
        rf"|{price}[-_]*(?:item[-_]*)?(?!regular|list[\w-]|de\w){former}|{any_pattern('style.struck')}"
    )
