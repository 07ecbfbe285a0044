"""Small made-up sites that set the usual traps. Each line of a file in sites/ reads

    COUNTRY [site] :: home page [§path§ another page] => field=value && value; field=

A page is HTML, or text with ¶ between its lines. An address is given as street|city|postcode.
"""

import re
from pathlib import Path

import pytest

from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.record.loading import load_ontology

CASES = {
    f"{path.stem}:{number}": line
    for path in sorted(Path(__file__).with_name("sites").glob("*.txt"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
}


def reading_of(heading, text):
    country, _, site = heading.partition(" ")
    site = site or "larkfield.example"
    parts = re.split(r" ?§(\S+?)§ ?", text)
    pages = []
    for path, body in zip(["", *parts[1::2]], parts[::2], strict=True):
        html = "".join(line if line.startswith("<") else f"<div>{line}</div>" for line in body.split(" ¶ "))
        pages.append(Page(f"https://{site}/{path}", html.encode()))
    return Reading(site, tuple(pages), load_ontology(), country)


def shown(value):
    return value if isinstance(value, str) else f"{value.street}|{value.city or ''}|{value.postcode or ''}"


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_site(case):
    site, answer = case.split(" => ")
    reading = reading_of(*site.split(" :: "))
    answers = (each.split("=") for each in answer.split("; "))
    expected = {field: sorted(filter(None, values.split(" && "))) for field, values in answers}
    assert {field: sorted(shown(c.value) for c in reading.kept(field)) for field in expected} == expected
