"""Whole commands timed side by side in one run: `make bench`, or `make bench SITES=folder BASELINE=command`.

SITES has one subfolder for each site; generated sites are the default. BASELINE is a rival that takes
`mine FOLDER... --kb DIR`. Commands that are compared take turns, so that a slow spell of the machine meets
them all, and each figure is the best of `--repeats` runs.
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=Path)
    parser.add_argument("--baseline", type=shlex.split)
    parser.add_argument("--scrapy", default=sys.executable, help="a Python that can import Scrapy")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        timed = Timer(scratch, arguments.repeats)
        source = arguments.sites or generate_sites(scratch / "generated", 80)
        once, tenfold = copy_sites(source, scratch / "once", 1), copy_sites(source, scratch / "tenfold", 10)
        pages = sum(path.is_file() for path in tenfold.rglob("*"))

        parsing = [sys.executable, "-c", BARE_PARSE, tenfold]
        commands = [timed.mining(once), timed.mining(tenfold), timed.mining(tenfold, workers=2), parsing]
        if arguments.baseline:
            commands.append([*arguments.baseline, "mine", *sorted(tenfold.iterdir()), "--kb", timed.kb])
        small, ours, two, bare, *rivals = timed(*commands)
        report("mine, one worker", f"{pages / ours.cpu:.0f} pages/s", f"{pages} pages in {ours.cpu:.1f} CPU s")
        for rival in rivals:
            report("  as fast as the baseline", f"{rival.cpu / ours.cpu:.1f} times", f"{rival.cpu:.1f} CPU s")
        report("  the cost of a bare lxml parse", f"{ours.cpu / bare.cpu:.1f} times", f"{bare.cpu:.1f} CPU s")
        report("two workers against one", f"{ours.wall / two.wall:.2f} times", f"{two.wall:.1f} s, {ours.wall:.1f} s")
        report("ten times the sites", f"{ours.cpu / small.cpu:.1f} times", f"from {small.cpu:.1f} CPU s")

        growing = [timed.mining(one_long_page(scratch / f"page{n}", n)) for n in (1, 1000, 10_000)]
        nothing, short, long = (cost.cpu for cost in timed(*growing))
        detail = f"{(long - nothing) / (short - nothing):.1f} times with start-up taken out"
        report("a page ten times the size", f"{long / short:.1f} times", detail)

        sites = sorted(once.iterdir(), key=lambda site: sum(path.stat().st_size for path in site.rglob("*")))
        usage, median = timed([*MINERADOR, "--help"], [*MINERADOR, "mine", sites[len(sites) // 2], "--kb", timed.kb])
        report("minerador --help", f"{usage.wall:.2f} s")
        report("mining the median site, whole process", f"{median.wall:.2f} s")
    print("\nCrawling on loopback:", flush=True)
    crawl.speed(300, arguments.scrapy)


if __name__ == "__main__":
    main()
