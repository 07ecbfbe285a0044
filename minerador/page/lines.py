"""One walk over the DOM, giving the visible text as lines, with the links and images among them."""

from collections.abc import Iterator
from typing import NamedTuple

from minerador.page.dom import Element
from minerador.page.visibility import UNSEEN_TAGS, is_switched_off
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
_BLOCK, _SPAN, _LINK, _BREAK, _IMAGE, _UNSEEN = range(1, 7)
_ROLES: dict[object, int] = (
    dict.fromkeys(BLOCK_TAGS, _BLOCK)
    | dict.fromkeys(UNSEEN_TAGS, _UNSEEN)
    | {"br": _BREAK, "hr": _BREAK, "a": _LINK, "area": _LINK, "img": _IMAGE}
    | dict.fromkeys(("span", "label", "small", "strong", "b", "time"), _SPAN)
)


def read_layout(root: Element) -> Layout:
    """Hidden blocks count as visible, since tabs and dialogs hold real details; hidden spans are decoys.

    This loop runs for every element of every page, which is why it is one function and repeats itself a little.
    """
    lines: list[Line] = []
    links: list[Link] = []
    images: list[Image] = []
    pieces: list[str] = []
    # A named tuple's own constructor is written in Python, and costs three times as much.
    role_of, new = _ROLES.get, tuple.__new__

    def end_line() -> None:
        if text := tidy("".join(pieces)):
            lines.append(new(Line, (text, block, len(lines))))
        pieces.clear()

    block = root
    children: Iterator[Element] = iter((root,))
    opened: list[tuple[Iterator[Element], Element, int | None, Element]] = []
    while True:
        element = next(children, None)
        if element is None:
            if not opened:
                break
            children, element, role, outer = opened.pop()
        else:
            role, outer = role_of(element.tag), block
            if role == _UNSEEN or (role == _SPAN and is_switched_off(element)):
                role = None
            else:
                text = element.text
                if role == _BLOCK:
                    if pieces:
                        end_line()
                    block = element
                    if text and element.tag == "pre":
                        *rows, text = text.split("\n")
                        for row in rows:
                            pieces.append(row)
                            end_line()
                elif role == _SPAN:
                    if pieces and text and _starts_new_word(pieces[-1], text):
                        pieces.append(" ")
                elif role == _LINK:
                    if href := element.get("href"):
                        links.append(new(Link, (href.strip(), element, len(lines))))
                    if pieces and not pieces[-1].isspace() and _is_set_apart(element, pieces[-1], text):
                        pieces.append(" ")
                elif role == _IMAGE:
                    images.append(new(Image, (element, len(lines))))
                elif role == _BREAK and pieces:
                    end_line()
                if text and (pieces or not text.isspace()):
                    pieces.append(text)
                if len(element):
                    opened.append((children, element, role, outer))
                    children = element.iterchildren()
                    continue
        if role == _BLOCK:
            if pieces:
                end_line()
            block = outer
        if opened and (text := element.tail):
            if pieces:
                if role in (_SPAN, _LINK) and _starts_new_word(pieces[-1], text):
                    pieces.append(" ")
                pieces.append(text)
            elif not text.isspace():
                pieces.append(text)
    end_line()
    return Layout(lines, links, images)


def text_of(element: Element) -> str:
    """The visible text inside an element, on one line."""
    if len(element) == 0:
        return tidy(element.text or "")
    return " ".join([line.text for line in read_layout(element).lines])


def _is_set_apart(link: Element, before: str, text: str | None) -> bool:
    previous = link.getprevious()
    if previous is not None and previous.tag == "a" and previous.get("href") != link.get("href"):
        return True
    return bool(text and _starts_new_word(before, text))


def _starts_new_word(before: str, after: str) -> bool:
    """Whether texts that touch at a tag are two words, which style sheets set apart, and not one split value."""
    last, first = before[-1], after[0]
    if last.isdigit():
        return first.isalpha() and after[1:3].isalpha()
    return last.islower() and (first.isupper() or first.isdigit())
