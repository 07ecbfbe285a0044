"""Times `find` among companies with ten offers each, and `buy` for a list of 100 items.

    python benchmarks/buying.py [--companies 100000] [--suppliers 1000] [--folder FOLDER]

Each line is a new process. Knowledge bases that the folder already holds are used as they are; a size of 0 skips one.
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from generated_companies import GOODS, SYLLABLES, company, product
from knowledge import FIND, PREPARE, measure, minerador

from minerador import Company, DeliveryTerms, Product
from minerador.store.store import Store

OFFERS_EACH = 10
ITEMS_STOCKED = 20
FOODS = "flour rice sugar salt butter cheese coffee tea honey pasta lentils oats cocoa yeast almonds raisins".split()
SORTS = "white brown organic fine coarse dark mild".split()
ITEMS = [f"{sort} {food}" for food in FOODS for sort in SORTS][:100]
PACKS = [Decimal(kilograms) for kilograms in ("0.5", "1", "2.5", "5", "10")]


def terms(chance: random.Random, country: str | None, currency: str) -> tuple[DeliveryTerms, ...]:
    """A tenth state none, and most of the others deliver for free above some value."""
    fee, free_over = Decimal(chance.randint(300, 1500)).scaleb(-2), chance.choice([None, *map(Decimal, (40, 75, 150))])
    return (DeliveryTerms(fee, free_over, currency, country),) if chance.random() < 0.9 else ()


def shop(number: int) -> Company:
    chance, record = random.Random(-number), company(number)
    kinds, currency = chance.choice(list(GOODS.values())), "BRL" if record.country == "BR" else "USD"
    products = tuple(product(chance, kinds, currency) for _ in range(OFFERS_EACH))
    return replace(record, products=products, delivery_terms=terms(chance, record.country, currency))


def supplier(number: int) -> Company:
    chance = random.Random(number)
    brand, level = "".join(chance.choices(SYLLABLES, k=3)), chance.uniform(0.9, 1.2)
    products = [
        Product(
            f"{brand} {item} {size}kg", price=Decimal(f"{price:.2f}"), currency="GBP", quantity=size, quantity_unit="kg"
        )
        for item in chance.sample(ITEMS, ITEMS_STOCKED)
        for size in chance.sample(PACKS, chance.randint(1, 2))
        for price in [random.Random(item).uniform(1, 9) * float(size) ** 0.9 * level * chance.uniform(0.85, 1.25)]
    ]
    delivery = terms(chance, "GB", "GBP")
    return Company(f"{brand}{number}.example", country="GB", products=tuple(products), delivery_terms=delivery)


def filled(folder: Path, count: int, make: Callable[[int], Company]) -> Store:
    store = Store(folder, create=True)
    for start in range(store.count(), count, 2000):
        with store.database.transaction():
            for number in range(start, min(count, start + 2000)):
                store.save_record(make(number))
    measure("preparing the caches, which mine does as it goes", [sys.executable, "-c", PREPARE, str(folder)])
    return store


def finding(store: Store) -> None:
    print(f"{store.count():,} companies, {store.count() * OFFERS_EACH:,} offers")
    for compiled in store.folder.glob("cache/prolog/*/*.qlf"):
        compiled.unlink()
    measure("first find after mining", minerador(store, *FIND))
    measure("a tyre's size, near a town, under a price", minerador(store, *FIND), 3)
    for label, *question in (
        ("a tyre's size, delivered: all rows", "155/80R13", "--to", "Dayton, OH"),
        ("tire, an 18th of all offers, delivered: 100 rows", "tire", "--to", "Dayton, OH", "--limit", "100"),
        ("an industry near a town", "--industry", "food", "--near", "Chicago, IL", "--within", "50"),
    ):
        measure(label, minerador(store, "find", *question), 3)


def buying(store: Store, scratch: Path) -> None:
    chance, listed = random.Random(0), scratch / "list.csv"
    listed.write_text("item,quantity,unit\n" + "".join(f"{item},{chance.randint(1, 12)},kg\n" for item in ITEMS))
    print(f"{store.count():,} suppliers, each with {ITEMS_STOCKED} of {len(ITEMS)} items")
    for label, *options in (("buy",), ("buy from at most 10 suppliers", "--max-suppliers", "10")):
        command = minerador(store, "buy", str(listed), "--to", "Leeds, GB", *options)
        print(
            "  " + measure(label, [*command, "--format", "table"]).output.rpartition("\n\n")[2].replace("\n", " ")[:300]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--companies", type=int, default=100_000)
    parser.add_argument("--suppliers", type=int, default=1000)
    parser.add_argument("--folder", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        if arguments.suppliers:
            buying(filled(folder / "suppliers", arguments.suppliers, supplier), Path(scratch))
        if arguments.companies:
            finding(filled(folder / "shops", arguments.companies, shop))


if __name__ == "__main__":
    main()
