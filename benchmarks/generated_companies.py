"""Made-up companies in real towns, the same for the same number, for benchmarks at any size.

python benchmarks/generated_companies.py FOLDER COUNT
"""

import argparse
import random
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import islice
from pathlib import Path

from minerador.fields.address.value import Address
from minerador.places.gazetteer import Place, all_places
from minerador.record.company import Company, Evidence, Product
from minerador.record.loading import load_ontology
from minerador.store.store import Store

SYLLABLES = "ba bel bor ca cor dal den fa fir gal har jun kel lor ma mon nor pa quin ros sil tor ul ven wes zan".split()
STREETS = "Oak Mill Harbor Market Cedar Lake Hill Dock Station Prairie Canyon Orchard".split()
GOODS = {
    "automotive": ["tire", "battery", "wheel"],
    "computers": ["laptop", "monitor", "printer"],
    "construction": ["cement", "brick", "paint"],
    "food": ["coffee", "cheese", "bread"],
    "apparel": ["shirt", "shoe", "jacket"],
    "home_garden": ["sofa", "table", "lamp"],
}
TYRE_SIZES = [f"{width}/{ratio}R{rim}" for width in (155, 175, 195, 215) for ratio in (60, 80) for rim in (13, 15, 17)]
ACTIVITIES = ["manufacturer", "wholesaler", "retailer", "services"]


@cache
def towns() -> tuple[list[Place], list[int]]:
    """Towns of the US and Brazil, with running totals of population to draw them by."""
    found = [place for place in all_places() if place.country in ("US", "BR") and place.population > 20_000]
    totals = [0]
    for place in found:
        totals.append(totals[-1] + place.population)
    return found, totals[1:]


@cache
def industries() -> list[str]:
    return [concept.name for concept in load_ontology().field("industry").concepts] + list(GOODS) * 4


def company(number: int) -> Company:
    chance = random.Random(number)
    word = "".join(chance.choices(SYLLABLES, k=4))
    industry = chance.choice(industries())
    found, totals = towns()
    town = chance.choices(found, cum_weights=totals)[0]
    brazilian = town.country == "BR"
    site = f"{word}{number}.example"
    record = Company(
        site=site,
        name=f"{word.capitalize()} {'Comércio Ltda' if brazilian else 'Supply, Inc.'}",
        country=town.country,
        industry=industry,
        activities=(chance.choice(ACTIVITIES),),
        addresses=tuple(_address(chance, town) for _ in range(1 + (chance.random() < 0.1))),
        phones=(f"+55113{chance.randrange(10**7):07}" if brazilian else f"+1714{chance.randrange(2 * 10**6, 10**7)}",),
        emails=(f"sales@{site}",),
        products=tuple(
            product(chance, GOODS[industry], "BRL" if brazilian else "USD")
            for _ in range(chance.randint(1, 4) if industry in GOODS else 0)
        ),
    )
    attested = [
        (name, str(value)) for name in ("name", "addresses", "phones", "products") for value in record.values_of(name)
    ]
    evidence = (
        Evidence(name, value, f"http://{site}/{name}", f"Here: {value}", "text", 0.9, "2026-12-01T09:30:00Z")
        for name, value in attested
    )
    return replace(record, evidence=tuple(evidence))


def _address(chance: random.Random, town: Place) -> Address:
    street = f"{chance.randint(1, 9999)} {chance.choice(STREETS)} St"
    return Address(street, city=town.name, region=town.region, country=town.country)


def product(chance: random.Random, kinds: list[str], currency: str) -> Product:
    kind = chance.choice(kinds)
    variety = chance.choice(TYRE_SIZES) if kind == "tire" else f"M{chance.randint(100, 999)}"
    name = f"{''.join(chance.choices(SYLLABLES, k=2)).capitalize()} {kind} {variety}"
    return Product(name, kind, variety, price=Decimal(chance.randint(1500, 20000)).scaleb(-2), currency=currency)


def add_companies(store: Store, numbers: Iterable[int]) -> None:
    remaining = iter(numbers)
    while batch := list(islice(remaining, 2000)):
        with store.database.transaction():
            for number in batch:
                store.save_record(company(number))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    add_companies(Store(arguments.folder, create=True), range(arguments.count))
