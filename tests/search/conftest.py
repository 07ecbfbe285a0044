from contextlib import closing
from decimal import Decimal

import pytest

from minerador.fields.address.value import Address
from minerador.record.company import Column, Company, Product
from minerador.search.index import SearchIndex
from minerador.search.query import Query
from minerador.search.searching import Search
from minerador.store.store import Store


def priced(name, price, currency="USD", kind=None):
    return Product(name, kind, price=Decimal(price), currency=currency)


COMPANIES = (
    Company(
        "alder.example",
        "Alder Tire",
        industry="automotive",
        activities=("manufacturer", "retailer"),
        addresses=(Address(city="Dayton", region="OH", country="US"), Address(city="Pasadena", region="CA")),
        country="US",
        products=(
            priced("Grip 195/65R15", "80", kind="tire"),
            priced("Valve cap", "2"),
            priced("Roll 155/80R13", "40.90", kind="tire"),
            Product("Snow tyres"),
        ),
    ),
    Company(
        "birch.example",
        "Birch Auto",
        industry="automotive",
        activities=("retailer",),
        addresses=(Address(city="San Diego", region="CA", country="US"),),
        products=(priced("Budget 155/80R13", "30", kind="tire"), priced("Car batteries", "95")),
        columns=(Column("Buyer", "Quillon"),),
    ),
    Company(
        "cedro.example",
        "Édson Pneus",
        industry="automotive",
        activities=("wholesaler",),
        addresses=(Address(city="SAO PAULO", region="SP", country="BR"),),
        products=(priced("Pneu Urbano", "25", "BRL"),),
    ),
    Company(
        "dogwood.example",
        "Dogwood Bakery",
        description="Bread for the tire trade's canteens.",
        industry="food",
        activities=("manufacturer",),
        addresses=(Address(city="São Paulo", country="BR"),),
    ),
    Company("zinnia.example"),
)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "kb", create=True)) as store:
        for company in reversed(COMPANIES):
            store.save_record(company)
        yield store


@pytest.fixture
def index(store):
    index = SearchIndex(store)
    index.refresh()
    return index


@pytest.fixture
def found(index):
    """The first word of each site that a search finds, in order."""
    return lambda *words, **more: [
        hit.company.site.split(".")[0] for hit in Search(index, Query(*words, **more)).hits()
    ]
