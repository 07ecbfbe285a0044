"""How often `similar` gives companies of the labelled industry, on folders of labelled sites taken together.

python benchmarks/lookalikes.py FOLDER... [--kb DIR]

A folder is as benchmarks/accuracy takes it. Only sites whose industry some other site shares are asked about.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import mean

import minerador
from minerador.answers.lookalikes import ranking


def labelled(folders: list[Path]) -> dict[str, set[str]]:
    """The industries that count as right for each site."""
    lines = (line for folder in folders for line in (folder / "gold.jsonl").read_bytes().splitlines())
    return {
        row["site"].removeprefix("www."): {row["industry"], *row.get("also", ())}
        for row in map(json.loads, lines)
        if row["industry"]
    }


def precision(kb: minerador.KnowledgeBase, industries: dict[str, set[str]]) -> str:
    first, three, chance = [], [], []
    for site, own in industries.items():
        right = {other for other, theirs in industries.items() if other != site and own & theirs}
        if right:
            found = [row["site"] in right for row in kb.similar(site) if row["site"] in industries]
            first.append(any(found[:1]))
            three.append(sum(found[:3]) / min(3, len(right)))
            chance.append(len(right) / (len(industries) - 1))
    return f"{len(first)} sites: first {mean(first):.3f}, first three {mean(three):.3f}, by chance {mean(chance):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--kb", type=Path)
    arguments = parser.parse_args()
    industries = labelled(arguments.folders)
    with (
        tempfile.TemporaryDirectory() as scratch,
        minerador.mine(kb=arguments.kb or Path(scratch, "kb"), sites_in=arguments.folders) as kb,
    ):
        for name, share in (("as shipped", ranking.TRADE_SHARE), ("words alone", 0), ("trade alone", 1)):
            ranking.TRADE_SHARE = share
            print(f"{name:12} {precision(kb, industries)}")


if __name__ == "__main__":
    main()
