"""Recognises a page that has its site's menus, and leaves what it is about to its scripts."""

import re
from itertools import islice

from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page

_MOST_CONTENT = 250
"""Characters: a title, a line under it and a notice that scripts are needed."""
_MOST_MENU_ENTRIES = 15
_FRAME_TAGS = ("nav", "header", "footer", "aside", "noscript")
_MOUNT = re.compile(
    r"(?<!fb-)(?:app|root|main|content|next|nuxt|products?|results|list(?:ing)?|grid|catalog\w*)$", re.I
)


def is_frame_only(page: Page) -> bool:
    """Whether it has a program, an empty element for that to fill, and next to no text outside its menus."""
    if all("json" in script.get("type", "") for script in page.elements("script")):
        return False
    content = (line for line in page.lines if next(line.element.iterancestors(*_FRAME_TAGS), None) is None)
    lines = [line for line in islice(content, _MOST_CONTENT) if line.element.tag not in _FRAME_TAGS]
    linked = {link.line for link in page.links}
    menu = [line for line in lines if line.number in linked and _is_menu_entry(line)][:_MOST_MENU_ENTRIES]
    said = sum(len(line.text) for line in lines if line not in menu)
    is_bare = said < _MOST_CONTENT and len(lines) - len(menu) < _MOST_MENU_ENTRIES / 3
    return is_bare and any(map(_is_mount, page.root.iter("div", "main", "section", "ul", "tbody", "app-root")))


def _is_menu_entry(line: Line) -> bool:
    return not any(map(str.isdigit, line.text)) and (line.text.count(" ") < 3 or len(line.element) > 2)


def _is_mount(element: Element) -> bool:
    """It may hold a word such as `Loading`."""
    is_named = element.tag in ("main", "app-root") or bool(_MOUNT.search(element.get("id", "")))
    return is_named and len(element) < 2 and len("".join(map(str, element.itertext())).split()) < 4
