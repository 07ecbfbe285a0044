"""Proposes tax and company numbers from text and markup."""

import re
from collections.abc import Iterable, Iterator

from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.scanning import numbered_lines, own_texts
from minerador.fields.tax_id.value import WrittenTaxId, clean_tax_id, find_tax_ids
from minerador.fields.weights import Signs
from minerador.page.page import Page

MAX_LABEL_LENGTH = 120

_DIGITS = re.compile(r"[0-9](?:(?:[ ./-]?\d){6}|\d[A-Z]{5}\d{4})")


def find(reading: Reading) -> Iterable[Claim]:
    read: dict[str, list[WrittenTaxId]] = {}
    for page in reading.pages:
        yield from _text_claims(page, reading, read)
        for name in ("taxID", "vatID"):
            for text in own_texts(page, reading, name):
                if number := clean_tax_id(text, reading.country):
                    yield Claim("tax_ids", number, page, f"{name}: {text}", "markup", Signs("tax_id", in_markup=True))


def _text_claims(page: Page, reading: Reading, read: dict[str, list[WrittenTaxId]]) -> Iterator[Claim]:
    for line in numbered_lines(page, reading.site):
        # The label may be the cell or the line before.
        above = page.lines[line.number - 1].text if line.number else ""
        is_label = len(above) <= MAX_LABEL_LENGTH and _DIGITS.search(line.text, 0, 12) and not _DIGITS.search(above)
        text = f"{above} {line.text}" if is_label else line.text
        if text not in read:
            read[text] = list(find_tax_ids(text, reading.country))
        for start, end, number in read[text]:
            yield Claim(
                "tax_ids", number, page, snippet_around(text, start, end), "text", Signs("tax_id", in_text=True), line
            )
