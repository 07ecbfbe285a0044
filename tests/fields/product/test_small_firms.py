"""Price lists as small firms write them, and money that only looks like one."""

import json

import pytest


def rows(template, *entries):
    return "".join(template.format(*entry.split("|")) for entry in entries)


def shown(found):
    return [f"{name}|{price}" for name, price in found]


CUTS = ("Dry Cut|18", "Skin Fade|24", "Hot Shave|30", "Beard Trim|12")


@pytest.mark.parametrize(
    "html",
    [
        f"<h2>Fees</h2><p>{rows('${1} – {0}<br>', *CUTS)}</p>",
        rows("<p>${1} {0}</p>", *CUTS),
        rows("<div class=card><h2>${1}</h2><p>{0}</p></div>", *CUTS),
        f"<div>{rows('<p>{0}</p>', *CUTS)}</div><div>{rows('<p>${1}</p>', *CUTS)}</div>",
        f"<h2>Gents (prices in dollars)</h2><table>{rows('<tr><td>{0}<td>{1}', *CUTS)}</table>",
        f"<h2>Preise</h2>{rows('<p>{0} {1},-</p>', *CUTS)}",
        rows("<li>{0} <i>with a wash and a hot towel</i> <b>${1}</b>", *CUTS),
        rows("<div><span>{0}</span><span>from ${1}</span></div>", *CUTS),
        rows("<div class=c><h3>{0}</h3><div>Booking fee</div><div>$2</div><div>${1}</div></div>", *CUTS),
    ],
)
def test_shapes_of_list(offers, html):
    assert shown(offers(html)) == list(CUTS)


def test_captions_that_come_back_name_variants(offers):
    html = rows("<h3>{0}</h3><p>Puppies ${1}<br>Big dogs ${2}</p>", "Bath|30|45", "Groom|50|70")
    assert shown(offers(html)) == ["Bath Puppies|30", "Bath Big dogs|45", "Groom Puppies|50", "Groom Big dogs|70"]


def test_periods_do_without_a_slogan(offers):
    html = "<h1>The finest camp on the whole river</h1><table><tr><td>Daily<td>$30<tr><td>Weekly<td>$100</table>"
    assert shown(offers(html)) == ["Daily|30", "Weekly|100"]


def test_a_bulk_rate_is_no_second_product(offers):
    html = "<table><tr><th>Feed<th>1-99 kg<th>From 100 kg<tr><td>Oats<td>$0.70<td>$0.60</table>"
    assert shown(offers(html)) == ["Oats 1-99 kg|0.70"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Come by any day. Eggs are $6 a dozen and raw honey is $12 a jar.", ["Eggs|6", "raw honey|12"]),
        ("We charge $350 for a boiler flush, all in.", ["boiler flush|350"]),
        ("The price of a home visit is $80 on any weekday.", ["home visit|80"]),
        ("Yes, we can engrave names for $5 each.", ["engrave names|5"]),
        ("Depois da avaliação, a sessão na Clínica Ipê custa R$ 90,00 à vista.", ["sessão|90.00"]),
        ("Your policy caps lost luggage at $250.", []),
        ("A taxi from the station costs about $12.", []),
        ("“The full service was only $90 and they were quick.”", []),
    ],
)
def test_sentences(offers, sentence, expected):
    assert shown(offers(f"<p>{sentence}</p>")) == expected


@pytest.mark.parametrize("heading", ["Our results", "Faça sua doação", "Delivery charges", "Rebates", "Loan rates"])
def test_a_section_about_other_money_ends_at_the_next_heading(offers, heading):
    html = f"<h2>{heading}</h2><ul><li>North $40<li>South $60</ul><h2>Cuts</h2><ul>{rows('<li>{0} ${1}', *CUTS)}</ul>"
    assert shown(offers(html)) == list(CUTS)


def test_large_round_sums_need_something_that_calls_them_prices(offers):
    sums = "<ul><li>Simple Will: $500<li>Living Trust: $2,500</ul>"
    assert offers(f"<h2>Good to know</h2>{sums}") == []
    assert shown(offers(f"<h2>Flat fees</h2>{sums}")) == ["Simple Will|500", "Living Trust|2500"]


def test_words_for_other_money_may_be_part_of_a_listed_name(offers):
    goods = ("Oak Threshold|19", "Invoice Book|7", "Raised Bed|89")
    assert shown(offers(rows("<li>{0} ${1}", *goods))) == list(goods)


def test_a_blog_offers_nothing(offers):
    assert offers(rows("<li>{0} ${1}", *CUTS), path="blog/what-barbers-charge") == []


def test_a_tariff_in_the_offers_of_one_item(offers):
    tariff = [{"@type": "Offer", "name": name, "price": price} for name, price in (("Day Pass", 35), ("Lesson", 20))]
    markup = json.dumps({"@type": "Product", "name": "Climbing", "offers": tariff})
    found = offers(f'<script type="application/ld+json">{markup}</script><p>Welcome</p>')
    assert shown(found) == ["Climbing Lesson|20", "Climbing Day Pass|35"]


@pytest.mark.parametrize("marked", [False, True])
def test_the_firms_name_is_no_product(mine, marked):
    markup = json.dumps({"@type": "Product", "name": "Used laptop", "offers": {"@type": "Offer", "price": "289"}})
    html = (
        "<title>Fernhill Computers - repairs</title>"
        + f'<script type="application/ld+json">{markup}</script>' * marked
        + "<h1>Fernhill Computers</h1><p>Repairs</p>"
        + "<section><h2>Used laptop</h2><p>$289</p><button>Add to basket</button></section>"
    )
    assert [(product.name, product.price) for product in mine(html, path="")] == [("Used laptop", 289)]


@pytest.mark.parametrize("heading", ["Low interest rates", "Representative example", "Estimated monthly payments"])
def test_a_dealers_words_on_finance_do_not_hide_its_stock(offers, heading):
    cars = {"Tern Hatch 1.2": "8495", "Tern Estate 1.6": "11995", "Heron Van 2.0": "14250"}
    cards = "".join(
        f"<li><a href='/{price}'>{name}</a><p class=price>${price}</p></li>" for name, price in cars.items()
    )
    assert offers(f"<h2>{heading}</h2><ul>{cards}</ul>") == list(cars.items())
