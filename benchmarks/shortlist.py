"""Times `search` and `similar` on generated companies with pages, and how one new site updates their index.

python benchmarks/shortlist.py [--companies 100000] [--kb DIR]

A knowledge base given with --kb is filled if it is empty, and kept with its index.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate, product
from pathlib import Path

from generated_companies import SYLLABLES, company

from minerador import KnowledgeBase
from minerador.page.page import Page
from minerador.page.site import Status
from minerador.store.archive import pack
from minerador.store.outcome import Outcome

PAGES, WORDS_A_PAGE, TRADES, WORDS_A_TRADE = ("", "about", "services", "contact"), 150, 500, 60
COMMON = "the and of to in for we our with quality service customers".split()
VOCABULARY = COMMON + ["".join(parts) for size in (2, 3, 4) for parts in product(SYLLABLES, repeat=size)][:50_000]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
SEARCHES = {
    "a phrase on few pages": ('"ISO 13485"', {}),
    "two words": (f"{VOCABULARY[300]} {VOCABULARY[900]}", {}),
    "a word in every footer": ("copyright", {}),
    "a word on most pages": ("quality", {}),
    "three words on most pages": ("our quality service", {}),
    "each company's best page": ("quality", {"by_company": True}),
    "a phrase, within 80 km": ('"ISO 13485"', {"near": "Los Angeles, CA", "within": 80}),
    "a common word, in an industry": ("quality", {"industry": "food"}),
}


def outcome(number: int) -> Outcome:
    """Its words follow Zipf's law, but for a sixth that are its trade's."""
    record, chance = company(number), random.Random(number)
    own = random.Random(f"{record.industry} {number % (TRADES // 22)}").sample(VOCABULARY[1000:], WORDS_A_TRADE)
    menu = "".join(f"<li><a href='/{path}'>{path or 'home'}</a>" for path in PAGES)
    footer = f"Copyright {record.name}, {record.addresses[0]}{'. Certified to ISO 13485' * (number % 100 == 0)}"
    pages = []
    for path in PAGES:
        words = chance.choices(VOCABULARY, cum_weights=ZIPF, k=WORDS_A_PAGE * 5 // 6)
        words += chance.choices(own, k=WORDS_A_PAGE // 6)
        chance.shuffle(words)
        html = f"<ul>{menu}</ul><h1>{' '.join(words[:5])}</h1><p>{' '.join(words[5:])}<footer>{footer}</footer>"
        pages.append(Page(f"http://{record.site}/{path}", html.encode()))
    return Outcome(record.site, Status.OK, company=record, pages=len(pages), archive=pack(pages))


def timed(call: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds, with those of children that have ended."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    call()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def report(name: str, kb: KnowledgeBase, verb: str, argument: str | list[str], options: dict, repeats: int) -> None:
    flags = [f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}") for key, value in options.items()]
    words = [argument] if isinstance(argument, str) else argument
    line = [sys.executable, "-m", "minerador", verb, *words, *flags, "--kb", str(kb.path)]
    calls = (
        partial(getattr(kb, verb), argument, **options),
        partial(subprocess.run, line, check=True, capture_output=True),
    )
    assert calls[0](), f"nothing was found for {name}"
    medians = (
        statistics.median(each) for call in calls for each in zip(*(timed(call) for _ in range(repeats)), strict=True)
    )
    print(f"{verb + ': ' + name:44}", *(f"{seconds:9.2f}" for seconds in medians), flush=True)


def run(kb: KnowledgeBase, companies: int, repeats: int) -> None:
    if not kb.store.count():
        with kb.store.database.transaction():
            for number in range(companies):
                kb.store.save(outcome(number))
    wall, cpu = timed(kb.index_pages)
    size = sum(file.stat().st_size for file in kb.path.glob("cache/pages/*"))
    count = kb.store.count()
    print(f"Indexed {count:,} companies in {wall:.0f} s, {cpu:.0f} s of CPU; {size / 1e6:,.0f} MB.")
    print(f"{'median seconds':44}", *(f"{name:>9}" for name in ("Python", "its CPU", "command", "its CPU")))
    for name, (words, options) in SEARCHES.items():
        report(name, kb, "search", words, options, repeats)
    sites = [company(number).site for number in range(3)]
    report("one example", kb, "similar", sites[:1], {}, repeats)
    report("three examples", kb, "similar", sites, {}, repeats)
    report("within 80 km", kb, "similar", sites[:1], {"near": "Los Angeles, CA", "within": 80}, repeats)
    kb.store.save(new := outcome(count))
    found = []
    wall, cpu = timed(lambda: found.extend(kb.search(new.company.name, limit=None)))
    assert new.site in (row["site"] for row in found)
    print(f"The first search after a new site, which finds it: {wall:.2f} s, {cpu:.2f} s of CPU.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--companies", type=int, default=100_000)
    parser.add_argument("--kb", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, KnowledgeBase(arguments.kb or Path(scratch), create=True) as kb:
        run(kb, arguments.companies, arguments.repeats)


if __name__ == "__main__":
    main()
