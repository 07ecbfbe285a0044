from contextlib import closing
from decimal import Decimal

import pytest
from knowledge.conftest import fill

from minerador import Company, MineradorError, Product
from minerador.answers.catalogue import Catalogue

# What is asked, the thing itself, and others that have the words.
CASES = [
    (
        "tire",
        "Roadmere Touring Tyre 205/55R16",
        "Tire Balancing",
        "Tire Pressure Gauge",
        "Chains for Tires",
        "Gold Tier",
    ),
    ("wheel", "Alloy Wheel 16 in.", "Wheel Alignment"),
    ("mouse", "Quill Wireless Mouse", "Mouse Pad", "Keyboard with Mouse"),
    ("ceiling fan", "Aldous 52 in. Ceiling Fan in White", "Ceiling Fan Downrod", "Ceiling Fan Degunker"),
    ("smoke alarm", "Battery Operated Smoke Alarm", "Smoke Alarm Battery"),
    ("sugar", "Brindle Caster Sugar 1kg", "Fizzo Zero Sugar", "Sugar Free Mints", "Brindle Wild Sugar 70cl"),
    ("milk", "Fernlea Whole Milk 2L", "Coconut Milk 400ml", "Milk Chocolate 100g", "Fernlea Dairy Milk 110g"),
    ("shampoo", "Apple Shampoo 300ml", "Dog Shampoo 250ml", "Car Shampoo 1L", "Carpet Shampoo 1L"),
    ("conditioner", "Conditioner Repair 250ml", "Air Conditioner Repair"),
    ("chicken", "Fernlea Whole Chicken", "Whiskas Chicken 85g"),
    ("whiskas chicken", "Whiskas Chicken 85g"),
    ("205 55 16", "Roadmere P205/55 R16", "Roadmere 205/55R16 Fitting Service"),
    ("water 500ml", "Still Water 0.5 L", "Still Water 1.5L", "Still Water 6 x 500ml"),
    ("grey aluminium ladder", "Gray Aluminum Ladder", "Gray Aluminum Ladder Hook"),
    ("zento 13", "Zento 13 128GB", "Zento 13 Pro", "Case for Zento 13"),
    ("queijo", "Queijo Prato Serrano 500g", "Pão de Queijo 400g", "Ralador de Queijo", "Biscoito Sabor Queijo"),
    ("milch", "Almhof Frische Vollmilch 1l", "Milch Brötchen 400g", "Sonnenmilch LSF 30"),
    ("pommes", "Pommes Gala 1kg", "Pommes de terre 2kg", "Jus de pomme 1L"),
    ("aceite", "LOMAVERDE aceite de oliva 1 l", "Atún en aceite", "Aceite corporal"),
    ("latte", "Latte intero Valdora 1 l", "Cioccolato al latte", "Latte di cocco"),
    ("fiets", "Elektrische damesfiets", "Zadel voor fiets", "Fiets reparatie"),
]


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    shops = [Company(f"{at}.example", products=tuple(map(Product, names))) for at, (_, *names) in enumerate(CASES)]
    shelved = [Product("Comet 40", category=each, price=Decimal(1)) for each in ("Garden > Hoses", "Hose Accessories")]
    catalogue = Catalogue(
        fill(tmp_path_factory.mktemp("kb"), [*shops, Company("hose.example", products=tuple(shelved))])
    )
    yield catalogue
    catalogue.close()


@pytest.mark.parametrize("at", range(len(CASES)), ids=[case[0] for case in CASES])
def test_only_the_thing_itself_is_the_same(catalogue, at):
    found = catalogue.search(CASES[at][0])
    own = [offer for offer in found.offers if offer.site == f"{at}.example"]
    assert [catalogue.listing(each.key).product.name for each in own if not found.verdict(each).match] == [CASES[at][1]]


def test_the_shops_category_tells_what_the_name_does_not(catalogue):
    found = catalogue.search("hose")
    assert [found.verdict(offer).match.name for offer in found.offers] == ["SAME", "RELATED"]


def test_a_flavour_among_the_options_is_not_the_thing(tmp_path):
    shake = Product("Night Edition Coffee", features="Coffee", group="Night Edition")
    with closing(Catalogue(fill(tmp_path, [Company("a.example", products=(shake, Product("Ground Coffee")))]))) as own:
        found = own.search("coffee")
        assert [found.verdict(offer).match.name for offer in found.offers] == ["RELATED", "SAME"]


def test_a_search_has_a_stated_limit(catalogue):
    with pytest.raises(MineradorError, match="at most 30 words"):
        catalogue.search("word " * 31)
