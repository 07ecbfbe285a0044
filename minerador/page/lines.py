"""One walk over the DOM, giving the visible text as lines, with the links and images among them."""

import re
from typing import NamedTuple

from lxml import etree

from minerador.page.dom import Element
from minerador.text import tidy


class Line(NamedTuple):
    """Visible text between two block boundaries. `element` is the innermost block that holds it."""

    text: str
    element: Element
    number: int


class Link(NamedTuple):
    """An `<a>` or `<area>`. `href` stands as written; `line` is the number of the line it is on, or just before."""

    href: str
    element: Element
    line: int

    @property
    def text(self) -> str:
        return text_of(self.element)


class Image(NamedTuple):
    """An `<img>`, with the number of the line it is on, or just before."""

    element: Element
    line: int


class Layout(NamedTuple):
    lines: list[Line]
    links: list[Link]
    images: list[Image]


BLOCK_TAGS = frozenset(
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup html legend li main marquee menu nav ol p pre section "
    "summary table tbody td tfoot th thead tr ul".split()
)
UNSEEN_TAGS = frozenset("script style template title svg select textarea iframe datalist object canvas".split())
_BLOCK, _UNSEEN, _BREAK, _LINK, _IMAGE, _SPAN = range(1, 7)
_ROLES: dict[object, int] = (
    dict.fromkeys(BLOCK_TAGS, _BLOCK)
    | dict.fromkeys(UNSEEN_TAGS, _UNSEEN)
    | {"br": _BREAK, "hr": _BREAK, "a": _LINK, "area": _LINK, "img": _IMAGE}
    | dict.fromkeys(("span", "label", "small", "strong", "b", "time"), _SPAN)
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.I)


def read_layout(root: Element) -> Layout:
    """Hidden blocks count as visible, since tabs and dialogs hold real details; hidden spans are decoys."""
    lines: list[Line] = []
    links: list[Link] = []
    images: list[Image] = []
    pieces: list[str] = []
    blocks = [root]
    role_of = _ROLES.get

    def end_line() -> None:
        joined = "".join(pieces)
        pieces.clear()
        if not joined.isspace() and (text := tidy(joined)):
            lines.append(Line(text, blocks[-1], len(lines)))

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        role = role_of(element.tag)
        if event == "end":
            if role == _BLOCK:
                if pieces:
                    end_line()
                blocks.pop()
            text = element.tail
            if text and pieces and role in (_SPAN, _LINK) and _starts_new_word(pieces[-1], text):
                pieces.append(" ")
        else:
            if role == _UNSEEN or (role == _SPAN and _is_hidden(element)):
                walk.skip_subtree()
                continue
            text = element.text
            if role in (_BLOCK, _BREAK):
                if pieces:
                    end_line()
                if role == _BLOCK:
                    blocks.append(element)
                    if text and "\n" in text and element.tag == "pre":
                        *rows, text = text.split("\n")
                        for row in rows:
                            pieces.append(row)
                            end_line()
            elif role == _IMAGE:
                images.append(Image(element, len(lines)))
            elif role:
                if role == _LINK and (href := element.get("href")):
                    links.append(Link(href.strip(), element, len(lines)))
                if pieces and (_follows_link(element, role) or (text and _starts_new_word(pieces[-1], text))):
                    pieces.append(" ")
        if text and (pieces or not text.isspace()):
            pieces.append(text)
    end_line()
    return Layout(lines, links, images)


def text_of(element: Element) -> str:
    """The visible text inside an element, on one line."""
    if len(element) == 0:
        return tidy(element.text or "")
    tail = tidy(element.tail or "")
    text = " ".join(line.text for line in read_layout(element).lines)
    return text.removesuffix(tail).rstrip() if tail else text


def _is_hidden(element: Element) -> bool:
    style = element.get("style")
    return bool(style and _NOT_DISPLAYED.search(style))


def _follows_link(element: Element, role: int) -> bool:
    if role != _LINK:
        return False
    previous = element.getprevious()
    return previous is not None and previous.tag == "a" and previous.get("href") != element.get("href")


def _starts_new_word(before: str, after: str) -> bool:
    """Whether texts that touch at a tag are two words, which style sheets set apart, and not one split value."""
    last, first = before[-1], after[0]
    if last.isdigit():
        return first.isalpha() and after[1:3].isalpha()
    return last.islower() and (first.isupper() or first.isdigit())
