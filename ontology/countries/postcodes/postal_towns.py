"""Writes, beside itself, where each postcode of some more countries lies. Their package takes 150 MB, and this 0.5.

pip install --no-deps --target data countrystatecity-postal-codes==2.0.1
python postal_towns.py data

Spain is left out, because the package gives the numbers of its municipalities as postcodes.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from minerador.places.gazetteer import Place, towns_named
from minerador.places.names import postcode_key
from minerador.places.postcodes import Point

CREDIT = """\
# Where each postcode lies, made by postal_towns.py. Contains data of the Countries States Cities Database, by
# dr5hn, and of GeoNames (CC BY 4.0). Under the Open Database License: opendatacommons.org/licenses/odbl/1-0
"""
KEY_LENGTHS = {"AT": 4, "AU": 4, "BE": 4, "BR": 5, "CA": 3, "CH": 4, "FR": 5, "IT": 5, "NL": 4, "PT": 4}
FARTHEST_DEGREES = 0.8
"""From the middle of the codes that start alike. A town beyond that is a namesake."""


def towns_of(locality: str | None, country: str) -> list[Place]:
    name = re.sub(r",.*| \(.*| [A-Z]{2}$| \d+$", "", locality or "")
    return towns_named(re.sub(r"\bST(E?)\b", r"SAINT\1", name), country)


def by_their_towns(rows: dict[str, list[dict[str, Any]]], country: str) -> dict[str, Point]:
    localities = {code: dict.fromkeys(row["localityName"] for row in held) for code, held in rows.items()}
    named = {code: [towns_of(name, country) for name in names] for code, names in localities.items()}
    sure = defaultdict(list)
    for code, names in named.items():
        sure[code[:2]] += [(towns[0].latitude, towns[0].longitude) for towns in names if len(towns) == 1]
    middles = {start: tuple(map(median, zip(*points, strict=True))) for start, points in sure.items() if points}
    points = {}
    for code, names in named.items():
        north, east = middles.get(code[:2], (90, 0))
        towns = (town for towns in names for town in towns)
        near = [t for t in towns if max(abs(t.latitude - north), abs(t.longitude - east)) < FARTHEST_DEGREES]
        if town := max(near, key=lambda each: each.population, default=None):
            points[code] = town.latitude, town.longitude
    return points


def main() -> None:
    for country, length in KEY_LENGTHS.items():
        (path,) = Path(sys.argv[1]).glob(f"*/data/by-country/{country}/postcodes.json")
        rows = defaultdict(list)
        for row in json.loads(path.read_text(encoding="utf-8")):
            rows[postcode_key(row["code"])[:length]].append(row)
        given = {code: (r["latitude"], r["longitude"]) for code, held in rows.items() for r in held if r["latitude"]}
        given = given or by_their_towns(rows, country)
        lines = (f"{code}\t{north:.2f}\t{east:.2f}\n" for code, (north, east) in sorted(given.items()))
        Path(__file__).with_name(f"{country}.tsv").write_text(CREDIT + "".join(lines), encoding="utf-8")
        print(f"{country}: {len(given):,} of {len(rows):,} codes")


if __name__ == "__main__":
    main()
