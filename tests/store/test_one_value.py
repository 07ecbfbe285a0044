"""A correction names exactly one value, and finds it again."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest

import minerador
from minerador import Address, MineradorError, Product
from minerador.places.gazetteer import place_of
from minerador.record.corrections import Correction

SITE = "shop.example"


def cards(*prices):
    return tuple(Product("Gift card", price=Decimal(price), currency="USD") for price in prices)


def prices(company):
    return [product.price for product in company.products]


@pytest.mark.parametrize(
    ("later", "left"),
    [
        ((10, 20, 30), [10, 30]),
        ((30, 22, 10), [30, 10]),
        ((31, 32, 33), [31, 33]),
        ((10, 30), [10, 30]),
        ((11, 33), [11, 33]),
        ((10, 21, 30, 90), [10, 30, 90]),
    ],
)
def test_one_of_three_namesakes_stays_removed_whatever_becomes_of_the_prices(base, mined, later, left):
    mined(products=cards(10, 20, 30))
    assert prices(base.remove(SITE, "products", "Gift card, 20 USD")) == [10, 30]
    assert prices(mined(products=cards(*later))) == left


def test_a_name_that_fits_several_is_refused_and_a_number_or_a_part_chooses(base, mined):
    mined(products=tuple(replace(card, sku=sku) for card, sku in zip(cards(10, 10, 10), "ABC", strict=True)))
    for attempt in (base.remove, base.correct):
        with pytest.raises(MineradorError, match=r"could be 3 .*#2 Gift card, 10 USD \(B\)"):
            attempt(SITE, "products", "Gift card")
    base.correct(SITE, "products", '{"name": "Gift card", "sku": "C", "price": 12}')
    company = base.remove(SITE, "products", "#1")
    assert [(product.sku, product.price) for product in company.products] == [("B", 10), ("C", 12)]
    assert [entry.page[-1] for entry in company.evidence] == ["1", "2"]
    assert prices(base.remove(SITE, "products", '{"sku": "B"}')) == [12]


def test_only_the_corrected_parts_stop_following_the_site(base, mined):
    (card,) = cards(10)
    mined(products=(replace(card, availability="InStock", from_price=True),))
    base.correct(SITE, "products", "Gift card, $59")
    (product,) = mined(products=(replace(card, availability="OutOfStock", old_price=Decimal(15)),)).products
    assert product == replace(card, price=59, availability="OutOfStock")
    assert mined(products=()).products == cards(59)


def test_corrections_are_listed_and_undone_alone(base, mined, command):
    mined(products=cards(10, 20), phones=("+17145550142",))
    base.correct(SITE, "products", "Gift card, 11", replacing="#1")
    base.remove(SITE, "products", "#2")
    base.correct(SITE, "phones", "714 555 0100")
    first, second, _ = rows = command.rows("corrections", SITE)
    assert [(row["before"], row["after"]) for row in rows] == [
        ("Gift card, 10 USD", "Gift card, 11 USD"),
        ("Gift card, 20 USD", None),
        (None, "+17145550100"),
    ]
    command("corrections", "--undo", first["number"])
    assert prices(base.company(SITE)) == [10]
    with pytest.raises(MineradorError, match="there is no correction"):
        base.undo(second["number"], first["number"])
    assert len(base.corrections()) == 2


def test_the_first_of_several_corrections_of_one_value_is_undone_alone(base, mined):
    mined(products=(Product("Lamp", price=Decimal(5), currency="USD"), *cards(10, 20)), phones=("+17145550142",))
    base.correct(SITE, "products", '{"name": "Voucher"}', replacing="#3")
    base.correct(SITE, "products", '{"price": 21}', replacing="#3")
    base.correct(SITE, "products", '{"sku": "V1"}', replacing="#3")
    base.correct(SITE, "products", '{"price": 11}', replacing="#2")
    base.correct(SITE, "phones", "714 555 0100", replacing="#1")
    base.correct(SITE, "phones", "714 555 0101", replacing="#1")
    made = base.corrections()
    base.undo(made[0].number, made[4].number)
    company = base.company(SITE)
    assert list(map(str, company.products)) == ["Lamp, 5 USD", "Gift card, 11 USD", "Gift card, 21 USD"]
    assert (company.products[2].sku, company.phones) == ("V1", ("+17145550101",))


def test_a_correction_keeps_its_source_and_a_value_saved_unchanged_keeps_its_evidence(base, mined):
    before = mined(name="Shop", products=(Product("Diesel", price=Decimal("1.299"), currency="EUR"),), country="DE")
    assert base.correct(SITE, "name", "Shop") == before
    assert base.correct(SITE, "products", "Diesel, 1.299 EUR") == before
    form = json.dumps({"name": "Diesel", "kind": None, "price": "1.299", "currency": "EUR"})
    assert base.correct(SITE, "products", form, replacing="Diesel, 1.299 EUR") == before
    base.correct(SITE, "name", "Shoppe")
    entry = base.correct(SITE, "name", "The Shop").evidence[-1]
    assert (entry.method, entry.page) == ("user", f"http://{SITE}/0")
    assert entry.snippet == "Corrected by the user. It was Shop, from: said 0"


@pytest.mark.parametrize(
    ("country", "typed", "expected"),
    [
        ("US", "Lamp, $59", "Lamp, 59 USD"),
        ("US", "Lamp €59", "Lamp, 59 EUR"),
        ("US", "Lamp, 59 eur", "Lamp, 59 EUR"),
        ("DE", "Lamp, 59,-", "Lamp, 59 EUR"),
        ("CA", "Lamp, $59", "Lamp, 59 CAD"),
        ("BR", "Lamp, 1.299", "Lamp, 1299 BRL"),
        ("US", "Lamp, 1.299", "Lamp, 1.299 USD"),
        ("US", "Lamp, 1,299.00 GBP", "Lamp, 1299.00 GBP"),
        ("DE", '{"name": "Lamp", "price": "1.299", "currency": ""}', "Lamp, 1299 EUR"),
        ("DE", '{"name": "Lamp", "price": 1.299}', "Lamp, 1.299 EUR"),
        ("GB", '{"name": "Lamp", "price": "US$59"}', "Lamp, 59 USD"),
    ],
)
def test_a_typed_price_is_read_as_the_company_would_write_it(base, mined, country, typed, expected):
    mined(country=country)
    assert str(base.correct(SITE, "products", typed).products[0]) == expected


@pytest.mark.parametrize("typed", ["$59", "59", ", 5", '{"price": 5}', '{"name": " ", "sku": "A"}'])
def test_a_product_needs_a_name(base, mined, typed):
    mined()
    with pytest.raises(MineradorError, match="needs a name"):
        base.correct(SITE, "products", typed)


def test_a_bare_number_is_a_price_and_a_state_takes_its_standard_form(base, mined):
    mined(products=cards(10))
    base.correct(SITE, "products", "59", replacing="#1")
    [card] = base.correct(SITE, "products", '{"availability": "out of stock"}', replacing="#1").products
    assert card == replace(*cards(59), availability="OutOfStock")
    for part in ("availability", "tax", "quantity_unit"):
        with pytest.raises(MineradorError, match=f"{part} is one of"):
            base.correct(SITE, "products", json.dumps({part: "maybe"}), replacing="#1")


def test_a_corrected_name_gives_the_quantity(base, mined):
    mined()
    assert base.correct(SITE, "products", "Oil 2 x 500ml, 9").products[0].quantity == 1
    product = base.correct(SITE, "products", "Oil 250 g", replacing="#1").products[0]
    assert (product.quantity, product.quantity_unit, product.price) == (Decimal("0.25"), "kg", 9)
    assert base.correct(SITE, "products", "Bolt, M8").products[0] == Product("Bolt, M8")


def test_a_corrected_branch_keeps_its_position_and_its_phone_and_lies_in_its_new_town(base, mined):
    branch = Address("9 Pier St", "Unit 1", None, "Dayton", "OH", "45419", "US", "+19375550142")
    branches = (branch, replace(branch, complement="Unit 2"), replace(branch, complement="Unit 3"))
    mined(addresses=branches, phones=(branch.phone,))
    base.correct(SITE, "addresses", '{"city": "Toledo"}', replacing="9 Pier St, Unit 2")
    first, second, third = mined(addresses=branches, phones=(branch.phone,)).addresses
    assert (first, third, second.complement, second.phone) == (branch, branches[2], "Unit 2", branch.phone)
    assert place_of(second.city, second.region, second.postcode, second.country).name == "Toledo"
    assert base.correct(SITE, "phones", "937 555 0100", replacing="#1").addresses[0].phone == "+19375550100"


def test_a_correction_of_the_first_format_takes_every_value_of_its_name(base, mined):
    mined(products=cards(10, 20))
    base.store.add_corrections([Correction(SITE, "products", '{"name": "Gift card"}', True, "2026-01-01T00:00:00Z")])
    variant = Product("Gift card blue", group="Gift card")
    assert mined(products=(*cards(10, 20), variant, Product("Lamp"))).products == (Product("Lamp"),)


def test_corrections_history_and_blocks_pass_through_xml_whole_and_only_once(base, mined, tmp_path):
    mined(products=cards(10, 10, 30))
    mined(products=cards(10, 10, 35), day=2)
    base.remove(SITE, "products", "#1")
    base.correct(SITE, "products", "Voucher, 36", replacing="Gift card, 35")
    base.forget("spam.example", block=True)
    base.export(tmp_path / "all.xml", "xml")
    with minerador.KnowledgeBase(tmp_path / "other", create=True) as other:
        for _ in range(2):
            other.import_xml(tmp_path / "all.xml")
            assert list(other.companies()) == list(base.companies())
            assert list(other.history()) == list(base.history())
            assert (len(other.corrections()), other.blocked()) == (2, ["spam.example"])


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_correction_of_the_first_format_follows_a_name_that_is_read_anew(base, mined, tmp_path, is_imported):
    def read(*names, rise=0):
        return tuple(Product(name, price=Decimal(price + rise)) for price, name in enumerate(names, 1))

    nameless = Product(kind="tire", specialization="155/80R13", features="Touring 155/80R13", price=Decimal(9))
    mined(products=(*read("Burrito", "Taco", "Soup"), nameless), addresses=(Address("9 Mill Road", city="Akron"),))
    for field, value, removes in (
        ("products", {"name": "Burrito", "price": "1"}, True),
        ("products", {"name": "Taco", "price": "7"}, False),
        ("products", {"kind": "tire", "specialization": "155/80R13", "features": nameless.features}, True),
        ("addresses", {"street": "9 Mill Road", "city": "Akron"}, True),
    ):
        base.store.add_corrections([Correction(SITE, field, json.dumps(value), removes, "2026-01-01T00:00:00Z")])
    if is_imported:
        base.export(tmp_path / "all.xml")
        base.import_xml(tmp_path / "all.xml")
    branches = Address("9 Mill Rd", city="Akron"), Address("1 Elm St", city="Akron")
    names = "Plain Burrito", "Lunch Taco", "Soup", "Breakfast Burrito", "Touring 155/80R13"
    for rise in (0, 10):
        company = mined(products=read(*names, rise=rise), addresses=branches)
        assert list(map(str, company.products)) == [
            "Lunch Taco, 7",
            f"Soup, {3 + rise}",
            f"Breakfast Burrito, {4 + rise}",
        ]
        assert company.addresses == branches[1:]
