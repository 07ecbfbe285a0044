"""Crawls a made-up web on loopback.

    python benchmarks/crawl.py scale 1000 10000     every site accounted for; peak memory of all processes
    python benchmarks/crawl.py speed 500 [--scrapy PYTHON]     beside a Scrapy spider that only follows links

It needs psutil. PYTHON is an interpreter that can import Scrapy; the default is this one.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import product
from pathlib import Path

from loopback_web import PAGES, LoopbackWeb, expected_status

MINERADOR = [sys.executable, "-m", "minerador"]
OPEN_SITES = 64


def mine_command(folder, hosts, proxy, *options):
    (folder / "sites.txt").write_text("\n".join(hosts))
    return [*MINERADOR, "mine", folder / "sites.txt", "--kb", folder / "kb", "--proxy", proxy, "--delay", "0", *options]


def run_watching_memory(command):
    """The highest sum of resident memory over the process and its children, in MB."""
    import psutil

    peak = 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.2)
    if process.returncode:
        sys.exit(f"mine ended with status {process.returncode}")
    return peak / 1e6


def scale(sizes, max_pages):
    peaks = []
    for size in sizes:
        expected = {f"s{number}.example": expected_status(number) for number in range(size)}
        with LoopbackWeb() as web, tempfile.TemporaryDirectory() as folder:
            started = time.monotonic()
            command = mine_command(Path(folder), expected, web.proxy, "--max-pages", str(max_pages))
            peaks.append(run_watching_memory(command))
            seconds, counts = time.monotonic() - started, web.counts()
            lines = subprocess.check_output([*MINERADOR, "status", "--kb", Path(folder, "kb"), "--format", "jsonl"])
        rows = [json.loads(line) for line in lines.splitlines()]
        wrong = [row for row in rows if expected.get(row["site"]) != row["status"]]
        print(f"{size} sites: {seconds:.0f} s, peak {peaks[-1]:.0f} MB ({peaks[-1] / peaks[0]:.2f} times the first)")
        print(f"  {len(rows)} rows, {len(wrong)} with a wrong status: {dict(Counter(row['status'] for row in rows))}")
        print(f"  the server saw: {counts}", flush=True)
        if wrong or sorted(row["site"] for row in rows) != sorted(expected) or counts["forbidden"]:
            sys.exit(f"not every site is accounted for, or a forbidden page was asked for: {wrong[:5]}")


def good_hosts(size):
    return [f"good{number}.example" for number in range(size)]


def speed(size, scrapy_python, repeats=3):
    """Each runs with one crawling process, obeys robots.txt and keeps to one request at a time per host."""
    with LoopbackWeb() as web, tempfile.TemporaryDirectory() as folder:

        def mining(count):
            return mine_command(Path(tempfile.mkdtemp(dir=folder)), good_hosts(count), web.proxy, "--workers", "1")

        commands = {
            "Minerador, crawling only": lambda count: [sys.executable, __file__, "crawl-only", str(count), web.proxy],
            "Minerador, mine": mining,
        }
        if subprocess.run([scrapy_python, "-c", "import scrapy"], capture_output=True).returncode == 0:
            commands["Scrapy"] = lambda count: [scrapy_python, __file__, "scrapy-only", str(count), web.proxy]
        else:
            print("Scrapy is not installed, so it is left out")
        costs = defaultdict(list)
        for _, name, count in product(range(repeats), commands, (10, 10 + size)):
            costs[name, count].append(cpu_seconds(commands[name](count), web, count))
        for name in commands:
            start_up, whole = (min(costs[name, count]) for count in (10, 10 + size))
            print(f"{name}: {(whole - start_up) / (size * len(PAGES)) * 1000:.2f} ms of CPU a page", flush=True)


def cpu_seconds(command, web, sites):
    before = os.times()
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    if (asked := web.counts()["pages"]) != sites * len(PAGES):
        sys.exit(f"{command[2:4]} asked for {asked} pages, not {sites * len(PAGES)}")
    return after.children_user + after.children_system - before.children_user - before.children_system


async def crawl_only(size, proxy):
    from minerador.sources.inputs import read_sources
    from minerador.sources.loading import SiteLoader
    from minerador.sources.options import CrawlOptions

    targets = read_sources([f"http://{host}/" for host in good_hosts(size)], warn=print)

    async def load_in_turn(loader):
        for target in targets:
            await loader.load(target)

    async with SiteLoader(CrawlOptions(delay=0, proxy=proxy)) as loader:
        await asyncio.gather(*(load_in_turn(loader) for _ in range(OPEN_SITES)))


def scrapy_only(size, proxy):
    import scrapy
    from scrapy.crawler import CrawlerProcess

    class Links(scrapy.Spider):
        name = "links"

        async def start(self):
            for host in good_hosts(size):
                yield scrapy.Request(f"http://{host}/")

        def parse(self, response):
            yield from response.follow_all(css='a[href^="/"]')

    os.environ.update(http_proxy=proxy, no_proxy="")
    settings = {"ROBOTSTXT_OBEY": True, "CONCURRENT_REQUESTS": OPEN_SITES, "CONCURRENT_REQUESTS_PER_DOMAIN": 1}
    process = CrawlerProcess(settings | {"DOWNLOAD_DELAY": 0, "LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False})
    process.crawl(Links)
    process.start()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    at_scale = commands.add_parser("scale")
    at_scale.add_argument("sizes", type=int, nargs="+")
    at_scale.add_argument("--max-pages", type=int, default=20)
    side_by_side = commands.add_parser("speed")
    side_by_side.add_argument("size", type=int)
    side_by_side.add_argument("--scrapy", default=sys.executable, metavar="PYTHON")
    for name in ("crawl-only", "scrapy-only"):
        child = commands.add_parser(name)
        child.add_argument("size", type=int)
        child.add_argument("proxy")
    arguments = parser.parse_args()
    if arguments.command == "scale":
        scale(arguments.sizes, arguments.max_pages)
    elif arguments.command == "speed":
        speed(arguments.size, arguments.scrapy)
    elif arguments.command == "crawl-only":
        asyncio.run(crawl_only(arguments.size, arguments.proxy))
    else:
        scrapy_only(arguments.size, arguments.proxy)


if __name__ == "__main__":
    main()
