"""Products and their prices."""

from collections.abc import Iterator
from decimal import Decimal

from minerador.extract.claim import Claim, Reading
from minerador.record.company import Product
from minerador.values.price import find_prices


def propose(reading: Reading) -> Iterator[Claim]:
    for page in reading.pages:
        for line in page.lines:
            for price in find_prices(line.text, reading.country)[:1]:
                if price.amount > Decimal(0) and (name := line.text[: price.start].strip(" :-")):
                    product = Product(name, price=price.amount, currency=price.currency)
                    yield Claim("products", product, page, line.text, "text", 0.5, line)
