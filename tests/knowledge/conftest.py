import subprocess
import sys
from dataclasses import replace
from decimal import Decimal

import pytest

from minerador.answers.buying import Buying
from minerador.export import prolog
from minerador.fields.address.value import Address
from minerador.record.company import Column, Company, Evidence, Product
from minerador.store.store import Store


def tyre(name, price, currency="USD", size="155/80R13"):
    return Product(name, "tire", size, price=price and Decimal(price), currency=price and currency)


def attested(company):
    evidence = [
        Evidence(
            field, str(value), f"http://{company.site}/{field}", f"See {value}", "text", 0.9, "2026-12-01T09:30:00Z"
        )
        for field in ("name", "addresses", "phones", "products")
        for value in company.values_of(field)
    ]
    return replace(company, evidence=tuple(evidence))


DOCK = Address("410 Dock Ave", "Unit J", city="Midway City", region="CA", postcode="92655", country="US")
COMPANIES = [
    Company(
        "harbortire.example",
        "Harbor Tire, Inc.",
        aliases=("harbor-tyres.example",),
        industry="automotive",
        activities=("retailer", "services"),
        addresses=(DOCK, Address("9 Pier St", city="Midway City", region="CA", country="US")),
        phones=("+17148920000", "+17148920001"),
        faxes=("+17148920002",),
        products=(
            tyre("Touring 155/80R13", "19.00"),
            tyre("Sport 185/65R15", "35.95", size="185/65R15"),
            Product("Brake service", "brake", "Brakes", "Pads and discs"),
        ),
    ),
    Company(
        "valley.example",
        "Valley Wheels",
        industry="automotive",
        activities=("wholesaler",),
        addresses=(
            Address("1 Mill Rd", city="Dayton", region="OH", country="US"),
            Address("2 Oak St", city="Pasadena", region="CA", country="US"),
        ),
        phones=("+16265550100",),
        emails=("sales@valley.example",),
        products=(tyre("Economy 155/80 R13", "24.00"),),
    ),
    Company(
        "bargain.example",
        "Bargain Rubber",
        industry="automotive",
        addresses=(Address("3 Bay St", city="Fresno", region="CA", country="US"),),
        products=(tyre("Basic P155/80R13", "15.00"), tyre("Mystery 155/80R13", None)),
    ),
    Company(
        "pneusol.example",
        "Pneu Sol Ltda",
        industry="automotive",
        addresses=(Address("Rua Azul, 5", city="São Paulo", region="SP", country="BR"),),
        products=(tyre("Pneu Econômico 155/80R13", "60.00", "BRL"),),
    ),
    Company(
        "acme-east.example",
        "Acme",
        industry="food",
        addresses=(replace(DOCK, street="410 DOCK AVE."),),
        phones=("+17148920000",),
        products=(Product("Café Torrado", price=Decimal("8.50")),),
        columns=(Column("Frete", "4,00"),),
    ),
    Company("acme-west.example", "Acme", description="We fit tyres while you wait."),
    Company("nameless.example"),
]


def fill(folder, companies=COMPANIES):
    store = Store(folder, create=True)
    for company in companies:
        store.save_record(attested(company))
    return store


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """Shared by the tests that change nothing."""
    questions = Buying(fill(tmp_path_factory.mktemp("shop")))
    yield questions
    questions.close()


@pytest.fixture
def new_kb(tmp_path):
    made = []

    def make(companies=COMPANIES, name="kb"):
        made.append(Buying(fill(tmp_path / name, companies)))
        return made[-1]

    yield make
    for questions in made:
        questions.close()


@pytest.fixture(scope="session")
def exported(shop, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "shop.pl"
    with path.open("w", encoding="utf-8") as out:
        prolog.write(shop.store, out)
    return path


@pytest.fixture
def file(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def ask(shop):
    def run(*arguments, **options):
        line = [sys.executable, "-m", "minerador", *map(str, arguments), "--kb", str(shop.store.folder)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)

    return run
