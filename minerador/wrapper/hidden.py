"""Tells which elements a reader does not see, as far as the HTML alone can say."""

import re

from minerador.page.dom import Element

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_FOR_SCREEN_READERS = re.compile(
    r"sr(?<![a-z]sr)-?(?:only|text|label)|visually[-_]?hidden|screen-?reader|off-?screen|"
    r"show-for-sr|accessible-text|assistive"
)
_HIDING_CLASSES = frozenset(("hidden", "hide", "d-none", "is-hidden", "u-hidden", "ng-hide", "invisible"))
# `hidden md:block` and `d-none d-lg-flex` show on a wide screen.
_SHOWN_WHEN_WIDE = re.compile(r"(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")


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
