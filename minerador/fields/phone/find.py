"""Proposes phones, faxes and WhatsApp numbers from text, links and markup."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minerador.fields.address.locators import located_stores
from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.own_markup import own_texts
from minerador.fields.page_topics import company_pages
from minerador.fields.phone.kinds import MAX_CUE_DISTANCE, Kind, kinds_of, leading_kind
from minerador.fields.phone.links import DIALS, as_shown, chats_in_code, dialled_by
from minerador.fields.phone.text import MIN_DIGITS, RUN, PhoneFinder, Shape, Written
from minerador.fields.phone.value import Phone, area_code
from minerador.fields.scanning import SeenLine, line_up_to, links_with, numbered_lines
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.page import Page

LINES_SHARING_AREA = 3
MAX_MARKUP_LENGTH = 200
MAX_PRICE_DISTANCE, MAX_PRICE_LINE = 40, 20
OTHER_KIND = "it is labelled as another kind of number"
NO_AREA = "it lacks its area code"
IMPOSSIBLE = "no number of the site's country reads so"

_PRICE = re.compile(r"[$£€₹] ?\d|\d ?€|\b(?:CHF|EUR|USD) ?\d|\d ?(?:CHF|EUR|USD)\b")
_ENDS_IN_AREA_CODE = re.compile(r"\(0?\d{2,3}\)$")


class _Sighting(NamedTuple):
    page: Page
    line: Line
    is_repeated: bool
    written: Written
    kind: Kind

    @property
    def text(self) -> str:
        return self.line.text[self.written.start : self.written.end]


def find(reading: Reading) -> Iterator[Claim]:
    finder = PhoneFinder(reading.country)
    yield from _in_text(reading, finder)
    yield from (linked := list(_in_links(reading, finder)))
    if not any(claim.field == "whatsapp" for claim in linked):
        for page in reading.once(company_pages):
            # A chat widget stands on every page.
            for phone, code in chats_in_code(page, finder, with_widgets=page is reading.pages[0]):
                yield from _claims(phone, Kind.WHATSAPP, _place(page, code, "script", in_script=True))
    for name, kind in (("telephone", Kind.NONE), ("faxNumber", Kind.FAX)):
        for page, text in own_texts(reading, name):
            for written in finder.find(text[:MAX_MARKUP_LENGTH]):
                if written.phone:
                    yield from _claims(written.phone, kind, _place(page, f"{name}: {text}", "markup", in_markup=True))
    for page, store in reading.once(located_stores):
        for written in finder.find((store.phone or "")[:MAX_MARKUP_LENGTH]):
            if written.phone:
                place = _place(page, f"{store}: {store.phone}", "store locator", in_store_locator=True)
                yield from _claims(written.phone, Kind.NONE, place)


def _in_text(reading: Reading, finder: PhoneFinder) -> Iterator[Claim]:
    sightings = [sighting for seen in reading.once(numbered_lines) for sighting in _sightings(seen, finder)]
    usual = _in_usual_area(sightings) if any(not s.written.phone and s.kind for s in sightings) else None
    priced = {sighting.text for sighting in sightings if _stands_by_a_price(sighting)}
    last: _Sighting | None = None
    for sighting in sightings:
        page, line, is_repeated, written, kind = sighting
        near = last if last and last.page is page and line.number - last.line.number <= LINES_SHARING_AREA else None
        is_other = kind is Kind.OTHER and line.text[written.start] != "+"
        phone, kind = written.phone, kind & ~Kind.OTHER
        if written.shape is Shape.LOCAL and not is_other:
            lenders = filter(None, (near and near.written.phone, usual if kind else None))
            phone = next(filter(None, (finder.with_area_of(lender, sighting.text) for lender in lenders)), None)
        last = sighting if written.phone and not is_other else last
        follows = written.shape is Shape.LOCAL and near is not None and _continues(near, sighting)
        noticed = {written.shape.value: bool(written.shape), "after_label": bool(kind), "follows_a_number": follows}
        noticed["in_a_price_list"] = len(priced) > 1 and sighting.text in priced
        snippet = snippet_around(line.text, written.start, written.end)
        place = _place(page, snippet, "text", line, **noticed, on_several_pages=is_repeated)
        if phone:
            yield from _claims(phone, kind, place.refused(OTHER_KIND if is_other else None))
        elif kind:
            fault = NO_AREA if written.shape is Shape.LOCAL else IMPOSSIBLE
            yield replace(place, field="faxes" if kind is Kind.FAX else "phones", value=sighting.text, refusal=fault)


def _sightings(seen: SeenLine, finder: PhoneFinder) -> list[_Sighting]:
    page, line, is_repeated = seen
    if line.text[0].isdigit() and _ENDS_IN_AREA_CODE.search(seen.above[-6:]):
        line = line._replace(text=f"{seen.above[-MAX_CUE_DISTANCE:]} {line.text}")
    if numbers := finder.find(line.text):
        kinds = kinds_of(numbers, line, page)
    else:
        # Digits that are called a phone and read as none are proposed too, so that their refusal can be shown.
        numbers = [
            Written(*run.span(), None, Shape.ODD) for run in RUN.finditer(line.text) if len(run[0]) >= MIN_DIGITS
        ]
        kinds = [leading_kind(line.text[max(0, n.start - MAX_CUE_DISTANCE) : n.start]) for n in numbers]
    return [_Sighting(page, line, is_repeated, *pair) for pair in zip(numbers, kinds, strict=True)]


def _stands_by_a_price(sighting: _Sighting) -> bool:
    """As a part number does, with no label and no brackets or plus sign: on its line, or in the next cells."""
    page, line, _, written, kind = sighting
    if kind or not sighting.text[0].isdigit():
        return False
    cells = [each.text for each in page.lines[line.number + 1 : line.number + 3] if len(each.text) <= MAX_PRICE_LINE]
    near = line.text[max(0, written.start - MAX_PRICE_DISTANCE) : written.end + MAX_PRICE_DISTANCE]
    return any(map(_PRICE.search, (near, *cells)))


def _continues(first: _Sighting, second: _Sighting) -> bool:
    """Whether two numbers share a line, or the second stands alone just under the first."""
    is_under = second.line.number == first.line.number + 1 and second.text == second.line.text
    return first.line is second.line or (is_under and first.line.element is second.line.element)


def _in_usual_area(sightings: list[_Sighting]) -> Phone | None:
    """A number in the area where most of the site's numbers are, if there is such an area."""
    phones = dict.fromkeys(s.written.phone for s in sightings if s.written.phone and s.kind is not Kind.OTHER)
    areas = {phone: area for phone in phones if phone.assigned and (area := area_code(phone))}
    for area, count in Counter(areas.values()).most_common(1):
        if count > len(areas) / 2:
            return next(phone for phone in areas if areas[phone] == area)
    return None


def _in_links(reading: Reading, finder: PhoneFinder) -> Iterator[Claim]:
    for page, link, pages in links_with(reading, DIALS):
        dialled, kind = dialled_by(link, finder)
        if dialled:
            is_chat = kind is Kind.WHATSAPP
            shown = dialled if is_chat else as_shown(dialled, link, page, finder)
            noticed = {"in_chat_link" if is_chat else "in_link": True, "on_several_pages": pages > 1}
            place = _place(page, link.href, "link", line_up_to(link, page), **noticed)
            yield from _claims(
                shown or dialled, kind, place.refused(None if shown else "its link shows another number")
            )


def _place(page: Page, snippet: str, method: str, line: Line | None = None, **noticed: bool) -> Claim:
    """A claim that still lacks its number."""
    return Claim("phones", None, page, snippet, method, Signs("phone", **noticed), line)


def _claims(phone: Phone, kind: Kind, place: Claim) -> Iterator[Claim]:
    """One claim for each field that a number of this kind fills. A WhatsApp number is a phone too."""
    signs = place.signs if phone.assigned else place.signs.plus(unassigned=True)
    refusal = place.refusal or ("it is a template's number" if phone.is_placeholder else None)
    fills = {"phones": kind is not Kind.FAX, "faxes": Kind.FAX in kind, "whatsapp": Kind.WHATSAPP in kind}
    for field in filter(fills.get, fills):
        yield Claim(field, phone.e164, place.page, place.snippet, place.method, signs, place.line, refusal)
