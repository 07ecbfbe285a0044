"""Shop grids, menus and plans, in the shapes that common site builders give them."""

from decimal import Decimal

import pytest

GOODS = [("Linen Apron", "24.00"), ("Oak Spoon", "8.50"), ("Clay Jug", "31.00"), ("Wool Trivet", "8.50")]

CARDS = {
    "heading and price": "<div class=card><h3>{name}</h3><p>Made by hand in our own workshop.</p><p>${price}</p></div>",
    "badge above the title": "<div class=c><div class=flag>Staff pick</div><h3>{name}</h3><b>${price}</b></div>",
    "price before the name": "<li><div class=p>${price}</div><a href='/{n}'><h4>{name}</h4></a><p>In stock</p></li>",
    "plain blocks": "<div><div>{name}</div><div>Natural, one size</div><div>${price}</div></div>",
    "run of siblings": "<h3>{name}</h3><p>Fine work number {n}, made to last.</p><p>${price}</p>",
    "description after the price": "<h4>{name}</h4><p>${price}</p><p>Nice piece {n}</p>",
    "line breaks": "<b>{name}</b><br>Batch {n} of this season<br>Price: ${price}<br><br>",
    "dot leaders": "{name} ........ ${price}<br>",
    "bold name and description": "<p><strong>{name}</strong> made here, sanded and oiled with care ${price}</p>",
    "name, dash, price, description": "<p>{name} - ${price} Made here, sanded and oiled with great care.</p>",
    "price in the heading": "<h3>{name} <span>${price}</span></h3><p>Made here by hand.</p>",
    "definition list": "<dl><dt>{name}</dt><dd>${price}</dd><dd>Batch {n}</dd></dl>",
    "inline cards": "<a href='/{n}'><span>{name}</span> <span>${price}</span></a> ",
    "price then name on a line": "<li>${price} {name}</li>",
    "duration between": "<div class=s><div>{name}</div><div>1 hr 30 min</div><div>${price}</div><a>Book Now</a></div>",
    "brand above": "<li><p class=vendor>Marlow {n}</p><p><a href='/{n}'>{name}</a></p><p>${price}</p></li>",
    "name only in the image": "<div class=t><a href='/{n}'><img src=a.png alt='{name}'></a><p>${price}</p></div>",
    "cents raised": "<li><h3>{name}</h3><p>$<span>{whole}</span><sup>{cents}</sup></p></li>",
    "comment in the price": "<li><h3>{name}</h3><p>$<!-- -->{price}</p></li>",
    "sign in its own block": "<li><h3>{name}</h3><div>$</div><div>{whole}</div><div>.{cents}</div></li>",
    "struck price": "<li><h2>{name}</h2><span><ins>${price}</ins> <del>$90.00</del></span><a>Add to cart</a></li>",
    "screen reader words": (
        "<li><h3>{name}</h3><div><span>Regular price</span> <span>${price} USD</span></div><div><span>Regular price"
        "</span> <s></s> <span>Sale price</span> <span>${price} USD</span></div><small>Unit price / per</small></li>"
    ),
    "no sign but a class": "<div class=item><div class=name>{name}</div><div class=price>{price}</div></div>",
    "second price in the card": (
        "<li class=k><h3>{name}</h3><p class=now>${price}</p><p>Other makers of item {n}</p><p class=alt>$5.00</p></li>"
    ),
    "price at both ends": "<div class=m><span>${price}</span><div class=title>{name}</div><div>${price}</div></div>",
    "price ends the description": "<h3>{name}</h3><p>Made slowly in batch {n}, and oiled twice. ${price}</p>",
    "price in a paragraph": "<h3>{name}</h3><p>A fine piece for any home. Only ${price} this season.</p>",
    "category above": "<div class=c><h6>Range {n}</h6><h4>{name}</h4><p>${price}</p></div>",
    "code before the name": "<table><tr><td>MG-10{n}</td><td>{name}</td><td>${price}</td></tr></table>",
    "price closes a long description": (
        "<div><b>{name}</b></div><div>Made slowly. Batch {n} was oiled twice and then left to rest. - ${price}</div>"
    ),
    "utility classes": "<div class=p-4><h3 class=text-brand>{name}</h3><p>Lot {n}</p><p>${price}</p></div>",
    "table row": "<table><tr><td>{name}</td><td>30 mins</td><td>${price}</td></tr></table>",
    "layout cell": (
        "<table><tr><td><img src=a.gif></td><td><font size=4><b>{name}</b></font><br>Item {n} from our range<br>"
        "<font color=red>Our Price: ${price}</font></td></tr></table>"
    ),
}


def listing(card):
    cards = (
        card.format(name=name, price=price, whole=price[:-3], cents=price[-2:], n=n)
        for n, (name, price) in enumerate(GOODS)
    )
    return f"<h1>Marlow Goods</h1><h2>Kitchen</h2><div>{''.join(cards)}</div><footer>Thanks for coming</footer>"


@pytest.mark.parametrize("layout", CARDS)
def test_every_record_is_found_and_equal_prices_all_stay(offers, layout):
    assert offers(listing(CARDS[layout])) == GOODS


@pytest.mark.parametrize("layout", ["run of siblings", "description after the price", "line breaks", "dot leaders"])
def test_a_sections_heading_is_not_its_first_product(offers, layout):
    assert offers(listing(CARDS[layout]).replace("<h2>Kitchen</h2><div>", "<div><h2>Kitchen</h2>")) == GOODS


def test_a_section_of_one_product(offers):
    row = "<div class=row><h3>{}</h3><p>${}</p></div>"
    rows = [row.format(*each) for each in GOODS]
    assert offers(f"<div><h2>Wear</h2>{rows[0]}</div><div><h2>Cook</h2>{''.join(rows[1:])}</div>") == GOODS


def test_a_card_gives_its_details(mine):
    card = """<li><p class=brand>Marlow</p><h3><a href="/p/{n}">{name}</a></h3><p>Washed flax</p><p>SKU: MG-10{n}</p>
              <p><s>$40.00</s> ${price}</p><p>Sold out</p></li>"""
    apron = mine(listing(card))[0]
    assert (apron.brand, apron.sku, apron.features) == ("Marlow", "MG-100", "Washed flax")
    assert (apron.old_price, apron.availability, apron.url) == (40, "OutOfStock", "http://shop.example/p/0")


def test_old_current_and_instalment_prices_are_kept_apart(mine):
    card = "<li><h3>{}</h3><p>De R$ 1.299,00</p><p>Por R$ 999,00</p><p>ou 10x de R$ 99,90 sem juros</p></li>"
    sofa = mine(card.format("Sofá Ipê") + card.format("Mesa Jatobá"), country="BR")[0]
    assert (sofa.kind, sofa.price, sofa.old_price, sofa.currency) == ("sofa", 999, 1299, "BRL")
    assert (sofa.instalments, sofa.instalment_price) == (10, Decimal("99.90"))


def test_unit_and_from_prices(mine):
    html = "<li><h3>Roast Almonds</h3><p>$6.00</p><p>($24.00/kg)</p><li><h3>Gift Hamper</h3><p>from $30</p>"
    almonds, hamper = mine(html)
    assert (almonds.price, almonds.unit_price, almonds.unit, almonds.from_price) == (6, 24, "kg", False)
    assert (hamper.price, hamper.from_price) == (30, True)


def test_sizes_are_named_after_their_dish(offers):
    dish = "<div><h3>{}</h3><p>Baked to order in the wood oven.</p><p>Small $9 | Large $14</p></div>"
    assert offers(dish.format("Funghi") + dish.format("Diavola")) == [
        ("Funghi Small", "9"),
        ("Funghi Large", "14"),
        ("Diavola Small", "9"),
        ("Diavola Large", "14"),
    ]


def test_two_unlabelled_sizes_are_no_discount(mine):
    latte = mine("<li>Latte $3.50 / $4.25</li><li>Mocha $3.75 / $4.50</li>")[0]
    assert (latte.price, latte.old_price) == (Decimal("3.50"), None)


def test_plans_take_their_title_and_not_a_feature(offers):
    plan = "<div class=plan><h3>{}</h3><div><span>R$</span>{}<small>/mês</small></div><ul><li>{} contas</ul></div>"
    html = "<h2>Planos</h2>" + plan.format("Básico", "49,90", 2) + plan.format("Completo", "89,90", 9)
    assert offers(html, country="BR") == [("Básico", "49.90"), ("Completo", "89.90")]


def test_a_plan_may_be_named_by_its_term(offers):
    plan = "<div class=plan><h3>{}</h3><p>${}</p><p>Classes on {} days</p></div>"
    html = "<h2>Choose how you would like to pay</h2>" + plan.format("Monthly", 40, 8) + plan.format("Annual", 400, 99)
    assert offers(html) == [("Monthly", "40"), ("Annual", "400")]


def test_names_that_the_menu_and_footer_repeat(offers):
    links = "".join(f"<li>{name}</li>" for name, _ in GOODS)
    assert offers(f"<ul>{links}</ul>{listing(CARDS['plain blocks'])}<ul>{links}</ul>") == GOODS


def test_names_that_end_like_a_till_receipt(offers):
    assert offers("<li>Fruit Basket $30<li>Golf Cart $25") == [("Fruit Basket", "30"), ("Golf Cart", "25")]


def test_offers_and_answers_in_running_text(offers):
    html = """<p>We offer chain cleaning for only $12 on all working days.</p>
        <h4>How much does a wheel build cost?</h4><p>We ask $60 for it, and you bring the parts.</p>"""
    assert offers(html) == [("chain cleaning", "12"), ("wheel build", "60")]


def test_whole_numbers_on_a_menu(offers):
    dishes = [(f"{word} Soup", "9") for word in "Leek Pea Corn Kale Bean Yam Miso Crab".split()]
    assert offers("<title>Menu</title>" + "".join(f"<p>{name} {price}</p>" for name, price in dishes)) == dishes
    assert offers("<title>Menu</title>" + "".join(f"<p>Set Menu {n}</p>" for n in range(1, 10))) == []


def test_a_menu_may_leave_out_the_sign(offers):
    dishes = "".join(f"<p>{name} {price}</p>" for name, price in GOODS)
    assert offers(f"<title>Menu</title>{dishes}<p>Open 11.30 - 22.00</p>") == GOODS
    assert offers(f"<title>Race results</title>{dishes}") == []


@pytest.mark.parametrize(
    "html",
    [
        "<p>Free shipping over $50</p><p>Frete grátis acima de R$ 199</p>",
        "<li><h3>Line Cook</h3><p>Full-time</p><p>$19/hr</p><li><h3>Baker</h3><p>Part-time</p><p>$21/hr</p>",
        "<li><h3>Line Cook</h3><p>Salary: $41,000</p><li><h3>Baker</h3><p>Salary: $45,000</p>",
        "<p>Littering on the trail is punished with a fine of $500 by the county.</p>",
        "<li>General liability $2,000,000</li><li>Deductible $500</li>",
        "<h3>Spring voucher</h3><p>$25</p><h3>Get $10 off</h3>",
        "<table><tr><td>Subtotal<td>$40.00<tr><td>Shipping<td>$5.00<tr><td>Total<td>$45.00</table>",
        "<div class=mini-cart><h4>Oak Spoon</h4><p>$8.50</p></div><p>One</p><p>Two</p><p>Three</p><p>Four</p>",
        "<div class=s><b>$4M</b><p>Saved for clients</p></div><div class=s><b>$900</b><p>Mean gain</p></div>",
        "<h4>Price</h4><ul><li>$0 - $10 (7)<li>$10 - $20 (12)<li>Under $50</ul>",
        "<p>A new roof typically costs $9,000 in this area.</p>",
    ],
)
def test_money_that_is_no_product(offers, html):
    assert offers(html) == []


def test_a_sentence_that_states_a_price(offers):
    html = "<p>We open at nine. A full bicycle service costs $85, and takes a day. Do call first.</p>"
    assert offers(html) == [("full bicycle service", "85")]


def test_the_pages_of_a_site_agree_on_one_product(mine):
    grid = listing("<li><h3><a href='/page{n}'>{name}</a></h3><p>${price}</p></li>")
    own = "<title>Oak Spoon</title><h1>Oak Spoon</h1><p>$8.50</p><p>SKU: MG-77</p><button>Add to cart</button>"
    products = mine(grid, own, grid)
    assert [product.name for product in products] == [name for name, _ in GOODS]
    assert products[1].sku == "MG-77"


def test_colours_with_their_own_links_stay_apart(offers):
    assert len(offers(listing("<li><h3><a href='/{n}'>Field Cap</a></h3><p>$20</p></li>"))) == len(GOODS)


@pytest.mark.parametrize(
    ("head", "country", "currency"),
    [
        ("", "NZ", "NZD"),
        ("<html lang=en-CA>", None, "CAD"),
        ("<html lang=en-GB>", None, "USD"),
        ('<script>shop = {"currencyCode":"AUD"}</script>', "US", "AUD"),
        ('<script>shop = {"currency":"USD"}</script>', "AU", "AUD"),
    ],
)
def test_a_bare_dollar_sign(mine, head, country, currency):
    assert mine(head + listing(CARDS["heading and price"]), country=country)[0].currency == currency
