"""How time and memory grow with the number of products.

python benchmarks/products.py 500 5000            records on one page, in each layout
python benchmarks/products.py --shop 2500 25000   variants in a shop's feed, joined to its pages
"""

import argparse
import json
import resource
import time
from collections.abc import Iterator

from minerador.extract.mining import mine_site
from minerador.fields.product.find import find_products
from minerador.page.page import Page
from minerador.page.site import Site
from minerador.record.loading import load_ontology

# Each layout is the page around its records, and one record.
LAYOUTS = {
    "cards": ("<ul>{}</ul>", "<li><a href='/p/{n}'><h3>Oak Spoon {n}</h3></a><p><del>$90</del> $8.50</p></li>"),
    "two prices": ("<ul>{}</ul>", "<li><h3>Jug {n}</h3><p class=a>$31</p><p>Used, lot {n}</p><p class=b>$9</p></li>"),
    "table": ("<table><tr><th>Item<th>Day<th>Week{}</table>", "<tr><td>Digger {n}<td>$200<td>$700"),
    "line breaks": ("<p>{}</p>", "<b>Rye Loaf {n}</b> .... $5<sup>50</sup><br>"),
    "one line": ("<p>{}</p>", "<a href='/p/{n}'>Box Kite {n}</a> $12, "),
    "sentences": ("<p>{}</p>", "We like the road. The 155/80R13 of lot {n} costs ${n}.00 today. "),
    "sizes": ("<h3>Oats</h3><p>{}</p>", "{n} kg ${n}.50<br>"),
    "same names": ("<div>{}</div>", "<h3>Room {n}</h3><p>Cut ${n}</p>"),
    "markup": (
        "<script type=application/ld+json>[{}0]</script>",
        '{{"@type":"Product","name":"Wick {n}","offers":{{"price":"3"}}}},',
    ),
}


def shop_pages(variants: int) -> Iterator[Page]:
    """Half the products have three sizes. All stand in the feed, on cards and in markup, at few prices."""
    sizes = {"250 ml": "4.00", "500 ml": "7.00", "1 l": "12.00"}
    products = [
        {
            "id": n,
            "title": f"Olive Oil Grove {n}",
            "handle": f"oil-{n}",
            "variants": [
                {"id": 4 * n + i, "title": size if n % 2 else "Default Title", "price": price, "sku": f"OL-{n}-{i}"}
                for i, (size, price) in enumerate(list(sizes.items())[: 3 if n % 2 else 1])
            ],
        }
        for n in range(variants // 2)
    ]
    for start in range(0, len(products), 250):
        feed = json.dumps({"products": products[start : start + 250]})
        yield Page(f"http://shop.example/products.json?limit=250&page={start // 250 + 1}", feed.encode())
    for start in range(0, len(products), 50):
        listed = [(each["title"], f"/products/{each['handle']}") for each in products[start : start + 50]]
        cards = "".join(f"<li><h3><a href={link}>{name}</a></h3><p>$4.00</p></li>" for name, link in listed)
        marked = [{"@type": "Product", "name": name, "url": link, "offers": {"price": "4.00"}} for name, link in listed]
        html = f"<script type=application/ld+json>{json.dumps(marked)}</script><ul>{cards}</ul><p>Prices include tax."
        yield Page(f"http://shop.example/collections/all?page={start // 50 + 1}", html.encode())


def time_shops(sizes: list[int]) -> None:
    ontology = load_ontology()
    mine_site(Site("shop.example", tuple(shop_pages(4))), ontology, only=["products"])
    for size in sorted(sizes):
        site = Site("shop.example", tuple(shop_pages(size)))
        started = time.process_time()
        found = mine_site(site, ontology, only=["products"]).products
        seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{size:7} variants {len(site.pages):4} pages {len(found):7} products {seconds:6.2f} s CPU {peak:5.0f} MB"
        )


def time_layouts(sizes: list[int]) -> None:
    find_products(Page("http://shop.example/", b"<li>Warm up 2 kg $1"), country="US")
    for layout, (around, record) in LAYOUTS.items():
        for size in sizes:
            html = around.format("".join(record.format(n=n) for n in range(1, size + 1)))
            started = time.process_time()
            found = find_products(Page("http://shop.example/", html.encode()), country="US")
            each = (time.process_time() - started) / size * 1e6
            print(f"{layout:12} {size:7} records {len(found):7} products {each:6.0f} µs of CPU a record")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=[500, 5000])
    parser.add_argument("--shop", action="store_true")
    arguments = parser.parse_args()
    (time_shops if arguments.shop else time_layouts)(arguments.sizes)
