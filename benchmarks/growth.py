"""Times the mining of new sites into an empty knowledge base and into a large one. The two should cost the same.

    python benchmarks/growth.py 100000 [--sites 300]

The sites are one small page each, so that storing them is as large a part of the work as it can be.
"""

import argparse
import os
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

from generated_companies import add_companies

import minerador
from minerador.store.store import Store

ROUNDS = 3
PAGE = """<title>Quarry Tires</title><p>Call (714) 555-0142 or write to sales@{site}</p>
<table><tr><td>Touring 155/80R13</td><td>$19.00</td></tr><tr><td>Sport 205/55R16</td><td>$58.00</td></tr></table>"""


class Seconds(NamedTuple):
    clock: float
    cpu: float
    storing_cpu: float


def write_sites(folder: Path, count: int) -> Path:
    for number in range(count):
        site = folder / f"quarry-{folder.name}-{number}.example"
        site.mkdir(parents=True)
        (site / "index.html").write_text(PAGE.format(site=site.name))
    return folder


def mine(kb: Path, sites: Path) -> Seconds:
    start = os.times()
    minerador.mine(kb=kb, sites_in=sites, workers=1).close()
    user, system, workers_user, workers_system, clock = (b - a for a, b in zip(start, os.times(), strict=True))
    return Seconds(clock, user + system + workers_user + workers_system, user + system)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("companies", type=int)
    parser.add_argument("--sites", type=int, default=300)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        store = Store(folder / "large", create=True)
        add_companies(store, range(arguments.companies))
        store.close()
        mine(folder / "warm", write_sites(folder / "first", 1))
        empty, large = [], []
        for turn in range(ROUNDS):
            sites = write_sites(folder / f"round{turn}", arguments.sites)
            empty.append(mine(folder / f"empty{turn}", sites))
            large.append(mine(folder / "large", sites))
    print(f"{arguments.sites} new sites, median seconds of {ROUNDS}: empty, beside {arguments.companies:,}, ratio")
    for measure in Seconds._fields:
        low, high = (statistics.median(getattr(run, measure) for run in runs) for runs in (empty, large))
        print(f"{measure:12}{low:8.2f}{high:8.2f}{high / low:8.2f}")


if __name__ == "__main__":
    main()
