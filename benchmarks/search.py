"""Times the workbench's Search page over HTTP, from the request to the last byte, on generated companies.

python benchmarks/search.py [--companies 100000] [--kb DIR]

A knowledge base given with --kb is filled if it is empty, and kept. Its search index is built anew.
"""

import argparse
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import httpx
import psutil
from generated_companies import company, industries

from minerador import KnowledgeBase
from minerador.record.company import Guess
from minerador.search.index import SearchIndex
from minerador.store.store import Store

SEARCHES = {
    "everyone": {},
    "the last page of everyone": {"page": -1},
    "a product, by a synonym": {"q": "pneu"},
    "a product and a size": {"q": "tyre 155/80R13"},
    "a label and a town": {"q": "retailer sao paulo"},
    "a word that all have": {"q": "example"},
    "one letter that no word is": {"q": "b"},
    "three facets": {"industry": ["automotive", "food"], "activity": "retailer", "country": "US"},
    "everyone, by distance": {"near": "Los Angeles, CA", "sort": "distance"},
    "everyone, on the map": {"map": "true"},
    "everyone, by price": {"sort": "price"},
    "all at once": {
        "q": "tire",
        "activity": "retailer",
        "near": "Los Angeles, CA",
        "within": 500,
        "max_price": 100,
        "sort": "price",
    },
}


class Client(httpx.Client):
    server: psutil.Process

    def cpu_seconds(self) -> float:
        """Of the server and its Prolog engines."""
        return sum(sum(each.cpu_times()[:4]) for each in (self.server, *self.server.children(recursive=True)))


@contextmanager
def workbench(folder: Path) -> Iterator[Client]:
    command = [sys.executable, "-m", "minerador", "serve", "--kb", str(folder), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            with Client(base_url=address, timeout=1200, trust_env=False) as client:
                client.server = psutil.Process(server.pid)
                yield client
        finally:
            server.terminate()


def milliseconds(client: Client, path: str, parameters: dict) -> tuple[float, float]:
    """On the clock, and of CPU."""
    cpu, start = client.cpu_seconds(), time.perf_counter()
    client.get(path, params=parameters).raise_for_status()
    return 1000 * (time.perf_counter() - start), 1000 * (client.cpu_seconds() - cpu)


def report(name: str, hits: object, times: list[tuple[float, float]]) -> None:
    wall, cpu = zip(*times, strict=True)
    print(
        f"{name:32} {hits:>8} {statistics.median(wall):8.0f} {max(wall):8.0f} {statistics.median(cpu):8.0f}", flush=True
    )


def fill(store: Store, companies: int) -> None:
    """Each has guesses, so that Review has them all to choose from."""
    chance = random.Random(0)
    with store.database.transaction():
        for record in map(company, range(companies)):
            lead, rival = round(chance.uniform(0.5, 0.99), 2), chance.choice(industries())
            guesses = Guess("industry", record.industry, lead), Guess("industry", rival, round(1 - lead, 2))
            store.save_record(replace(record, guesses=guesses))


def build_index(store: Store) -> None:
    shutil.rmtree(store.folder / "cache" / "search", ignore_errors=True)
    start = time.process_time()
    count = SearchIndex(store).refresh()
    size = sum(file.stat().st_size for file in (store.folder / "cache" / "search").iterdir())
    print(f"Indexed {count:,} companies in {time.process_time() - start:.1f} s of CPU, {size / 1e6:.0f} MB.")


def time_searches(client: Client, repeats: int) -> None:
    client.get("/openapi.json")
    print(f"{'ms':32} {'hits':>8} {'median':>8} {'slowest':>8} {'CPU':>8}")
    report("the first of a new server", "", [milliseconds(client, "/search", {"q": "tire"})])
    for name, parameters in SEARCHES.items():
        total = client.get("/api/search", params={**parameters, "page": 1}).json()["paging"]["total"]
        parameters = {**parameters, "page": max(1, total // 20)} if "page" in parameters else parameters
        report(name, total, [milliseconds(client, "/search", parameters) for _ in range(repeats)])
    report("the overview", "", [milliseconds(client, "/", {}) for _ in range(repeats)])
    report("the review", "", [milliseconds(client, "/review", {}) for _ in range(repeats)])
    site = client.get("/api/search").json()["companies"][0]["site"]
    times = []
    for action in ("set", "undo") * max(1, repeats // 2):
        change = {"site": site, "field": "description", "action": action, "value": "Corrected"}
        client.post("/api/corrections", json=change).raise_for_status()
        times.append(milliseconds(client, "/search", {"q": "pneu"}))
    report("the first after a correction", "", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--companies", type=int, default=100_000)
    parser.add_argument("--kb", type=Path)
    parser.add_argument("--repeats", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(arguments.kb or Path(scratch, "kb"), create=True)
        if not store.count():
            fill(store, arguments.companies)
        build_index(store)
        with KnowledgeBase(store.folder) as base:
            base.prepare()  # As the end of a run does.
        with workbench(store.folder) as client:
            time_searches(client, arguments.repeats)


if __name__ == "__main__":
    main()
