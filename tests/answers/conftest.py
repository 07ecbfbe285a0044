from decimal import Decimal

import pytest
from knowledge.conftest import file, fill, new_kb, shop  # noqa: F401

from minerador import Address, Company, DeliveryTerms, KnowledgeBase, Product


def grocer(site, terms, *offers, **fields):
    """`terms` is the fee and the threshold; an offer is a name, a price, and perhaps further parts."""
    products = (
        Product(name, price=Decimal(price), **{"currency": "GBP", **dict(*more)}) for name, price, *more in offers
    )
    delivery = (DeliveryTerms(*(each and Decimal(each) for each in terms), "GBP", "GB"),) if terms else ()
    fields.setdefault("addresses", (Address("1 Mill Rd", city="Leeds", country="GB"),))
    return Company(f"{site}.example", site.title(), products=tuple(products), delivery_terms=delivery, **fields)


BRANCHES = (
    Address("1 Mill Rd", city="Leeds", country="GB", phone="+441134960001"),
    Address("2 Quay St", city="Bristol", country="GB", phone="+441174960002"),
    Address("3 Kirk Ln", city="Glasgow", country="GB"),
)
GROCERS = [
    grocer(
        "mill",
        ("6.95", "50"),
        ("Plain Flour 1.5kg", "2.10"),
        ("Plain Flour 16kg", "15.00"),
        ("Flour Shaker", "0.90"),
        ("Olive Oil 5L", "52.00"),
        ("Olive Oil 250ml", "1.00", {"availability": "OutOfStock"}),
        addresses=BRANCHES,
        phones=("+441134960001", "+441174960002"),
        founded=1987,
        opening_hours=("Mo-Sa 09:00-13:00",),
        naics=("311211",),
        description="Stone milling since 1987.",
    ),
    grocer(
        "pantry",
        ("3.00", None),
        ("Plain Flour 1kg", "1.20"),
        ("Olive Oil 500ml", "6.00"),
        ("Olive Oil 2 x 1L", "19.00", {"tax": "excluded"}),
        ("Caster Sugar 2kg", "3.00", {"from_price": True}),
        founded=2004,
        opening_hours=("Mo-Fr 09:00-17:00",),
        naics=("445110",),
    ),
    grocer("stall", None, ("Olive Oil 500ml", "4.00"), ("Saffron 2g", "9.00"), catalogue_cut=True),
    grocer("fleur", ("0", None), ("Olive Oil 1L", "9.00", {"currency": "EUR"}), ("Caster Sugar 1kg", "3.50")),
]


@pytest.fixture(scope="session")
def grocers(tmp_path_factory):
    """Shared by the tests that change nothing."""
    with KnowledgeBase(fill(tmp_path_factory.mktemp("grocers"), GROCERS).folder) as base:
        yield base


@pytest.fixture
def empty(tmp_path):
    """Lies where `command` finds it by default."""
    with KnowledgeBase(tmp_path / "minerador-kb", create=True) as base:
        yield base
