"""Whole commands timed side by side in one run: `make bench`, or `make bench SITES=… HEAVY=… BASELINE=…`.

SITES has one subfolder for each site; generated sites are the default. HEAVY is a folder of heavy pages, each taken
as a site. BASELINE is a rival that takes `mine FOLDER... --kb DIR`. Commands that are compared take turns, so that a
slow spell of the machine meets them all, and each figure is the best of `--repeats` runs. A page's cost is the
difference between a long job and a short one, which takes start-up out.
"""

import argparse
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import crawl
import loopback_web

MINERADOR = [str(Path(sys.executable).with_name("minerador"))]
CONTACTS = "name,addresses,phones,emails"
COPIES = 5
BARE_PARSE = """
import pathlib, sys, lxml.html
for path in pathlib.Path(sys.argv[1]).rglob("*"):
    if path.is_file() and (body := path.read_bytes()).strip():
        lxml.html.fromstring(body)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float


class Timer:
    def __init__(self, scratch, repeats):
        self.kb, self.repeats = scratch / "kb", repeats

    def __call__(self, *commands):
        rounds = [[self._once(list(map(str, command))) for command in commands] for _ in range(self.repeats)]
        return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]

    def mining(self, parent, workers=1):
        return [*MINERADOR, "mine", "--sites-in", parent, "--kb", self.kb, "--workers", workers]

    def _once(self, command):
        shutil.rmtree(self.kb, ignore_errors=True)
        cpu, wall = children_cpu(), time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return Cost(children_cpu() - cpu, time.perf_counter() - wall)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def generate_sites(parent, count):
    for number in range(count):
        (folder := parent / f"s{number}.example").mkdir(parents=True)
        for index, path in enumerate(loopback_web.PAGES):
            (folder / f"{index or 'index'}.html").write_text(loopback_web.page(number, path), encoding="utf-8")
    return parent


def copy_sites(source, parent, copies):
    for site in filter(Path.is_dir, source.iterdir()):
        for copy in range(copies):
            shutil.copytree(site, parent / f"c{copy}.{site.name}")
    return parent


def one_long_page(parent, records):
    """Text, contacts and priced records all grow with the page."""
    cards = "".join(
        f'<div class="card"><h3>Touring {n} 155/80R13</h3><p>An all-season tire, number {n} of our range.</p>'
        f"<b>${19 + n % 80}.00</b><p>Depot {n}: {n + 1} Dock Ave, Midway City, CA 92655. Call (714) 892-{n % 10000:04}"
        f" or write to depot{n}@harbortire.example</p></div>"
        for n in range(records)
    )
    (folder := parent / "harbortire.example").mkdir(parents=True)
    (folder / "index.html").write_text(f"<title>Harbor Tire</title><main>{cards}</main>", encoding="utf-8")
    return parent


def report(measure, figure, detail=""):
    print(f"{measure:52}{figure:16}{detail}", flush=True)


def cost_of_a_page(timed, source, scratch, commands):
    """CPU milliseconds, for each function that makes a command of a folder of sites."""
    folders = [copy_sites(source, scratch / f"{source.name}{copies}", copies) for copies in (1, COPIES)]
    costs = timed(*(command(folder) for command in commands for folder in folders))
    pages = (COPIES - 1) * sum(path.is_file() for path in folders[0].rglob("*"))
    return [(long.cpu - short.cpu) / pages * 1000 for short, long in zip(costs[::2], costs[1::2], strict=True)]


def parsing(folder):
    return [sys.executable, "-c", BARE_PARSE, folder]


def against_the_baseline(timed, source, scratch, baseline):
    commands = [timed.mining, lambda folder: [*timed.mining(folder), "--only", CONTACTS], parsing]
    if baseline:
        commands.append(lambda folder: [*baseline, "mine", *sorted(folder.iterdir()), "--kb", timed.kb])
    every, contacts, bare, *rivals = cost_of_a_page(timed, source, scratch, commands)
    for measure, ours in (("every field", every), (f"--only {CONTACTS}", contacts)):
        report(measure, f"{ours:.1f} ms a page", f"{ours / bare:.1f} times a bare lxml parse")
        for rival in rivals:
            report("  as fast as the baseline", f"{rival / ours:.2f} times", f"{rival:.1f} ms a page")


def on_heavy_pages(timed, pages, scratch):
    for page in pages.glob("*.html"):
        (site := scratch / "heavy" / f"{page.stem}.example").mkdir(parents=True)
        shutil.copy(page, site / "index.html")

    def products(folder):
        return [*MINERADOR, "products", *sorted(folder.rglob("*.html")), "--format", "jsonl"]

    *ours, bare = cost_of_a_page(timed, scratch / "heavy", scratch, [timed.mining, products, parsing])
    for command, cost in zip(("mine", "products"), ours, strict=True):
        report(f"heavy pages, {command}", f"{cost:.1f} ms a page", f"{cost / bare:.1f} times a bare lxml parse")


def growth_and_start_up(timed, source, scratch):
    many = copy_sites(source, scratch / "many", 2 * COPIES)
    one, two = timed(timed.mining(many), timed.mining(many, workers=2))
    report("two workers against one", f"{one.wall / two.wall:.2f} times", f"{two.wall:.1f} s, {one.wall:.1f} s")
    growing = [timed.mining(one_long_page(scratch / f"page{n}", n)) for n in (1, 1000, 10_000)]
    nothing, short, long = (cost.cpu for cost in timed(*growing))
    report("a page ten times the size", f"{(long - nothing) / (short - nothing):.1f} times")
    sites = sorted(many.iterdir(), key=lambda site: sum(path.stat().st_size for path in site.rglob("*")))
    usage, median = timed([*MINERADOR, "--help"], [*MINERADOR, "mine", sites[len(sites) // 2], "--kb", timed.kb])
    report("minerador --help", f"{usage.wall:.2f} s")
    report("mining the median site, whole process", f"{median.wall:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=Path)
    parser.add_argument("--heavy", type=Path)
    parser.add_argument("--baseline", type=shlex.split)
    parser.add_argument("--scrapy", default=sys.executable, help="a Python that can import Scrapy")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        timed = Timer(scratch, arguments.repeats)
        source = arguments.sites or generate_sites(scratch / "generated", 80)
        against_the_baseline(timed, source, scratch, arguments.baseline)
        if arguments.heavy:
            on_heavy_pages(timed, arguments.heavy, scratch)
        growth_and_start_up(timed, source, scratch)
    print("\nCrawling on loopback:", flush=True)
    crawl.speed(300, arguments.scrapy, arguments.repeats)


if __name__ == "__main__":
    main()
