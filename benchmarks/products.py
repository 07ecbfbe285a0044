"""How the time to find a page's products grows with their number: python benchmarks/products.py 500 5000"""

import argparse
import time

from minerador.fields.product.find import find_products
from minerador.page.page import Page

# Each layout is the page around its records, and one record.
LAYOUTS = {
    "cards": ("<ul>{}</ul>", "<li><a href='/p/{n}'><h3>Oak Spoon {n}</h3></a><p><del>$90</del> $8.50</p></li>"),
    "two prices": ("<ul>{}</ul>", "<li><h3>Jug {n}</h3><p class=a>$31</p><p>Used, lot {n}</p><p class=b>$9</p></li>"),
    "table": ("<table><tr><th>Item<th>Day<th>Week{}</table>", "<tr><td>Digger {n}<td>$200<td>$700"),
    "line breaks": ("<p>{}</p>", "<b>Rye Loaf {n}</b> .... $5<sup>50</sup><br>"),
    "one line": ("<p>{}</p>", "<a href='/p/{n}'>Box Kite {n}</a> $12, "),
    "sentences": ("<p>{}</p>", "We like the road. The 155/80R13 of lot {n} costs ${n}.00 today. "),
    "markup": (
        "<script type=application/ld+json>[{}0]</script>",
        '{{"@type":"Product","name":"Wick {n}","offers":{{"price":"3"}}}},',
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[500, 5000], help="records on the page")
    sizes = parser.parse_args().sizes
    find_products(Page("http://shop.example/", b"<li>Warm up $1"), country="US")
    for layout, (around, record) in LAYOUTS.items():
        for size in sizes:
            html = around.format("".join(record.format(n=n) for n in range(1, size + 1)))
            started = time.process_time()
            found = find_products(Page("http://shop.example/", html.encode()), country="US")
            each = (time.process_time() - started) / size * 1e6
            print(f"{layout:12} {size:7} records {len(found):7} products {each:6.0f} µs of CPU a record")


if __name__ == "__main__":
    main()
