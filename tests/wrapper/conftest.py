import pytest

from minerador.page.page import Page
from minerador.wrapper.finder import find_records

NAMES = [
    f"{material} {thing}"
    for thing in ("Reading Lamp", "Kitchen Stool", "Wall Shelf", "Bread Basket")
    for material in ("Oak", "Brushed Steel", "Copper", "Woven Willow", "Slate")
]


def _page(html):
    return Page("https://fernhill.example/shop/", html.encode())


def _card(number, badge="", old=""):
    return (
        f'<li class="card"><img src="/img/{number}.jpg">{badge}<h3><a href="item-{number}">{NAMES[number]}</a></h3>'
        f'<p class="code">SKU: FH-{number}</p><p class="cost">{old}<span>${20 + number}.50</span></p>'
        "<button>Add to cart</button></li>"
    )


def _shop(cards):
    menu = "".join(f'<li><a href="/{number}">All about {name}</a></li>' for number, name in enumerate(NAMES))
    return f'<nav><ul>{menu}</ul></nav><main><ul class="grid">{"".join(cards)}</ul></main>'


@pytest.fixture(scope="session")
def names():
    return NAMES


@pytest.fixture(scope="session")
def page():
    return _page


@pytest.fixture(scope="session")
def card():
    return _card


@pytest.fixture(scope="session")
def shop():
    return _shop


@pytest.fixture(scope="session")
def values():
    """The values of the records of one page."""
    return lambda html, method="default": [list(each.values) for each in find_records([_page(html)], method).records]


@pytest.fixture(scope="session")
def fields():
    return lambda html: [each.fields for each in find_records([_page(html)]).records]
