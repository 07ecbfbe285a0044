"""How fast the record finder is, on one core.

    python benchmarks/records.py [FOLDER] [--sizes 500 1000 2000 5000] [--method mait]

FOLDER holds saved pages; the pages of each folder within it are read together, as one site's.
Without it, pages are generated. Times are CPU seconds, and take in decoding and parsing.
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from itertools import chain, groupby
from pathlib import Path

from minerador.page.page import Page
from minerador.wrapper.finder import find_records
from minerador.wrapper.method import Method

WORDS = "oak steel linen copper garden folding compact heavy lamp table kettle basket shelf stool rug hook".split()


def card(number: int, chance: random.Random) -> str:
    name = " ".join(chance.sample(WORDS, chance.randint(2, 5))).title()
    badge = '<span class="badge">New</span>' * (chance.random() < 0.2)
    old = f"<del>${chance.randint(200, 300)}.00</del>" * (chance.random() < 0.3)
    return (
        f'<li class="card"><img src="/{number}.jpg">{badge}<h3><a href="/item/{number}">{name}</a></h3>'
        f'<p class="code">SKU: K-{number}</p><p class="price">{old}<span>${chance.randint(5, 199)}.99</span></p>'
        "<button>Add to cart</button></li>"
    )


def shop(records: int, seed: int = 0) -> str:
    chance = random.Random(seed)
    menu = "".join(f'<li><a href="/{one}/{other}">{one} {other}</a></li>' for one in WORDS for other in WORDS)
    cards = "".join(card(number, chance) for number in range(records))
    return f"<nav><ul>{menu}</ul></nav><main><ul>{cards}</ul></main>"


def shuffled_fields(size: int) -> str:
    chance = random.Random(0)
    fields = [f'<p class="{one}{other}">{one} {{}}</p>' for one in WORDS[:4] for other in WORDS]
    return "".join(f"<div>{''.join(chance.sample(fields, 60)).replace('{}', str(n))}</div>" for n in range(size // 10))


def unique_classes(size: int) -> str:
    chance = random.Random(0)
    names = ("".join(chance.choices("bcdghjkmnpq", k=8)) for _ in range(size))
    return "".join(f'<li><h3><a href="/">Item</a></h3><p>Text</p><p class="{name}">{name}</p></li>' for name in names)


def almost_matching(size: int) -> str:
    """A chain of `(.*)` groups would try every way to share these cells out before giving up."""
    rows = "".join(f"<tr>{f'<td>long cell w{n}</td>' * 30}</tr>" for n in range(50))
    return f"<table>{rows}</table><table><tr>{'<td>long cell x</td>' * 29}</tr></table>" + "<td>y</td>" * size * 5


AWKWARD: dict[str, Callable[[int], str]] = {
    "fields in any order": shuffled_fields,
    "a class for each record": unique_classes,
    "almost matching": almost_matching,
    "huge records": lambda size: "".join(f"<div>{f'<p>line {n}</p>' * size}</div>" for n in range(5)),
    "unclosed tags": lambda size: f"<ul>{'<li><b><a href=/>Title</a> and its text' * 500}</ul>" * (size // 500),
    "deep nesting": lambda size: f"{'<div><p>some words here</p>' * 500}{'</div>' * 500}" * (size // 500),
    "long unbroken text": lambda size: "".join(f"<p><b>{n}</b>{'1.a-' * size}</p>" for n in range(10)),
}


def timed(sites: Sequence[Sequence[bytes]], method: Method) -> tuple[float, int]:
    start, records = time.process_time(), 0
    for bodies in sites:
        records += len(find_records([Page("https://shop.example/", body) for body in bodies], method).records)
    return time.process_time() - start, records


def parsing_time(sites: Sequence[Sequence[bytes]]) -> float:
    """A measure of the machine, by which to compare runs."""
    start = time.process_time()
    for body in chain.from_iterable(sites):
        _ = Page("", body).root
    return time.process_time() - start


def sites_in(folder: Path) -> list[list[bytes]]:
    paths = sorted(folder.rglob("*.htm*"), key=lambda path: (path.parent, path.name))
    return [[path.read_bytes() for path in site] for _, site in groupby(paths, lambda path: path.parent)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--sizes", nargs="+", type=int, default=[500, 1000, 2000, 5000])
    parser.add_argument("--method", type=Method, choices=list(Method), default=Method.DEFAULT)
    options = parser.parse_args()

    sites = sites_in(options.folder) if options.folder else [[shop(40, seed).encode()] for seed in range(200)]
    if not sites:
        parser.error(f"no HTML files in {options.folder}")
    pages = sum(map(len, sites))
    seconds, records = timed(sites, options.method)
    print(f"{pages} pages, {records} records: {pages / seconds:.0f} pages a second")
    print(f"decoding and parsing alone: {pages / parsing_time(sites):.0f} pages a second\n")

    print("records   found  seconds  µs a record")
    for size in options.sizes:
        seconds, records = min(timed([[shop(size).encode()]], options.method) for _ in range(3))
        print(f"{size:7} {records:7} {seconds:8.3f} {seconds / size * 1e6:12.0f}")

    small, large = min(options.sizes), max(options.sizes)
    print(f"\nawkward page, in seconds {f'size {small}':>11} {f'size {large}':>11}")
    for name, make in AWKWARD.items():
        times = (timed([[make(size).encode()]], options.method)[0] for size in (small, large))
        print(f"{name:24}", *(f"{seconds:11.3f}" for seconds in times))


if __name__ == "__main__":
    main()
