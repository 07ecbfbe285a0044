"""Made-up addresses as sites write them. Each file in forms/ is named for the site's country, and each line reads

    text, with ¶ between lines => street|complement|district|city|region|postcode[|another country]

`&&` stands between several addresses, and `*` for a part that may be anything.
"""

from dataclasses import astuple
from html import escape
from pathlib import Path

import pytest

FORMS = [
    (path.stem, *line.split(" => "))
    for path in sorted(Path(__file__).with_name("forms").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize(("country", "text", "answer"), FORMS, ids=[f"{country} {text}" for country, text, _ in FORMS])
def test_form(settled, country, text, answer):
    html = "".join(f"<div>{escape(line)}</div>" for line in text.split(" ¶ "))
    expected = [] if answer == "nothing" else [[*each.split("|"), country][:7] for each in answer.split(" && ")]
    found = sorted([part or "" for part in astuple(claim.value)[:7]] for claim in settled(html, country))
    for parts, wanted in zip(found, sorted(expected), strict=False):
        parts[:] = ["*" if want == "*" else part for part, want in zip(parts, wanted, strict=True)]
    assert found == sorted(expected)
