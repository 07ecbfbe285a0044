from contextlib import ExitStack
from decimal import Decimal

import pytest

from minerador.fields.address.value import Address
from minerador.knowledge_base import KnowledgeBase
from minerador.record.company import Column, Company, Product
from minerador.search.index import SearchIndex
from minerador.search.query import Query
from minerador.search.searching import searching


def priced(name, price, currency="USD", kind=None):
    return Product(name, kind, price=Decimal(price), currency=currency)


COMPANIES = (
    Company(
        "alder.example",
        "Alder Tire",
        industry="automotive",
        activities=("manufacturer", "retailer"),
        addresses=(
            Address(city="Dayton", region="OH", country="US"),
            Address(city="Pasadena", region="CA", phone="+16265550177"),
        ),
        country="US",
        phones=("+19375550142", "+16265550177"),
        naics=("441340",),
        founded=1987,
        opening_hours=("Mo-Sa 08:00-17:00",),
        products=(
            priced("Allseason 195/65R15", "80", kind="tire"),
            priced("Valve cap", "2"),
            priced("Touring 155/80R13", "40.90", kind="tire"),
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
def base(tmp_path):
    with KnowledgeBase(tmp_path / "kb", create=True) as base:
        for company in reversed(COMPANIES):
            base.store.save_record(company)
        yield base


@pytest.fixture
def store(base):
    return base.store


@pytest.fixture
def index(store):
    index = SearchIndex(store)
    index.refresh()
    return index


@pytest.fixture
def search(base, index):
    with ExitStack() as stack:
        yield lambda *words, through=index, **more: stack.enter_context(searching(base, through, Query(*words, **more)))


@pytest.fixture
def found(search):
    """The first word of each site that a search finds, in order."""
    return lambda *words, **more: [hit.company.site.split(".")[0] for hit in search(*words, **more).hits()]
