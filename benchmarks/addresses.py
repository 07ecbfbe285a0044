"""The gazetteer's speed, and how reading addresses grows with their number: python benchmarks/addresses.py 100 400"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.places.gazetteer import candidates
from minerador.record.loading import load_ontology

BRANCHES = {
    "US": "<h3>Store {n}</h3><p>{n} Cedar Ave, Suite 2<br>Tulsa, OK 74103<br>(918) 555-0142</p>",
    "BR": "<h3>Loja {n}</h3><p>Rua dos Ipês, {n} - Centro<br>Itu - SP, CEP 13300-000</p>",
    "DE": "<h3>Filiale {n}</h3><p>Lindenstraße {n}<br>80331 München</p>",
}
LOOKUPS = 1000


def seconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def report_branches(country: str, size: int) -> None:
    page = Page("http://shop.example/", "".join(BRANCHES[country].format(n=n) for n in range(1, size + 1)).encode())
    reading = Reading("shop.example", (page,), load_ontology(), country)
    found = []
    spent = seconds(lambda: found.extend(reading.kept("addresses")))
    print(f"{country} {size:6} branches {len(found):6} addresses {spent / size * 1e6:6.0f} µs of CPU a branch")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[100, 400], help="branches on the page")
    sizes = parser.parse_args().sizes
    with tempfile.TemporaryDirectory() as cache:
        os.environ["MINERADOR_CACHE"] = cache
        print(f"building the index: {seconds(lambda: candidates('Dayton OH')):.1f} s of CPU")
        each = seconds(lambda: [candidates("Dayton OH") for _ in range(LOOKUPS)]) / LOOKUPS
        print(f"finding a typed place: {each * 1e6:.0f} µs of CPU")
        for country in BRANCHES:
            for size in sizes:
                report_branches(country, size)


if __name__ == "__main__":
    main()
