"""Adds to a site's history the prices and stock states that are new."""

from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal

from minerador.record.company import Company, Product
from minerador.record.pairing import pair, title
from minerador.store.database import Database
from minerador.text import fold


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def extend_history(database: Database, site_id: int, mined: Company, *, reread: bool) -> bool:
    """Whether anything was new. With `reread` the pages are the stored ones, so another price mends a misreading."""
    offers = [product for product in mined.products if product.price is not None or product.availability]
    if not offers:
        return False
    rows = database.execute("SELECT rowid, * FROM history WHERE id = ? ORDER BY rowid", site_id)
    latest = list({(fold(row["product"]), row["namesake"]): row for row in rows}.values())
    known = [
        _offer(row["product"], row["sku"], row["price"] and Decimal(row["price"]), row["currency"], row["availability"])
        for row in latest
    ]
    seen = [_offer(title(each), each.sku, each.price, each.currency, each.availability) for each in offers]
    earlier = {new: old for new, old in pair(seen, known).items() if fold(title(seen[new])) == fold(title(known[old]))}
    dates = {entry.value: entry.fetched_at for entry in mined.evidence if entry.field == "products"}
    namesakes = Counter(fold(row["product"]) for row in latest)
    changed = [n for n, offer in enumerate(seen) if n not in earlier or _state(offer) != _state(known[earlier[n]])]
    for position in changed:
        offer, seen_at = seen[position], dates.get(str(offers[position])) or now()
        if position in earlier:
            last = latest[earlier[position]]
            namesake = last["namesake"]
            if reread and last["seen_at"] == seen_at:
                database.execute("DELETE FROM history WHERE rowid = ?", last["rowid"])
        else:
            namesake = namesakes[fold(title(offer))]
            namesakes[fold(title(offer))] += 1
        price = None if offer.price is None else format(offer.price, "f")
        database.execute(
            "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(site_id, offer.name, namesake, offer.sku, price, offer.currency, offer.availability, seen_at),
        )
    return bool(changed)


def _offer(name: str, sku: str | None, price: Decimal | None, currency: str | None, stock: str | None) -> Product:
    """Only the parts that the history keeps."""
    return Product(name, sku=sku, price=price, currency=currency, availability=stock)


def _state(offer: Product) -> tuple[object, ...]:
    return offer.price, offer.currency, offer.availability
