import pytest
from lxml import etree

from minerador.page.dom import parse_html
from minerador.page.visibility import is_hidden
from minerador.wrapper.finder import find_records
from minerador.wrapper.lists import find_lists

LAYOUTS = {
    "definition list": ("<dl>{}</dl>", "<dt><a href=/x>{name}</a><dd>{about}"),
    "two rows": (
        "<table>{}</table>",
        "<tr><td><b><a href=/x>{name}</a></b></td></tr><tr><td><i>{about}</i></td></tr>",
    ),
    "loose lines": ("<h1>Results</h1>{}<hr><small>Page 1</small>", "<a href=/x>{name}</a><br>{about}<br><br>"),
    "headings": ("<div>{}</div>", "<h3><a href=/x>{name}</a></h3><p>{about}</p>"),
    "unclosed tags": ("<ul>{}</ul>", "<li><a href=/x>{name}</a><br><font size=2>{about}"),
    "under a heading row": (
        "<table><tr><th>Item<th>Notes</tr>{}</table>",
        "<tr><td><a href=/x>{name}</a><td>{about}</tr>",
    ),
    "in an unclosed noscript": (
        "<head><noscript><body><table>{}</table>",
        "<tr><td><a href=/x>{name}</a><td>{about}</tr>",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, names, values):
    frame, record = LAYOUTS[layout]
    wanted = [[name, f"Made in batch {number}, by hand."] for number, name in enumerate(names[:8])]
    assert values(frame.format("".join(record.format(name=name, about=about) for name, about in wanted))) == wanted


def test_a_grid_is_read_by_its_cards(names, card, fields):
    rows = ("".join(map(card, range(start, min(start + 3, 7)))) for start in (0, 3, 6))
    assert [each["name"] for each in fields("".join(f'<ul class="row">{row}</ul>' for row in rows))] == names[:7]


def test_adverts_are_left_out(names, card, shop, fields):
    advert = '<li class="promo"><div><a href="/club">Join our club today</a></div></li>'
    cards = [card(0), card(1), advert, card(2), card(3), advert, card(4)]
    assert [each["name"] for each in fields(shop(cards))] == names[:5]


def test_records_added_by_scrolling_are_found(names, card, fields):
    cards = [card(number).replace("<li", "<div").replace("</li", "</div") for number in range(12)]
    html = f'<main>{"".join(cards[:6])}<div class="more">{"".join(cards[6:])}</div></main>'
    assert [each["name"] for each in fields(html)] == names[:12]


def test_every_list_is_offered_and_the_page_is_untouched(card, shop):
    root = parse_html(shop(map(card, range(4))))
    before = etree.tostring(root)
    lists = find_lists(root)
    assert [element.get("class") for (element,) in lists[0].records] == ["card"] * 4
    assert any(len(each.records) == 20 for each in lists[1:])
    assert etree.tostring(root) == before


def test_a_list_that_every_page_shares_is_not_the_main_one(names, page):
    tips = "".join(f"<p><a href=/t>Caring for your {name}</a><br>Wipe it, then dry it.</p>" for name in names[:9])

    def results(chosen):
        items = "".join(f"<li><a href=/x>{name}</a><br>Sold in our shop as {name}.</li>" for name in chosen)
        return page(f"<div>{tips}</div><ol>{items}</ol>")

    assert find_records([results(names[:5])]).records[0].values[0].startswith("Caring")
    listing = find_records([results(names[:5]), results(names[5:10]), results(names[10:11])])
    assert [record.values[0] for record in listing.records] == names[:11]


@pytest.mark.parametrize("method", ["default", "mait"])
@pytest.mark.parametrize("html", ["", "<p>One line.</p>", "<div>" * 3000 + "Deep", "<br>" * 50])
def test_pages_without_a_list(html, method, values):
    assert values(html, method) == []


@pytest.mark.parametrize(
    ("attributes", "hidden"),
    [
        ("hidden", True),
        ('style="DISPLAY: none"', True),
        ('class="price visually-hidden"', True),
        ('class="hidden"', True),
        ('class="hidden md:block"', False),
        ('class="overflow-hidden hidden-xs"', False),
        ('aria-hidden="true"', False),
    ],
)
def test_hidden(attributes, hidden):
    assert is_hidden(next(parse_html(f"<p {attributes}>x</p>").iter("p"))) is hidden
